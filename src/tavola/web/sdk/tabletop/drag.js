// Dragging a piece is the same as clicking it, and then clicking where it is dropped.

import { BACK, CONFIRM } from "./chooser.js";

/** @import { Table } from "../types" */
/** @import { Chooser } from "./chooser.js" */

const SLOP_PX = 12;

/**
 * @param {HTMLElement} board
 * @param {HTMLElement} layer
 * @param {Chooser} chooser
 * @param {Table} table
 */
export function allowDragging(board, layer, chooser, table) {
  board.addEventListener("pointerdown", (down) => {
    const from = /** @type {HTMLElement | null} */ (
      /** @type {Element} */ (down.target).closest("[data-lit]:is(.tt-slot, .filled)")
    );
    const piece = [...(from?.querySelectorAll(".tt-piece") ?? [])].at(-1);
    if (!from || !piece || down.button || !down.isPrimary) return;
    const [target, home] = [String(from.dataset.target), from.closest(".tt-area")];
    const box = piece.getBoundingClientRect();
    const copy = /** @type {HTMLElement} */ (piece.cloneNode(true));
    const listening = new AbortController();
    /** @type {Promise<void> | null} */
    let lifted = null;

    /** @param {PointerEvent} event */
    const follow = ({ clientX, clientY }) => {
      const [x, y] = [clientX - down.clientX, clientY - down.clientY];
      if (!lifted && Math.hypot(x, y) < SLOP_PX) return;
      if (!lifted) {
        lifted = chooser.take(target, { hold: true });
        copy.classList.add("dragged");
        copy.style.setProperty("--size", `${box.width}px`);
        layer.append(copy);
        if (from.dataset.piece) table.point({ held: Number(from.dataset.piece) });
      }
      const origin = layer.getBoundingClientRect();
      copy.style.translate = `${box.x - origin.x + x}px ${box.y - origin.y + y}px`;
    };

    /** @param {PointerEvent} event */
    const drop = async ({ type, clientX, clientY }) => {
      listening.abort();
      if (!lifted) return;
      copy.remove();
      table.point({ held: null });
      // The browser follows a drop on the same element with a click.
      const swallow = (/** @type {Event} */ click) => click.stopPropagation();
      addEventListener("click", swallow, true);
      setTimeout(() => removeEventListener("click", swallow, true));
      await lifted;
      const under = type === "pointerup" ? document.elementFromPoint(clientX, clientY) : null;
      const onto = under?.closest("[data-lit]")?.getAttribute("data-target");
      const away = board.contains(under) && !home?.contains(under);
      const { action, picks } = chooser.draft;
      const single = action && picks.length === 1;
      if (onto && onto !== target && (away || onto.includes("@"))) chooser.take(onto);
      else if (single) chooser.take(away ? CONFIRM : BACK);
    };

    const { signal } = listening;
    addEventListener("pointermove", follow, { signal });
    addEventListener("pointerup", drop, { signal });
    addEventListener("pointercancel", drop, { signal });
  });
}
