// The room that the window leaves for a board.

const MARGIN_PX = 10;
const LEAST_HEIGHT_PX = 200;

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
