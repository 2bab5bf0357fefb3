// Beside the field: the unit that is being looked at, an army's roll, and the buttons.

import { fill, html } from "/web/dom.js";
import { t } from "/web/words.js";
import { icon, portrait } from "./art.js";
import { nameOf } from "./hexes.js";
import { damageOf, ROLES, roleOf } from "./words.js";

/** @import { Snapshot, Table, Unit } from "./types.d.ts" */

/** @param {Unit} unit @param {string} detail */
const heading = (unit, detail) =>
  html(
    "span",
    { class: "role clip" },
    html("b", {}, ROLES[roleOf(unit)]),
    " ",
    html("small", {}, detail),
  );

/** @param {Unit} unit */
const stats = (unit) =>
  html(
    "span",
    { class: "stats" },
    html("span", {}, icon("health", t("health")), unit.hp),
    html("span", {}, icon("damage", t("damage")), damageOf(unit)),
    html("span", {}, icon("speed", t("speed")), unit.speed),
  );

/** @param {Unit} unit */
const healthBar = (unit) =>
  html(
    "span",
    { class: "pips" },
    Array.from({ length: unit.max_hp }, (_, n) => html("i", { class: n < unit.hp && "full" })),
  );

export class Panel {
  /**
   * @param {Table} table
   * @param {{ endTurn(): void, choose(unit: number): void }} on
   * @param {HTMLElement} zoom The lens's button.
   */
  constructor(table, on, zoom) {
    this.table = table;
    this.on = on;
    this.end = html("button", { class: "button end-turn", onclick: on.endTurn }, t("End turn"));
    this.card = html("div", { class: "unit-card" });
    this.heading = html("p", { class: "roll-heading clip" });
    this.roll = html("div", { class: "roll" });
    const buttons = html("div", { class: "buttons" }, this.end, zoom);
    this.element = html("div", { class: "dock" }, this.card, buttons, this.heading, this.roll);
  }

  /** The viewer's army, or for someone with none the army on turn. @param {Snapshot} snapshot */
  showArmy({ view, seat, legal, result }) {
    const playing = view.units.some((unit) => unit.seat === seat);
    const army = view.units.filter((unit) => unit.seat === (playing ? seat : view.turn));
    const name = this.table.name(view.turn);
    this.heading.textContent = playing ? t("Your army") : t("{name}’s army", { name });
    this.end.hidden = !playing || result !== null;
    // A disabled button would lose the focus, and the field's keys with it.
    this.end.ariaDisabled = String(!legal.length);
    const entries = army.map((unit) => {
      const onclick = () => this.on.choose(unit.id);
      const attributes = { class: "entry", "data-key": `unit-${unit.id}`, onclick };
      return html("button", attributes, portrait(unit), heading(unit, nameOf(unit)), stats(unit));
    });
    fill(this.roll, entries);
  }

  /** @param {Unit | undefined} selected @param {Unit | undefined} shown @param {string} note */
  showUnit(selected, shown, note) {
    for (const entry of this.roll.children) {
      entry.ariaPressed = String(entry.matches(`[data-key="unit-${selected?.id}"]`));
    }
    this.card.classList.toggle("empty", !shown);
    if (!shown)
      return fill(this.card, t("Point at a unit, or tap it, to see its strength and reach."));
    fill(
      this.card,
      portrait(shown),
      heading(shown, this.table.name(shown.seat)),
      healthBar(shown),
      stats(shown),
      html("span", { class: "note" }, note),
    );
  }
}
