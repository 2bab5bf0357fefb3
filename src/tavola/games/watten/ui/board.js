// The whole table, and the pauses that let a player see how a trick or a deal ended.

import { animate, fill, html } from "/web/dom.js";
import { allowDragging } from "/web/motion.js";
import { backs } from "./cards.js";
import { choices, question } from "./choices.js";
import { placeOf, players, trick } from "./cloth.js";
import { Hand } from "./hand.js";
import { lastTrick, named, slate } from "./panels.js";
import { call, describe } from "./words.js";

/** @import { Action, GameEvent, Snapshot, Table, View } from "./types.d.ts" */

const TRICK_MS = 1100;
const DEAL_MS = 2200;
/** @type {Record<string, string>} */
const TOWARDS = { south: "0, 130%", north: "0, -110%", west: "-200%, 0", east: "200%, 0" };

export class Board {
  #panels = html("div", { class: "wt-panels" });
  #cloth = html("div", { class: "wt-cloth" });
  #extras = html("div", { class: "wt-extras" });
  #closedHand = html("div", { class: "wt-closed" });
  #hand = new Hand((card) => this.#pick(card));
  element = html(
    "div",
    { class: "watten", tabindex: -1 },
    html(
      "div",
      { class: "wt-felt" },
      this.#panels,
      this.#cloth,
      this.#extras,
      this.#hand.element,
      this.#closedHand,
    ),
  );
  /** @type {Snapshot | null} */
  #latest = null;
  /** What is on offer on the screen: nothing during a pause, or while a move is on its way. @type {Action[]} */
  #legal = [];
  #goOn = () => {};
  #endDrag;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.#endDrag = allowDragging(this.element, table, this.#hand.element, (card) =>
      this.#pick(card),
    );
    this.element.addEventListener("click", () => this.#goOn());
  }

  get rules() {
    return this.#latest?.view.rules ?? null;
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
      this.#draw(snapshot.view, seat, snapshot.legal, events.slice(ends + 1));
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
    if (scored)
      this.#cloth.append(html("p", { class: "wt-verdict" }, describe(scored, this.table)));
    const last = scored ?? won;
    this.table.prompt(last ? describe(last, this.table) : null);
    this.element.dataset.lingering = "";
    await new Promise((resolve) => {
      const timer = setTimeout(resolve, scored ? DEAL_MS : TRICK_MS);
      this.#goOn = () => resolve(clearTimeout(timer));
    });
    const cards = this.#cloth.querySelector(".wt-trick");
    if (won && cards && this.#latest === snapshot) {
      const transform = `translate(${TOWARDS[placeOf(view, seat, won.seat)]}) scale(0.5)`;
      await animate(cards, [{ transform, opacity: 0 }], { duration: 220, easing: "ease-in" });
    }
  }

  /** @param {View} view @param {number | null} seat @param {Action[]} legal @param {GameEvent[]} events @param {number | null} [winner] */
  #draw(view, seat, legal, events, winner = null) {
    const { table } = this;
    const hadFocus = this.element.contains(document.activeElement);
    const asked = question(view, seat, legal, table);
    const { dialog, extras } = choices(view, legal, asked, (move) => this.#act(move));
    const calls = new Map();
    for (const event of events) {
      if ("seat" in event && call(event)) calls.set(event.seat, call(event));
    }
    this.#legal = legal;
    delete this.element.dataset.lingering;
    table.prompt(asked);
    fill(this.#panels, slate(view, seat, table), named(view, seat));
    const cards = trick(view, seat, winner);
    fill(this.#cloth, players(view, seat, table, calls), cards, lastTrick(view, table), dialog);
    fill(this.#extras, extras);
    this.#hand.draw(view, legal);
    this.#hand.element.hidden = !view.hand;
    const note = seat !== null && html("p", {}, "You pick up your cards after the naming.");
    fill(this.#closedHand, !view.hand && [backs(seat ?? 0, view.hand_sizes[seat ?? 0]), note]);
    const played = events.find((event) => event.type === "card_played");
    if (played && cards.lastElementChild) {
      const from = {
        transform: `translate(${TOWARDS[placeOf(view, seat, played.seat)]})`,
        offset: 0,
      };
      animate(cards.lastElementChild, [from], { duration: 220, easing: "ease-out" });
    }
    if (hadFocus) this.#keepFocus(legal);
  }

  /** A dialog gets no focus of its own, lest a key that was meant for a card answer it. @param {Action[]} legal */
  #keepFocus(legal) {
    const lost = !this.element.contains(document.activeElement);
    if (lost) this.element.focus({ preventScroll: true });
    const idle = document.activeElement === this.element && this.element.matches(":focus-visible");
    if (idle && legal.some((move) => "card" in move)) this.#hand.focus();
  }

  /** @param {number} card */
  #pick(card) {
    // A card that is not allowed goes too, since the refusal says why.
    const like = this.#legal.find((move) => "card" in move);
    if (like) this.#act({ ...like, card });
  }

  /** @param {Action} move */
  async #act(move) {
    const [legal, snapshot] = [this.#legal, this.#latest];
    if (!legal.length) return;
    this.#legal = [];
    if (!(await this.table.act(move)) && this.#latest === snapshot) this.#legal = legal;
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
    case "deal_won":
      return { ...view, scores: event.scores };
    default:
      return view;
  }
}
