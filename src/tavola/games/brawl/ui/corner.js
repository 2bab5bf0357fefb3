// One fighter's corner: face, deck, hand and discard pile.

import { fill, html, spoken } from "/web/dom.js";
import { t } from "/web/words.js";
import { cardBack, cardFace, cardName } from "./cards.js";
import { TAKE_KEY } from "./keys.js";
import { fighterLabel } from "./portraits.js";

/** @import { Fighter } from "./types.d.ts" */

/** The id of a seat's hand among the rules' pieces. Its deck and discards lie on either side. @param {number} seat */
export const handPiece = (seat) => 3 * seat + 1;

export class Corner {
  #label = html("div", { class: "brawl-label" });
  #drawn = "";
  #seat;

  /** @param {number} seat @param {"near" | "far"} place @param {boolean} mine */
  constructor(seat, place, mine) {
    this.#seat = seat;
    /** @param {string} name @param {number} piece @param {string} key */
    const pile = (name, piece, key) =>
      html(mine ? "button" : "div", {
        class: `brawl-pile brawl-${name}`,
        "data-piece": piece,
        "data-shortcut": mine && key,
        "data-repeats": name === "deck",
      });
    this.deck = pile("deck", handPiece(seat) - 1, t("Space"));
    this.discard = pile("discard", handPiece(seat) + 1, TAKE_KEY);
    this.hand = html("div", { class: "brawl-pile brawl-hand", "aria-live": mine && "polite" });
    this.element = html(
      "div",
      { class: `brawl-corner brawl-${place} brawl-seat-${seat}` },
      this.#label,
      html("div", { class: "brawl-piles" }, this.deck, this.hand, this.discard),
    );
  }

  /** @param {Fighter} fighter @param {string} name */
  update(fighter, name) {
    const drawn = JSON.stringify([fighter, name]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    const { character, hand, discard, deck_size: left } = fighter;
    const top = discard.at(-1);
    fill(this.#label, fighterLabel(name, character));

    const onlyFreezes = left > 0 && left === fighter.unseen.freeze;
    fill(
      this.deck,
      left > 0 && cardBack(),
      html("span", { class: "brawl-left", "aria-hidden": "true" }, left),
      spoken(t("{name}'s deck: {left} left", { name, left })),
      onlyFreezes && spoken(`, ${t("all freezes")}`),
    );
    this.deck.classList.toggle("brawl-icy", onlyFreezes);

    const held = hand ? t("{name} holds: {card}", { name, card: cardName(hand) }) : "";
    fill(this.hand, hand && cardFace(hand), spoken(held));
    if (hand) this.hand.dataset.piece = String(handPiece(this.#seat));
    else delete this.hand.dataset.piece;

    const card = top ? cardName(top) : t("empty");
    const discarded = t("{name}'s discard pile: {card}", { name, card });
    fill(this.discard, discard.slice(-2).map(cardFace), spoken(discarded));
  }
}
