// The keyboard on a board: moving the focus with the arrow keys, and keeping it through a redraw.

import { nameOf } from "./taps.js";

const CONTROLS = ":is(button, input, select):enabled, a[href]";

/** @type {Record<string, [number, number]>} */
const DIRECTIONS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** @typedef {{name: string | null, x: number, y: number}} Spot */

/**
 * @param {Element} control
 * @returns {Spot}
 */
function spotOf(control) {
  const { x, y, width, height } = control.getBoundingClientRect();
  return { name: nameOf(control), x: x + width / 2, y: y + height / 2 };
}

/**
 * An arrow key on a button moves the focus to the nearest button of `root` in that direction.
 * @param {HTMLElement} root
 */
export function steerWithArrows(root) {
  root.addEventListener("keydown", (event) => {
    const direction = DIRECTIONS[event.key];
    const from = event.target;
    if (!direction || event.defaultPrevented || !(from instanceof HTMLButtonElement)) return;
    event.preventDefault();
    const [[right, down], { x, y }] = [direction, spotOf(from)];
    const ahead = [...root.querySelectorAll("button")].flatMap((button) => {
      const { x: toX, y: toY } = spotOf(button);
      const along = (toX - x) * right + (toY - y) * down;
      const across = Math.abs((toX - x) * down + (toY - y) * right);
      return along > 2 && !button.disabled ? [{ button, cost: along + 4 * across }] : [];
    });
    ahead.sort((a, b) => a.cost - b.cost)[0]?.button.focus();
  });
}

/** @type {WeakMap<Element, Spot>} Where the keyboard was, in a root that has no control just now. */
const parked = new WeakMap();

// In Firefox, a control that was clicked does not become `:focus-visible` when a key is pressed.
let byKeyboard = false;
for (const type of ["keydown", "pointerdown"]) {
  addEventListener(type, () => (byKeyboard = type === "keydown"), { capture: true });
}

/**
 * Redraw `root`, and give the keyboard back: to the control of the same name, or else to the
 * nearest with `data-focus`, or else to the nearest.
 * @template T
 * @param {HTMLElement} root
 * @param {() => T} draw
 */
export function keepingFocus(root, draw) {
  const focused = root.querySelector(byKeyboard ? ":focus" : ":focus-visible");
  const was = focused ? spotOf(focused) : document.activeElement === root && parked.get(root);
  const drawn = draw();
  if (!was || root.querySelector(":focus:not(:disabled)")) return drawn;
  const controls = /** @type {HTMLElement[]} */ ([...root.querySelectorAll(CONTROLS)]);
  const ranked = controls
    .filter((control) => control.getClientRects().length)
    .map((control) => {
      const { name, x, y } = spotOf(control);
      const rank = name === was.name ? 0 : control.hasAttribute("data-focus") ? 1 : 2;
      return { control, rank, far: Math.hypot(x - was.x, y - was.y) };
    });
  const [best] = ranked.sort((a, b) => a.rank - b.rank || a.far - b.far);
  // With no control left, the root holds the focus until there is one again.
  parked.set(root, was);
  root.tabIndex = -1;
  (best?.control ?? root).focus({ preventScroll: true });
  return drawn;
}
