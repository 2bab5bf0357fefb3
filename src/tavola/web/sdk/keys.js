// Moving about a board with the arrow keys.

/** @type {Record<string, [number, number]>} */
const DIRECTIONS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** @param {Element} element */
function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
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
    const [[right, down], [x, y]] = [direction, centre(from)];
    const ahead = [...root.querySelectorAll("button")].flatMap((button) => {
      const [toX, toY] = centre(button);
      const along = (toX - x) * right + (toY - y) * down;
      const across = Math.abs((toX - x) * down + (toY - y) * right);
      return along > 2 && !button.disabled ? [{ button, cost: along + 4 * across }] : [];
    });
    ahead.sort((a, b) => a.cost - b.cost)[0]?.button.focus();
  });
}
