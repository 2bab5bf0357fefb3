// Pieces that glide to where a redraw has put them. Each has a `data-key` that outlasts the redraw.

import { animate } from "./dom.js";

/** @typedef {Map<string, {element: HTMLElement, box: DOMRect}>} Places */

export const GLIDE_MS = 340;
const easing = "cubic-bezier(0.3, 0.1, 0.2, 1)";

/**
 * Where each element with a `data-key` is now.
 * @param {Element} root
 * @returns {Places}
 */
export function placesIn(root) {
  const elements = /** @type {HTMLElement[]} */ ([...root.querySelectorAll("[data-key]")]);
  return new Map(
    elements.map((element) => [
      String(element.dataset.key),
      { element, box: element.getBoundingClientRect() },
    ]),
  );
}

/**
 * Move an element into the box where it lies, from another.
 * @param {Element} element
 * @param {DOMRect} from
 * @param {DOMRect} to
 */
export async function glide(element, from, to, duration = GLIDE_MS) {
  const x = from.x + from.width / 2 - to.x - to.width / 2;
  const y = from.y + from.height / 2 - to.y - to.height / 2;
  if (Math.hypot(x, y) < 2) return;
  const frames = [`translate(${x}px, ${y}px)`, "none"].map((transform) => ({
    transform,
    zIndex: 3,
  }));
  await animate(element, frames, { duration, easing });
}

/**
 * Fly a copy of a piece from one box to another, above everything in `layer`.
 * @param {HTMLElement} layer A positioned element that lets clicks through.
 * @param {HTMLElement} copy
 * @param {DOMRect} from
 * @param {DOMRect} to
 * @param {{delay?: number, flip?: boolean, lands?: HTMLElement}} [how] `lands` is the piece itself,
 *   which is out of sight until its copy arrives.
 */
export async function fly(layer, copy, from, to, { delay = 0, flip = false, lands } = {}) {
  Object.assign(copy.style, { position: "absolute", left: "0", top: "0", opacity: "0" });
  layer.append(copy);
  const own = copy.getBoundingClientRect();
  /** @param {DOMRect} box */
  const over = (box) => ({
    translate: `${box.x + box.width / 2 - own.x - own.width / 2}px ${box.y + box.height / 2 - own.y - own.height / 2}px`,
    scale: Math.min(box.width / own.width, box.height / own.height, 1.6),
    opacity: 1,
  });
  const frames = [
    { ...over(from), transform: flip ? "rotateY(88deg)" : "none" },
    { ...over(to), transform: "none" },
  ];
  await Promise.all([
    animate(copy, frames, { duration: GLIDE_MS, delay, easing }),
    lands && animate(lands, [{ opacity: 0 }, { opacity: 0 }], { duration: GLIDE_MS + delay }),
  ]);
  copy.remove();
}
