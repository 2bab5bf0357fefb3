// Short animations for a board that already shows the new position, so any can be cut short.

import { animate } from "./dom.js";
import { glide } from "./glide.js";

/**
 * Note where something is. The result glides an element from there to where that element lies.
 * @param {Element | null | undefined} origin
 * @param {number} [duration] In milliseconds.
 * @returns {(element?: Element | null) => Promise<void>} Without an element, it moves `origin`.
 */
export function glideFrom(origin, duration) {
  const from = origin?.getBoundingClientRect();
  return async (element = origin) => {
    if (from && element) await glide(element, from, element.getBoundingClientRect(), duration);
  };
}

/**
 * @param {Keyframe[]} frames
 * @param {number} duration
 * @returns {(element: Element | null | undefined) => Promise<void> | undefined}
 */
const effect = (frames, duration) => (element) =>
  element ? animate(element, frames, { duration, easing: "ease-out" }) : undefined;

export const pop = effect([{ scale: 1.2 }, { scale: 1 }], 220);
export const turnOver = effect([{ rotate: "y 90deg" }, { rotate: "y 0deg" }], 380);
export const shake = effect(
  [0, -6, 6, -3, 0].map((x) => ({ translate: `${x}px 0` })),
  200,
);
