// The screen after the deal: two corners, the score and the row of bases.

import { fill, html } from "/web/dom.js";
import { glideFrom, pop, shake } from "/web/motion.js";
import { t } from "/web/words.js";
import { allows, Controls } from "./controls.js";
import { Corner, handPiece } from "./corner.js";
import { columns, forTheBoard, keyMap, LANE_KEYS, laneKey, TAKE_KEY } from "./keys.js";
import { Lane } from "./lane.js";

/** @import { CardPlay } from "./controls.js" */
/** @import { GameEvent, Snapshot, Table } from "./types.d.ts" */
/** @import { Pile } from "./keys.js" */

// A key pressed this soon after the rival moved the row was aimed at the row as it was.
const REACTION_MS = 320;
// No animation holds back the next state: in this game, late is wrong.
const GLIDE_MS = 150;

export class Fight {
  /** @type {Map<number, Lane>} */
  #lanes = new Map();
  /** @type {WeakMap<Element, CardPlay>} */
  #moves = new WeakMap();
  /** @type {number[]} */
  #row = [];
  #formerRow = { ids: this.#row, until: 0 };
  #score = html("div", { class: "brawl-score", role: "img" });
  #listening = new AbortController();
  #table;
  #seat;
  #near;
  #controls;
  #corners;
  #ends;
  #arena;

  /** @param {Table} table @param {number | null} seat */
  constructor(table, seat) {
    this.#table = table;
    this.#seat = seat;
    this.#near = seat ?? 0;
    this.#controls = new Controls(table);
    this.#corners = [0, 1].map((s) => new Corner(s, s === this.#near ? "near" : "far", s === seat));
    this.#ends = /** @type {const} */ (["left", "right"]).map((end, index) =>
      this.#target(
        { type: "add_base", end },
        {
          class: "brawl-end",
          role: seat === null ? "img" : "button",
          "aria-label": index ? t("New base at the right end") : t("New base at the left end"),
          "data-shortcut": LANE_KEYS.base[2 * index],
        },
      ),
    );
    this.#arena = html("div", { class: "brawl-arena" }, this.#ends);
    const [near, far] = [this.#corners[this.#near], this.#corners[1 - this.#near]];
    this.element = html(
      "div",
      { class: "brawl-fight" },
      [far.element, this.#score, this.#arena, near.element],
      seat !== null && keyMap(),
    );
    if (seat === null) return;
    near.deck.addEventListener("click", () => this.#controls.flip() || shake(near.deck));
    near.discard.addEventListener("click", () => this.#controls.swap() || shake(near.discard));
    const { signal } = this.#listening;
    document.addEventListener("keydown", (event) => this.#press(event), { signal });
  }

  destroy() {
    this.#listening.abort();
  }

  /** @param {Snapshot} snapshot */
  update(snapshot) {
    const { view, legal, events } = snapshot;
    this.#controls.snapshot = snapshot;
    this.element.classList.toggle("brawl-playing", legal.length > 0);
    for (const [seat, corner] of this.#corners.entries()) {
      corner.update(view.fighters[seat], this.#table.name(seat));
    }
    this.#drawRow(snapshot);
    this.#drawScore(view.score);
    for (const target of this.#arena.querySelectorAll("button")) {
      const move = this.#moves.get(target);
      target.ariaDisabled = String(!(move && allows(legal, move)));
    }
    for (const event of events) this.#show(event);
    this.#table.prompt(advice(snapshot));
    if (this.#seat === null) return;
    const holding = legal.length > 0 && view.fighters[this.#seat].hand;
    this.#table.point(holding ? { held: handPiece(this.#seat) } : { held: null, arrow: null });
  }

  /** @param {CardPlay} move @param {Record<string, string | number>} attributes */
  #target(move, attributes) {
    if (this.#seat === null) return html("div", attributes);
    const hand = handPiece(this.#seat);
    const aim = () => this.#table.point({ arrow: button.ariaDisabled === "true" ? null : hand });
    const lower = () => this.#table.point({ arrow: null });
    /** @type {HTMLButtonElement} */
    const button = html("button", {
      ...attributes,
      onclick: () => this.#controls.play(move) || shake(button),
      onpointerenter: aim,
      onfocus: aim,
      onpointerleave: lower,
      onblur: lower,
    });
    this.#moves.set(button, move);
    return button;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (!this.#controls.piles || !forTheBoard(event)) return;
    const { deck, discard } = this.#corners[this.#near];
    const key = laneKey(event.code);
    const button = key
      ? this.#aimedAt(key)
      : { Space: deck, [`Key${TAKE_KEY}`]: discard }[event.code];
    if (!button) return;
    event.preventDefault();
    // A key held down would run through the whole deck.
    if (!event.repeat) button.click();
  }

  /** @param {{pile: Pile, column: number}} key */
  #aimedAt({ pile, column }) {
    if (this.#controls.piles?.hand === "base") return this.#ends[column / 2];
    const ids = performance.now() < this.#formerRow.until ? this.#formerRow.ids : this.#row;
    const id = ids.length === 1 ? ids[0] : ids[columns(ids.length).indexOf(column)];
    return this.#lanes.get(id)?.piles[pile];
  }

  /** @param {Snapshot} snapshot */
  #drawRow({ view, events, seat, legal }) {
    const ids = view.bases.map((base) => base.id);
    if (String(ids) !== String(this.#row)) {
      const byRival = events.some((event) => event.type === "played" && event.seat !== seat);
      this.#formerRow = { ids: this.#row, until: byRival ? performance.now() + REACTION_MS : 0 };
      this.#row = ids;
      this.#arrange(view.bases);
    }
    for (const [index, base] of view.bases.entries()) {
      this.#lanes.get(base.id)?.update(base, columns(ids.length)[index], view, this.#table);
    }
    const extending = legal.some((move) => move.type === "add_base");
    this.#arena.classList.toggle("brawl-extending", extending);
  }

  /** @param {Snapshot["view"]["bases"]} bases */
  #arrange(bases) {
    const glides = [...this.#lanes.values()].map(({ element }) => glideFrom(element, GLIDE_MS));
    for (const [id, lane] of this.#lanes) {
      if (this.#row.includes(id)) continue;
      lane.element.remove();
      this.#lanes.delete(id);
    }
    let previous = this.#ends[0];
    for (const base of bases) {
      const lane = this.#lanes.get(base.id) ?? new Lane(base, this.#near, this.#target.bind(this));
      if (!this.#lanes.has(base.id)) previous.after(lane.element);
      this.#lanes.set(base.id, lane);
      previous = lane.element;
    }
    for (const end of this.#ends) end.hidden = bases.length === LANE_KEYS.base.length;
    for (const glide of glides) glide();
  }

  /** @param {number[]} score */
  #drawScore(score) {
    const seats = [this.#near, 1 - this.#near];
    const scores = seats.map((seat) => `${this.#table.name(seat)} ${score[seat]}`).join(", ");
    const label = t("Score: {scores}", { scores });
    if (label === this.#score.ariaLabel) return;
    this.#score.ariaLabel = label;
    const halves = seats.map((seat) =>
      html(
        "span",
        { class: `brawl-seat-${seat}`, style: { "flex-grow": score[seat] + 1 } },
        html("small", { class: "clip" }, seat === this.#seat ? t("You") : this.#table.name(seat)),
        html("b", {}, score[seat]),
      ),
    );
    fill(this.#score, halves);
  }

  /** @param {GameEvent} event */
  #show(event) {
    if (event.type === "chose" || event.type === "dealt") return;
    const { deck, hand, discard } = this.#corners[event.seat];
    /** @param {Element} from @param {Element} to */
    const fly = (from, to) =>
      glideFrom(from, GLIDE_MS)(to.querySelector(".brawl-card:last-of-type"));
    if (event.type === "drew") fly(deck, hand);
    if (event.type === "took") fly(discard, hand);
    if (event.type === "discarded") fly(hand, discard);
    if (event.type !== "played") return;
    const lane = this.#lanes.get(event.base);
    if (lane && event.side !== null) fly(hand, lane.side(event.side));
    else if (lane) pop(lane.piles.base);
  }
}

/** Short, since a second line on a phone would move the board under the thumb. @param {Snapshot} snapshot */
function advice({ view, seat, legal }) {
  if (seat === null) return view.phase === "fighting" ? t("The fight is on.") : null;
  if (!legal.length) return null;
  const { hand, deck_size } = view.fighters[seat];
  if (!hand) return deck_size ? t("Draw from your deck.") : t("Take back your discard.");
  if (legal.length === 1) return t("No fit: draw the next.");
  const leads = view.bases.some((base) => !base.frozen && base.leader === seat);
  if (hand === "freeze")
    return leads ? t("Freeze a base you lead.") : t("Freeze a base. You lead none.");
  return hand === "base" ? t("Add it at either end.") : t("Play it, or draw again.");
}
