// Cards as elements.

import { html } from "/web/dom.js";
import { tn } from "/web/words.js";
import { face } from "./art.js";
import { cardName } from "./words.js";

/** @import { Attributes } from "/web/dom.js" */

const FIRST_BACK = 100;

/** @param {number} card @param {Attributes} [more] */
export const faceUp = (card, more = {}) =>
  html("div", { class: "wt-card", role: "img", "aria-label": cardName(card), ...more }, face(card));

/** A hand as the others see it. @param {number} seat @param {number} count */
export function backs(seat, count) {
  const cards = Array.from({ length: count }, (_, place) =>
    html("div", {
      class: "wt-card wt-back",
      "data-piece": FIRST_BACK + 10 * seat + place,
      style: { "--fan": place - (count - 1) / 2 },
    }),
  );
  const label = tn("{count} face-down card", "{count} face-down cards", count);
  return html("div", { class: "wt-backs", role: "img", "aria-label": label }, cards);
}
