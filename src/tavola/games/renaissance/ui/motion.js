// Pieces glide from where they were drawn last to where they are now.

import { animate } from "/web/dom.js";
import { cellsOf } from "./market.js";

/** @import { GameEvent } from "./types.d.ts" */

const GLIDE = { duration: 450, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };
const SWELL = [{ scale: 1 }, { scale: 1.18 }, { scale: 1 }];
const TURN_OVER = [{ rotate: "y 90deg" }, { rotate: "y 0deg" }];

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
  /** @param {Element | null} element */
  const centre = (element) => {
    if (!element) return null;
    const [box, origin] = [element.getBoundingClientRect(), root.getBoundingClientRect()];
    return [box.x + box.width / 2 - origin.x, box.y + box.height / 2 - origin.y];
  };
  /** @param {string} from @param {string} to */
  const glide = (from, to = from) => {
    const start = centre(find(from));
    return () => {
      const element = find(to);
      const end = centre(element);
      if (!element || !start || !end || `${start}` === `${end}`) return null;
      const translate = `${start[0] - end[0]}px ${start[1] - end[1]}px`;
      const frames = [translate, "0 0"].map((translate) => ({ translate, zIndex: 3 }));
      return animate(element, frames, GLIDE);
    };
  };
  /** @param {string} selector @param {Keyframe[]} frames @param {number} duration */
  const flourish = (selector, frames, duration) => () => {
    const element = find(selector);
    return element && animate(element, frames, { duration });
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
        return flourish(`[data-owner="${event.seat}"] [data-place="${event.place}"]`, SWELL, 200);
      case "produced":
        return flourish(`[data-owner="${event.seat}"] .mr-strongbox`, SWELL, 250);
      case "leader_activated":
        return flourish(`[data-key="leader-${event.leader}"]`, TURN_OVER, 350);
      case "token_revealed":
        return flourish(".mr-latest", TURN_OVER, 400);
      default:
        return [];
    }
  });
  return () => Promise.all([...markers, ...moves].map((move) => move()));
}
