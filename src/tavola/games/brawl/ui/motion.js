// Short animations. None holds back the next state: in this game, late is wrong.

import { animate } from "/web/dom.js";

/**
 * Move an element to where it lies, from where it, or what it stands for, was.
 * @param {Element | null | undefined} element
 * @param {DOMRect | undefined} from
 */
export function arrive(element, from) {
  if (!element || !from) return;
  const to = element.getBoundingClientRect();
  const x = from.x + from.width / 2 - to.x - to.width / 2;
  const y = from.y + from.height / 2 - to.y - to.height / 2;
  if (Math.abs(x) + Math.abs(y) < 1) return;
  const keyframes = [{ translate: `${x}px ${y}px` }, { translate: "0 0" }];
  animate(element, keyframes, { duration: 150, easing: "ease-out" });
}

/** @param {Element} element */
export function pop(element) {
  animate(element, [{ scale: 1.25 }, { scale: 1 }], { duration: 220, easing: "ease-out" });
}

/** @param {Element} element */
export function shake(element) {
  const keyframes = [0, -5, 5, -3, 0].map((x) => ({ translate: `${x}px 0` }));
  animate(element, keyframes, { duration: 180 });
}
