// The screen before the deal: the choice of characters, then the countdown.

import { fill, html, spoken } from "/web/dom.js";
import { pop } from "/web/motion.js";
import { t } from "/web/words.js";
import { badge, cardName } from "./cards.js";
import { keyMap } from "./keys.js";
import { characterName, fighterLabel, portrait } from "./portraits.js";

/** @import { Character, Snapshot, Table } from "./types.d.ts" */
/** @typedef {Partial<Record<string, number>>} Deck How many of each card. */

const COLORS = ["red", "green", "blue"];
const TRICKS = ["hit2", "block", "base", "clear", "press", "hold", "null", "reverse", "double"];

/** @param {Deck} deck */
function contents(deck) {
  /** @param {string} kind @param {string} color */
  const count = (kind, color) => deck[`${color}_${kind}`] ?? 0;
  const hits = COLORS.map((color) =>
    html("span", {}, badge(color), count("hit", color), spoken(` ${cardName(`${color}_hit`)},`)),
  );
  const tricks = TRICKS.flatMap((kind) => {
    const total = deck[kind] ?? COLORS.reduce((sum, color) => sum + count(kind, color), 0);
    return total ? [`${total}\u00a0${cardName(kind)}`] : [];
  });
  return [
    html("span", { class: "brawl-colors" }, hits),
    html("span", { class: "brawl-tricks" }, tricks.join(", ")),
  ];
}

export class Choosing {
  #versus = html("div", { class: "brawl-versus" });
  #count = html("span", { class: "brawl-count", role: "timer" });
  #roster = html("div", { class: "brawl-roster", role: "group", "aria-label": t("Characters") });
  #ticker = 0;
  #table;
  #change;

  /** @param {Table} table @param {number | null} seat */
  constructor(table, seat) {
    this.#table = table;
    const onclick = () => table.act({ type: "reconsider" });
    this.#change = html("button", { class: "button", onclick }, t("Change character"));
    this.element = html(
      "div",
      { class: "brawl-choosing" },
      [this.#versus, this.#roster, this.#change],
      seat !== null && keyMap(),
    );
  }

  destroy() {
    clearInterval(this.#ticker);
  }

  /** @param {Snapshot} snapshot */
  update({ view, seat, legal, timers, clocks_stand }) {
    const counting = view.phase === "countdown";
    const chosen = seat === null ? null : view.fighters[seat].character;
    const [near, far] = (seat === 1 ? [1, 0] : [0, 1]).map((side) => {
      const label = fighterLabel(this.#table.name(side), view.fighters[side].character);
      return html("div", { class: `brawl-label brawl-seat-${side}` }, label);
    });
    fill(this.#versus, near, this.#count, far);
    this.element.classList.toggle("brawl-counting", counting);
    this.#countDown(timers.deal, !clocks_stand);
    this.#change.hidden = !legal.some((move) => move.type === "reconsider");

    this.#roster.hidden = counting;
    if (view.roster && !this.#roster.firstChild) {
      const roster = /** @type {[Character, Deck][]} */ (Object.entries(view.roster));
      const tiles = roster.map(([name, deck]) => this.#tile(name, deck));
      fill(this.#roster, tiles, this.#tile(null, null));
    }
    for (const tile of this.#roster.querySelectorAll("button")) {
      tile.disabled = !legal.length;
      tile.ariaPressed = String(tile.value === chosen);
    }
    if (counting) this.#table.prompt(t("Get ready!"));
    else this.#table.prompt(legal.length && !chosen ? t("Choose your character.") : null);
  }

  /** @param {Character | null} character @param {Deck | null} deck */
  #tile(character, deck) {
    return html(
      "button",
      { value: character, onclick: () => this.#table.act({ type: "choose", character }) },
      portrait(character),
      html("b", {}, character ? characterName(character) : t("Surprise me")),
      deck ? contents(deck) : html("span", { class: "brawl-tricks" }, t("Any of the fifteen")),
    );
  }

  /** @param {number | undefined} seconds @param {boolean} running */
  #countDown(seconds, running) {
    clearInterval(this.#ticker);
    if (seconds === undefined) return fill(this.#count, t("VS"));
    const end = performance.now() + 1000 * seconds;
    const tick = () => {
      const left = String(Math.max(1, Math.ceil((end - performance.now()) / 1000)));
      if (left === this.#count.textContent) return;
      fill(this.#count, left);
      pop(this.#count);
    };
    tick();
    if (running) this.#ticker = setInterval(tick, 50);
  }
}
