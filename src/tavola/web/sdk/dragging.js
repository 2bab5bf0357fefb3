// Dragging: a hand card is carried to the table, and from anything else an arrow is drawn.

import { svg } from "./dom.js";

/** @import { Table } from "./types" */

const LEAST_DRAG_PX = 8;

/** @param {EventTarget | null | undefined} target */
const pieceAt = (target) =>
  target instanceof Element
    ? /** @type {HTMLElement | null} */ (target.closest("[data-piece]"))
    : null;

/** @param {HTMLElement | null | undefined} piece */
const idOf = (piece) => (piece ? Number(piece.dataset.piece) : null);

/**
 * @param {HTMLElement} board
 * @param {Pick<Table, "point">} table
 * @param {Element} own The player's hand.
 * @param {(piece: number) => void} drop Called for a hand card that is let go above the hand.
 * @returns {() => void} Ends any drag.
 */
export function allowDragging(board, table, own, drop) {
  const shaft = svg("path");
  board.append(svg("svg", { class: "tv-arrow", "aria-hidden": "true" }, shaft));
  let letGo = () => {};

  board.addEventListener("pointerdown", (down) => {
    const piece = pieceAt(down.target);
    if (!piece || down.button !== 0 || !down.isPrimary) return;
    letGo();
    const id = Number(piece.dataset.piece);
    const hand = own.contains(piece) && own;
    const listening = new AbortController();
    const { signal } = listening;
    let dragged = false;
    if (hand) table.point({ held: id });

    letGo = () => {
      listening.abort();
      piece.classList.remove("tv-carried");
      piece.style.transform = "";
      shaft.removeAttribute("d");
      table.point({ held: null, arrow: null });
    };

    /** @param {PointerEvent} event */
    const follow = ({ x, y }) => {
      const [dx, dy] = [x - down.x, y - down.y];
      dragged ||= Math.hypot(dx, dy) > LEAST_DRAG_PX;
      if (!dragged) return;
      const under = document.elementsFromPoint(x, y).map(pieceAt);
      table.point({ arrow: id, hover: idOf(under.find((other) => other && other !== piece)) });
      if (hand) {
        piece.classList.add("tv-carried");
        piece.style.transform = `translate(${dx}px, ${dy}px)`;
      } else {
        const { left, top } = board.getBoundingClientRect();
        const length = Math.hypot(dx, dy);
        const degrees = (Math.atan2(dy, dx) * 180) / Math.PI;
        shaft.setAttribute("d", `M0 0H${length}m-14-9 14 9-14 9`);
        shaft.setAttribute(
          "transform",
          `translate(${down.x - left} ${down.y - top}) rotate(${degrees})`,
        );
      }
    };

    /** @param {PointerEvent} event */
    const release = ({ y }) => {
      letGo();
      if (!dragged || !hand) return;
      // The click that ends a drag must not play a card that was put back.
      const swallow = (/** @type {Event} */ click) => click.stopPropagation();
      board.addEventListener("click", swallow, { capture: true, signal: AbortSignal.timeout(0) });
      if (y < hand.getBoundingClientRect().top) drop(id);
    };

    addEventListener("pointermove", follow, { signal });
    addEventListener("pointerup", release, { signal });
    addEventListener("pointercancel", letGo, { signal });
  });
  return () => letGo();
}
