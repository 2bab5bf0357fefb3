// One base with its two sides. Its three buttons outlive redraws, so no click or focus is lost.

import { fill, html, spoken } from "/web/dom.js";
import { t, tn } from "/web/words.js";
import { badge, cardFace, cardName } from "./cards.js";
import { LANE_KEYS } from "./keys.js";
import { portrait } from "./portraits.js";

/** @import { CardPlay } from "./controls.js" */
/** @import { Base, Table, View } from "./types.d.ts" */
/** @import { Pile } from "./keys.js" */
/** @typedef {(move: CardPlay, attributes: Record<string, string | number>) => HTMLElement} MakeTarget */

const PLACES = [t("Left base"), t("Middle base"), t("Right base")];
const MODIFIERS_SHOWN = 4;

export class Lane {
  #drawn = "";
  #near;

  /** @param {Base} base @param {number} near The seat at the bottom. @param {MakeTarget} target */
  constructor({ id, owner }, near, target) {
    this.#near = near;
    /** @param {number} side @param {Pile} pile */
    const side = (side, pile) =>
      target(
        { type: "play_on_side", base: id, side },
        { class: `brawl-side brawl-${pile} brawl-seat-${side}`, "data-piece": 3 * id + 3 + side },
      );
    this.piles = {
      far: side(1 - near, "far"),
      base: target(
        { type: "play_on_base", base: id },
        { class: `brawl-base brawl-seat-${owner}`, "data-piece": 3 * id + 5 },
      ),
      near: side(near, "near"),
    };
    this.element = html("div", { class: "brawl-lane" }, Object.values(this.piles));
  }

  /** @param {number} side */
  side(side) {
    return side === this.#near ? this.piles.near : this.piles.far;
  }

  /** @param {Base} base @param {number} column @param {View} view @param {Table} table */
  update(base, column, view, table) {
    const names = [table.name(0), table.name(1)];
    const drawn = JSON.stringify([base, column, names]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    this.element.classList.toggle("brawl-frozen", base.frozen);
    for (const pile of /** @type {Pile[]} */ (Object.keys(this.piles))) {
      this.piles[pile].dataset.shortcut = LANE_KEYS[pile][column];
    }
    for (const [seat, name] of names.entries())
      this.#drawSide(base, seat, t("{place}, {name}'s side", { place: PLACES[column], name }));

    const inForce = base.modifiers.slice(base.modifiers.lastIndexOf("press") + 1);
    const shown = inForce.filter((card) => card !== "hold" || base.held);
    fill(
      this.piles.base,
      portrait(view.fighters[base.owner].character),
      html(
        "span",
        { class: "brawl-worth", "aria-hidden": "true" },
        base.worth,
        html("small", {}, tn("pt", "pts", base.worth)),
      ),
      html("span", { class: "brawl-modifiers" }, shown.slice(-MODIFIERS_SHOWN).map(badge)),
    );
    const owned = t("owned by {name}, worth {worth}", { ...base, name: names[base.owner] });
    const facts = [owned, ...shown.map(cardName)].join(", ");
    this.piles.base.append(spoken(`${PLACES[column]}: ${facts}`));
    this.piles.base.title = facts;
  }

  /** @param {Base} base @param {number} seat @param {string} label */
  #drawSide(base, seat, label) {
    const cards = base.sides[seat];
    const leads = base.leader === seat;
    const faces = cards.map(cardFace);
    for (const [index, face] of faces.entries()) face.style.setProperty("--index", String(index));
    const button = this.side(seat);
    fill(
      button,
      html(
        "span",
        { class: "brawl-stack", style: { "--gaps": Math.max(1, cards.length - 1) } },
        faces,
      ),
      html("span", { class: "brawl-hits", "aria-hidden": "true" }, leads && "★ ", base.hits[seat]),
    );
    button.classList.toggle("brawl-leads", leads);
    const top = cards.at(-1);
    const hits = tn("{count} hit", "{count} hits", base.hits[seat]);
    const facts = [hits, top && t("{card} on top", { card: cardName(top) }), leads && t("ahead")];
    button.append(spoken(`${label}: ${facts.filter(Boolean).join(", ")}`));
  }
}
