// Pieces glide from where they were drawn last to where they are now.

import { glideFrom, pop, turnOver } from "/web/motion.js";
import { cellsOf } from "./market.js";

/** @import { GameEvent } from "./types.d.ts" */

/**
 * Note where things are before a redraw. Call the result after it.
 * @param {HTMLElement} root
 * @param {GameEvent[]} events
 * @returns {() => Promise<unknown>}
 */
export function prepare(root, events) {
  if (!events.length) return async () => {};
  /** @param {string} selector */
  const find = (selector) => root.querySelector(selector);
  /** @param {string} from @param {string} to */
  const glide = (from, to = from) => {
    const move = glideFrom(find(from), 450);
    return () => move(find(to));
  };

  const markers = [...root.querySelectorAll("[data-marker]")].map((marker) =>
    glide(`[data-marker="${marker.getAttribute("data-marker")}"]`),
  );
  const moves = events.flatMap((event) => {
    switch (event.type) {
      case "marbles_taken": {
        const ring = [...cellsOf(event.line, event.index), "slide"].map(
          (cell) => `[data-cell="${cell}"] .mr-marble`,
        );
        return ring.map((to, place) => glide(ring[(place + 1) % ring.length], to));
      }
      case "card_bought":
        return glide(`[data-card="${event.card}"]`);
      case "warehouse_changed":
        return () => pop(find(`[data-owner="${event.seat}"] [data-place="${event.place}"]`));
      case "produced":
        return () => pop(find(`[data-owner="${event.seat}"] .mr-strongbox`));
      case "leader_activated":
        return () => turnOver(find(`[data-key="leader-${event.leader}"]`));
      case "token_revealed":
        return () => turnOver(find(".mr-latest"));
      default:
        return [];
    }
  });
  return () => Promise.all([...markers, ...moves].map((move) => move()));
}
