// Short animations for a board that already shows the new position, so any can be cut short.

import { animate } from "./dom.js";

/**
 * Note where something is. The result glides an element from there to where that element lies.
 * @param {Element | null | undefined} origin
 * @param {number} [duration] In milliseconds.
 * @returns {(element?: Element | null) => Promise<void>} Without an element, it moves `origin`.
 */
export function glideFrom(origin, duration = 340) {
  const from = origin?.getBoundingClientRect();
  return async (element = origin) => {
    if (!from || !element) return;
    const to = element.getBoundingClientRect();
    const x = from.x + from.width / 2 - to.x - to.width / 2;
    const y = from.y + from.height / 2 - to.y - to.height / 2;
    if (Math.hypot(x, y) < 1) return;
    const frames = [`translate(${x}px, ${y}px)`, "none"].map((transform) => ({
      transform,
      zIndex: 3,
    }));
    await animate(element, frames, { duration, easing: "cubic-bezier(0.3, 0.1, 0.2, 1)" });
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
