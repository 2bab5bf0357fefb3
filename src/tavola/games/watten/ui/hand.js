// The viewer's own cards. Each keeps its element, so that a focus or a drag outlasts a redraw.

import { animate, fill, html, spoken } from "/web/dom.js";
import { t } from "/web/words.js";
import { face } from "./art.js";
import { backs } from "./cards.js";
import { cardName, className, rankOf, suitOf, WELI } from "./words.js";

/** @import { Action, View } from "./types.d.ts" */

/** @param {number} card */
const height = (card) => (card === WELI ? -1 : rankOf(card));

export class Hand {
  element = html("div", { class: "wt-hand", role: "group", "aria-label": t("Your hand") });

  /** @param {(card: number) => void} pick */
  constructor(pick) {
    this.pick = pick;
  }

  /** @param {View} view @param {number | null} seat @param {Action[]} legal */
  draw({ hand, powers, hand_sizes }, seat, legal) {
    if (!hand) return fill(this.element, backs(seat ?? 0, hand_sizes[seat ?? 0]));
    for (const child of this.element.querySelectorAll(":scope > *")) {
      if (!hand.some((card) => child.matches(`[data-piece="${card}"]`))) child.remove();
    }
    const cards = hand.map((card, at) => ({ card, power: powers?.[at] ?? 0 }));
    const strength = (/** @type {number} */ power) => (className(power) ? power : 0);
    cards.sort(
      (a, b) =>
        strength(b.power) - strength(a.power) ||
        suitOf(a.card) - suitOf(b.card) ||
        height(b.card) - height(a.card),
    );
    const offered = legal.flatMap((move) => ("card" in move ? [move.card] : []));
    this.element.toggleAttribute("data-choosing", offered.length > 0);
    cards.forEach(({ card, power }, place) => {
      const button =
        this.element.querySelector(`[data-piece="${card}"]`) ?? this.#deal(card, place);
      button.setAttribute("data-kind", className(power));
      button.ariaDisabled = String(!offered.includes(card));
      const there = this.element.children[place] ?? null;
      if (there !== button) this.element.insertBefore(button, there);
    });
  }

  /** @param {number} card @param {number} place */
  #deal(card, place) {
    const onclick = () => this.pick(card);
    const attributes = { type: "button", class: "wt-card", "data-piece": card, onclick };
    // The focus comes here, lest a key that was meant for a card answer a question.
    const button = html(
      "button",
      { ...attributes, "data-focus": true },
      face(card),
      spoken(cardName(card)),
    );
    const from = { opacity: 0, transform: "translateY(-60%) scale(0.6)", offset: 0 };
    animate(button, [from], { duration: 260, delay: 60 * place, fill: "backwards" });
    return button;
  }
}
