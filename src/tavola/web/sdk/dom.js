// Building elements without markup, so that text always stays text.

/** @typedef {Node | string | number | null | undefined | false} Leaf */
/** @typedef {Leaf | Leaf[]} Child */
/**
 * `onclick` and its kind add listeners, `style` is an object (the page's policy forbids the
 * attribute), and null, undefined and false leave an attribute out.
 * @typedef {Record<string, string | number | boolean | null | undefined
 *   | Record<string, string | number> | ((event: any) => unknown)>} Attributes
 */

/**
 * @template {HTMLElement | SVGElement} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined || value === false) continue;
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (typeof value === "object") {
      for (const [key, setting] of Object.entries(value)) {
        element.style.setProperty(key, String(setting));
      }
    } else element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * Replace an element's children.
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const present = children.flat().filter((c) => c !== null && c !== undefined && c !== false);
  element.replaceChildren(...present.map((c) => (c instanceof Node ? c : String(c))));
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * A drawing, which screen readers skip.
 * @param {string} kind Its class.
 * @param {string} viewBox
 * @param {...Child} children
 */
export const picture = (kind, viewBox, ...children) =>
  svg("svg", { class: kind, viewBox, "aria-hidden": "true" }, ...children);

/**
 * A stroke with round ends, for a picture.
 * @param {string} d
 * @param {string} stroke
 * @param {number} width
 */
export const line = (d, stroke, width) =>
  svg("path", { d, stroke, fill: "none", "stroke-width": width, "stroke-linecap": "round" });

/**
 * Words for screen readers alone.
 * @param {string} text
 */
export const spoken = (text) => html("span", { class: "visually-hidden" }, text);

/**
 * Run an animation, or none for someone who asked for less motion. It never rejects.
 * @param {Element} element
 * @param {Keyframe[]} keyframes
 * @param {KeyframeAnimationOptions} options
 */
export async function animate(element, keyframes, options) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  await element.animate(keyframes, options).finished.catch(() => {});
}
