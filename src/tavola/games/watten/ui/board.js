// The whole table, and the pauses that let a player see how a trick or a deal ended.

import { animate, fill, html } from "/web/dom.js";
import { allowDragging, glideFrom } from "/web/motion.js";
import { keepingFocus, steerWithArrows } from "/web/pieces.js";
import { choices, question } from "./choices.js";
import { players, trick } from "./cloth.js";
import { Hand } from "./hand.js";
import { lastTrick, named, slate } from "./panels.js";
import { describe } from "./words.js";

/** @import { Action, GameEvent, Snapshot, Table, View } from "./types.d.ts" */

const TRICK_MS = 1500;
const DEAL_MS = 3000;

export class Board {
  #panels = html("div", { class: "wt-panels" });
  #cloth = html("div", { class: "wt-cloth" });
  #tray = html("div", { class: "wt-tray" });
  #hand = new Hand((card) => this.#pick(card));
  element = html(
    "div",
    { class: "watten", onclick: () => this.#goOn() },
    html(
      "div",
      { class: "wt-felt tv-felt" },
      this.#panels,
      this.#cloth,
      this.#tray,
      this.#hand.element,
    ),
  );
  /** @type {Snapshot | null} */
  #latest = null;
  /** What is on offer on the screen: nothing during a pause. @type {Action[]} */
  #legal = [];
  #goOn = () => {};
  #endDrag;

  /** @param {HTMLElement} root @param {Table} table */
  constructor(root, table) {
    this.root = root;
    this.table = table;
    this.#endDrag = allowDragging(this.element, table, this.#hand.element, this.#hand.pick);
    steerWithArrows(this.element);
    fill(root, this.element);
  }

  get rules() {
    return this.#latest?.view.rules;
  }

  /** @param {Snapshot} snapshot */
  async update(snapshot) {
    const before = this.#latest;
    this.#latest = snapshot;
    this.#goOn();
    const { events, seat, seq } = snapshot;
    const follows = before?.seq === seq - 1 && before.seat === seat;
    const ends = events.findIndex(({ type }) => type === "trick_won" || type === "deal_won");
    if (follows && ends >= 0) {
      await this.#linger(before.view, snapshot);
      if (this.#latest !== snapshot) return;
      const rest = events.slice(ends + 1);
      keepingFocus(this.root, () => this.#draw(snapshot.view, seat, snapshot.legal, rest));
    } else this.#draw(snapshot.view, seat, snapshot.legal, events);
  }

  destroy() {
    this.#latest = null;
    this.#goOn();
    this.#endDrag();
  }

  /** The view has moved on already, so the ending is drawn from the one before. @param {View} before @param {Snapshot} snapshot */
  async #linger(before, snapshot) {
    const { events, seat } = snapshot;
    const scoring = events.findIndex(({ type }) => type === "deal_won");
    const ending = scoring < 0 ? events : events.slice(0, scoring + 1);
    const won = ending.find((event) => event.type === "trick_won");
    const scored = ending.find((event) => event.type === "deal_won");
    const view = ending.reduce(after, { ...before, deal: { ...before.deal, awaited: [] } });
    this.#draw(view, seat, [], ending, won?.seat);
    const outcome = ending.filter(({ type }) => type === "deal_won" || type === "naming_revealed");
    const verdict = outcome.map((event) => describe(event, this.table)).join(" ");
    if (scored) fill(this.#tray, html("p", { class: "wt-verdict" }, verdict));
    const last = won ?? scored;
    this.table.prompt(last ? describe(last, this.table) : null);
    this.element.dataset.lingering = "";
    await new Promise((resolve) => {
      const timer = setTimeout(resolve, scored ? DEAL_MS : TRICK_MS);
      this.#goOn = () => resolve(clearTimeout(timer));
    });
    const cards = this.#cloth.querySelector(".wt-trick");
    if (won && cards && this.#latest === snapshot) {
      await animate(cards, [{ scale: 0.5, opacity: 0 }], { duration: 220, easing: "ease-in" });
    }
  }

  /** @param {View} view @param {number | null} seat @param {Action[]} legal @param {GameEvent[]} events @param {number | null} [winner] */
  #draw(view, seat, legal, events, winner = null) {
    const { table, element } = this;
    const played = events.find((event) => event.type === "card_played");
    const holder = `[data-piece="${played?.card}"], [data-seat="${played?.seat}"] .wt-backs`;
    const glide = glideFrom(element.querySelector(holder), 220);
    const cards = trick(view, seat, winner);
    this.#legal = legal;
    delete element.dataset.lingering;
    table.prompt(question(view, seat, legal, table));
    fill(this.#panels, slate(view, seat, table), named(view, seat));
    fill(this.#cloth, players(view, seat, table, events), cards, lastTrick(view, table));
    fill(this.#tray, choices(view, seat, legal, table));
    this.#hand.draw(view, seat, legal);
    glide(cards.lastElementChild);
  }

  /** @param {number} card */
  #pick(card) {
    // A card that is not allowed goes too, since the refusal says why.
    const like = this.#legal.find((move) => "card" in move);
    if (like) this.table.act({ ...like, card });
  }
}

/** A view with one of a deal's last events worked in. @param {View} view @param {GameEvent} event @returns {View} */
function after(view, event) {
  const { deal, hand, powers } = view;
  switch (event.type) {
    case "card_played":
      return {
        ...view,
        hand: hand?.filter((card) => card !== event.card) ?? null,
        powers: powers?.filter((_, at) => hand?.[at] !== event.card) ?? null,
        hand_sizes: view.hand_sizes.map((size, seat) => size - Number(seat === event.seat)),
      };
    case "trick_won": {
      const won = { leader: event.leader, cards: event.cards, winner: event.seat };
      return { ...view, deal: { ...deal, trick: event.cards, tricks: [...deal.tricks, won] } };
    }
    case "naming_revealed":
      return { ...view, schlag: event.schlag, trump: event.trump };
    case "deal_won":
      return { ...view, scores: event.scores };
    default:
      return view;
  }
}
