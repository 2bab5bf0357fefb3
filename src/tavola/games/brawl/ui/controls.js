// From a key or a tap to moves. Nothing waits for the server, so quick hands lose no presses.

/** @import { Action, Card, Snapshot, Table } from "./types.d.ts" */
/** @typedef {Extract<Action, {type: "add_base" | "play_on_side" | "play_on_base"}>} CardPlay */
/** @typedef {Card | typeof UNSEEN} Held */
/** @typedef {{hand: Held | null, deck: number, discard: Held[]}} Piles */

const UNSEEN = "unseen";

/** @param {Action[]} legal @param {Action} move */
export function allows(legal, move) {
  const fields = Object.entries(move);
  return legal.some((other) => fields.every(([key, value]) => Reflect.get(other, key) === value));
}

/** Each method tells whether there was a move to make. */
export class Controls {
  /** @type {Snapshot | null} */
  snapshot = null;
  /** The player's piles as the unanswered moves will leave them. @type {Piles | null} */
  #ahead = null;
  #unanswered = 0;
  #table;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  /** @returns {Piles | null} Null when this viewer cannot play. */
  get piles() {
    if (!this.snapshot?.legal.length || this.snapshot.seat === null) return null;
    const { hand, deck_size, discard } = this.snapshot.view.fighters[this.snapshot.seat];
    return this.#ahead ?? { hand, deck: deck_size, discard };
  }

  /** Turn up the next card, discarding the one in hand. */
  flip() {
    if (!this.piles?.deck) return this.#askWhyNot({ type: "draw" });
    if (this.piles.hand) this.swap();
    const { deck, discard } = this.piles;
    return this.#send({ type: "draw" }, { hand: UNSEEN, deck: deck - 1, discard });
  }

  /** Discard the card in hand, or with none take back the top discard. */
  swap() {
    if (!this.piles) return false;
    const { hand, deck, discard } = this.piles;
    if (hand) {
      return this.#send({ type: "discard" }, { hand: null, deck, discard: [...discard, hand] });
    }
    const top = discard.at(-1);
    if (!top) return this.#askWhyNot({ type: "take" });
    return this.#send({ type: "take" }, { hand: top, deck, discard: discard.slice(0, -1) });
  }

  /** @param {CardPlay} move */
  play(move) {
    if (!this.piles?.hand) return this.#askWhyNot(move);
    // While moves are under way the list of legal ones is out of date, so the server judges.
    if (!this.#ahead && !allows(this.snapshot?.legal ?? [], move)) return this.#askWhyNot(move);
    return this.#send(move, { ...this.piles, hand: null });
  }

  /** The server's refusal says why. @param {Action} move */
  #askWhyNot(move) {
    if (this.piles) this.#table.act(move);
    return false;
  }

  /** @param {Action} move @param {Piles} after */
  #send(move, after) {
    this.#ahead = after;
    this.#unanswered += 1;
    this.#table.act(move).finally(() => {
      this.#unanswered -= 1;
      if (!this.#unanswered) this.#ahead = null;
    });
    return true;
  }
}
