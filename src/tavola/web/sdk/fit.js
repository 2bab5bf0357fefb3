// Making a board as large as it can be while all of it stays in sight.

const MARGIN_PX = 10;
const LEAST_HEIGHT_PX = 200;
const SHRINK = 0.92;

/** @typedef {{width: number, height: number}} Room */

/**
 * The room from the top of `root` to the bottom of the window, when the page is not scrolled.
 * @param {Element} root
 * @returns {Room}
 */
export function roomIn(root) {
  const { top, width } = root.getBoundingClientRect();
  const below = document.documentElement.clientHeight - top - scrollY - MARGIN_PX;
  return { width: Math.floor(width), height: Math.floor(Math.max(LEAST_HEIGHT_PX, below)) };
}

/**
 * Call `changed` whenever the room in `root` may have changed.
 * @param {() => void} changed
 * @returns {() => void} Stops it.
 */
export function watchRoom(changed) {
  let frame = 0;
  const soon = () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(changed);
  };
  const observer = new ResizeObserver(soon);
  observer.observe(document.body);
  addEventListener("resize", soon);
  return () => {
    observer.disconnect();
    removeEventListener("resize", soon);
    cancelAnimationFrame(frame);
  };
}

/**
 * Lower the element's `--unit` until none of the panes has to scroll, but not below `least`.
 * Of a pane with `data-fit-width`, only the width counts.
 * @param {HTMLElement} element
 * @param {Element[]} panes
 * @param {number} unit In pixels, to start with.
 * @param {number} least
 * @returns {number} The unit that it has now.
 */
export function shrinkToFit(element, panes, unit, least) {
  /** @param {Element} pane */
  const overflows = (pane) =>
    pane.scrollWidth > pane.clientWidth + 1 ||
    (pane.scrollHeight > pane.clientHeight + 1 && !pane.hasAttribute("data-fit-width"));
  for (let size = Math.floor(unit); ; size = Math.max(least, Math.floor(size * SHRINK))) {
    element.style.setProperty("--unit", `${size}px`);
    if (size <= least || !panes.some(overflows)) return size;
  }
}
