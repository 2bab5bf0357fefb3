// JSON as a tree that folds. It remembers its folds, and marks what differs from an earlier value.

import { html } from "../sdk/dom.js";

const LONGEST_LINE = 48;
/** @type {Map<string, boolean>} */
const unfolded = new Map();

/** @param {unknown} value */
const oneLine = (value) =>
  JSON.stringify(value, null, 1)?.replace(/,\n */g, ", ").replace(/\n */g, "");

/**
 * @param {any} value
 * @param {string} path Names this tree, or this branch of it.
 * @param {any} [before]
 * @returns {HTMLElement}
 */
export function tree(value, path, before = value) {
  const rows = Object.entries(value).map(([key, item]) => {
    const [text, old] = [oneLine(item), before?.[key]];
    const label = html("span", { class: "muted" }, `${key}: `);
    const mark = text === oneLine(old) ? "span" : "mark";
    if (typeof item !== "object" || text.length <= LONGEST_LINE) {
      return html("li", {}, label, html(mark, {}, text));
    }
    const branch = `${path}.${key}`;
    const size = Array.isArray(item) ? `[${item.length} items]` : "{…}";
    const details = html("details", {}, html("summary", {}, label, html(mark, {}, size)));
    const grow = () => {
      if (details.open && details.children.length < 2)
        details.append(tree(item, branch, old ?? {}));
    };
    details.open = unfolded.get(branch) ?? false;
    details.ontoggle = () => {
      unfolded.set(branch, details.open);
      grow();
    };
    grow();
    return html("li", {}, details);
  });
  return html("ul", { class: "dev-tree" }, rows);
}
