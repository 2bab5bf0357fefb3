// The board: what is selected and pointed at, and what the player's input does.

import { fill, html } from "/web/dom.js";
import { t } from "/web/words.js";
import { play, showTrail } from "./effects.js";
import { Field } from "./field.js";
import { endOf, nameOf, same, unitAt, walks } from "./hexes.js";
import { Lens } from "./lens.js";
import { actionsOf, ordersFor } from "./orders.js";
import { Panel } from "./panel.js";
import { forecast, orderInWords, statsOf, titleOf } from "./words.js";

/** @import { Point } from "./hexes.js" */
/** @import { Order } from "./orders.js" */
/** @import { Action, GameEvent, Snapshot, Table, Unit } from "./types.d.ts" */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Battle {
  /** @type {number | null} */ selectedId = null;
  /** @type {Point | null} The hex under the pointer, or with the focus. */ cursor = null;
  /** @type {Point | null} The cursor's last empty hex: an attack comes from there. */
  approach = null;
  /** @type {Map<string, Order>} */ orders = new Map();
  /** @type {Action[]} What is left to send of an order. */ pending = [];
  /** @type {GameEvent[]} */ latestTurn = [];
  sending = false;
  /** A finger cannot hover, so its first tap on an enemy shows the odds and its second attacks. */
  needsSecondTap = false;
  byMouse = true;
  /** The attack whose odds the last tap showed. */
  oddsShown = "";

  /** @param {HTMLElement} root @param {Table} table @param {Snapshot} snapshot */
  constructor(root, table, snapshot) {
    this.table = table;
    this.snapshot = snapshot;
    this.field = new Field(snapshot.view.terrain);
    this.lens = new Lens(this.field);
    const endTurn = () => this.#endTurn();
    const choose = (/** @type {number} */ id) =>
      this.#goToUnit(this.snapshot.view.units.find((unit) => unit.id === id));
    this.panel = new Panel(table, { endTurn, choose }, this.lens.button);
    const onkeydown = (/** @type {KeyboardEvent} */ event) => this.#key(event);
    const layout = html("div", { class: "layout" }, this.lens.element, this.panel.element);
    fill(root, html("div", { class: "hexbattle", onkeydown }, layout));
    this.#listen();
  }

  get selected() {
    return this.snapshot.view.units.find((unit) => unit.id === this.selectedId);
  }

  /** The units that the player can choose from now. */
  get ready() {
    const { view, seat, legal } = this.snapshot;
    const choosing = legal.length > 0 && view.moved === null;
    return choosing ? view.units.filter((unit) => unit.seat === seat) : [];
  }

  /** @param {Snapshot} snapshot */
  async update(snapshot) {
    const { view, legal, events, seq } = snapshot;
    const before = this.snapshot;
    this.snapshot = snapshot;
    if (seq !== before.seq) {
      const sameTurn = seq === before.seq + 1 && before.view.moved !== null;
      this.latestTurn = sameTurn ? [...this.latestTurn, ...events] : events;
    }
    if (!legal.length) this.pending = [];
    if (!legal.length || view.moved !== null) this.selectedId = legal.length ? view.moved : null;
    else if (this.ready.length === 1) this.selectedId = this.ready[0].id;
    this.field.showUnits(view.units);
    showTrail(this.field, this.latestTurn);
    this.panel.showArmy(snapshot);
    this.#draw();
    await Promise.all(events.map((event) => play(this.field, event)));
    if (this.snapshot !== snapshot) return;
    if (view.moved !== null) this.#send();
    this.#follow();
  }

  #listen() {
    const { field } = this;
    const { element } = field;
    element.addEventListener("pointerover", (event) => {
      if (event.pointerType !== "touch") this.#look(field.pointOf(event));
    });
    element.addEventListener("pointerleave", (event) => {
      if (event.pointerType !== "touch") this.#look(null);
    });
    element.addEventListener("pointerdown", (event) => {
      this.byMouse = event.pointerType === "mouse";
    });
    // Chromium makes an SVG element that listens for focus a stop for the Tab key.
    this.lens.element.addEventListener("focusin", (event) => {
      const point = field.pointOf(event);
      if (point) field.setTabStop(point);
      this.#look(point);
    });
    element.addEventListener("click", (event) => this.#click(event));
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const hit = this.field.pointOf(event);
    if (!hit) return;
    const idle = !this.selected && !unitAt(this.snapshot.view, hit);
    const point = (idle && this.lens.meant(hit, this.ready)) || hit;
    const target = this.orders.get(nameOf(point))?.target;
    const attack = target ? `${this.snapshot.seq} ${this.selectedId} ${target.id}` : "";
    this.needsSecondTap = !this.byMouse && attack !== "" && attack !== this.oddsShown;
    this.oddsShown = attack;
    this.#look(point);
    if (this.needsSecondTap) this.#draw();
    else this.#press(point);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const here = this.field.pointOf(event);
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (here && key in ARROWS) {
      const [x, y] = [here.x + ARROWS[key][0], here.y + ARROWS[key][1]];
      if (this.snapshot.view.terrain[y]?.[x]) this.field.cell({ x, y }).focus();
    } else if (here && (key === "Enter" || key === " ")) this.#press(here);
    else if (key === "n") this.#goToUnit(after(this.ready, this.selected));
    else if (key === "t") this.#goToTarget(here);
    else if (key === "e") this.#endTurn();
    else if (key === "Escape") this.#select(null);
    else return;
    event.preventDefault();
  }

  /** @param {Unit | undefined} unit */
  #goToUnit(unit) {
    if (!unit) return;
    if (this.ready.includes(unit)) this.#select(unit.id);
    this.field.cell(unit).focus();
  }

  /** @param {Point | null} here */
  #goToTarget(here) {
    const targets = [...this.orders.values()].flatMap((order) => order.target ?? []);
    const target = after(targets, unitAt(this.snapshot.view, here));
    if (target) this.field.cell(target).focus();
  }

  #follow() {
    const { lens, selected, snapshot } = this;
    const { units, turn } = snapshot.view;
    const own = units.find((unit) => unit.seat === (snapshot.seat ?? turn));
    lens.interest = selected ?? own ?? lens.interest;
    lens.follow(selected);
  }

  /** @param {Point | null} point */
  #look(point) {
    if (point === this.cursor) return;
    this.cursor = point;
    if (!unitAt(this.snapshot.view, point)) this.approach = point;
    this.#draw();
  }

  /** @param {Point} point */
  #press(point) {
    if (this.sending || this.pending.length) return;
    const { selected } = this;
    const order = this.orders.get(nameOf(point));
    if (selected && order) {
      this.pending = actionsOf(this.snapshot, selected, order);
      this.#send();
      return;
    }
    const unit = this.ready.find((unit) => same(unit, point));
    const onlyChoice = unit && this.ready.length === 1;
    if (onlyChoice || unit !== selected) this.#select(unit?.id ?? null);
    else this.#select(null);
  }

  /** @param {number | null} id */
  #select(id) {
    if (!this.ready.length) return;
    this.selectedId = id;
    this.approach = null;
    this.#draw();
    this.#follow();
  }

  #endTurn() {
    if (this.sending || !this.snapshot.legal.length) return;
    this.pending = [{ type: "end_turn" }];
    this.#send();
  }

  async #send() {
    const action = this.pending.shift();
    if (!action) return;
    this.sending = true;
    const accepted = await this.table.act(action);
    this.sending = false;
    if (accepted) return;
    this.pending = [];
    this.#draw();
  }

  #draw() {
    const { snapshot, selected, cursor, field } = this;
    const { view } = snapshot;
    const choosing = selected && !this.pending.length;
    this.orders = choosing ? ordersFor(snapshot, selected, this.approach) : new Map();
    const aimed = cursor ? this.orders.get(nameOf(cursor)) : undefined;
    const looked = unitAt(view, cursor);
    const inspecting = looked && looked !== selected && !aimed && !snapshot.result;
    field.showMarks({
      ready: this.ready.filter((unit) => unit !== selected),
      selected,
      orders: [...this.orders.values()],
      range: inspecting ? [...walks(view, looked).values()].slice(1).map(endOf) : [],
      aimed,
    });
    const odds = selected && aimed?.target ? forecast(selected, aimed.target) : "";
    this.panel.showUnit(selected, looked ?? selected, odds);
    for (const point of field.points) this.#describeHex(point);
    this.table.prompt(this.#prompt(aimed));
    const held = selected ? field.number(selected) : null;
    this.table.point({ held, arrow: aimed ? held : null });
  }

  /** @param {Point} point */
  #describeHex(point) {
    const { snapshot, selected } = this;
    const unit = unitAt(snapshot.view, point);
    const order = this.orders.get(nameOf(point));
    const land = snapshot.view.terrain[point.y][point.x] === "#" ? t("rocks") : t("empty");
    const what = unit ? `${titleOf(unit, this.table)}, ${statsOf(unit)}` : land;
    const doing = selected && order ? `. ${orderInWords(selected, order)}` : "";
    const cell = this.field.cell(point);
    cell.setAttribute("aria-label", `${nameOf(point)}, ${what}${doing}`);
    cell.setAttribute("aria-selected", String(unit !== undefined && unit === selected));
    if (order) cell.dataset.does = order.target ? "attack" : "move";
    else if (unit && this.ready.includes(unit)) cell.dataset.does = "select";
    else delete cell.dataset.does;
  }

  /** @param {Order | undefined} aimed */
  #prompt(aimed) {
    if (!this.snapshot.legal.length || this.pending.length) return null;
    if (!this.selected) return t("Your turn: choose a unit.");
    if (aimed?.target && this.needsSecondTap)
      return t("{odds}. Tap again.", { odds: forecast(this.selected, aimed.target) });
    const canAttack = [...this.orders.values()].some((order) => order.target);
    if (this.snapshot.view.moved !== null) {
      return canAttack ? t("Attack, or end your turn.") : t("No enemy is near. End your turn.");
    }
    const canMove = [...this.orders.values()].some((order) => !order.target);
    if (!canAttack) return canMove ? t("Move to a dotted hex.") : t("This unit cannot move.");
    if (canMove) return t("Move to a dotted hex, or attack a marked enemy.");
    return t("This unit cannot move. Attack a marked enemy.");
  }
}

/** The next of a list, going round. @param {Unit[]} units @param {Unit | undefined} current */
const after = (units, current) =>
  units[((current ? units.indexOf(current) : -1) + 1) % units.length];
