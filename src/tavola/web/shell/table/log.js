import { html } from "../../sdk/dom.js";
import { t } from "../../sdk/language.js";

/** Older lines leave the page; the replay has them all. */
const MOST_LINES = 500;

/**
 * A list that shows its newest line, unless the reader has scrolled back. The scrolling is CSS's.
 * @param {string} id
 * @param {string} label
 */
export function feed(id, label) {
  const lines = html("div");
  const element = html(
    "div",
    { id, class: "feed", role: "log", tabindex: 0, "aria-label": label },
    lines,
  );
  /** @param {HTMLElement[]} added */
  const add = (added) => {
    lines.append(...added.slice(-MOST_LINES));
    while (lines.childElementCount > MOST_LINES) lines.firstElementChild?.remove();
  };
  return { element, lines, add };
}

/** What has happened, in words. */
export class Log {
  #feed = feed("log", t("Moves"));
  element = html("section", { class: "moves" }, html("h2", {}, t("Moves")), this.#feed.element);

  /** @param {(string | null)[]} sentences */
  add(sentences) {
    this.#feed.add(sentences.filter(Boolean).map((sentence) => html("p", {}, sentence)));
  }

  clear() {
    this.#feed.lines.replaceChildren();
  }
}
