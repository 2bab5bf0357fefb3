// The field as a picture, in layers: land, marks, units, effects, and the hexes that take input.

import { fill, svg } from "/web/dom.js";
import { t } from "/web/words.js";
import { crosshair, figure, hexagon, shape, tile } from "./art.js";
import { at, centre, endOf, nameOf, RADIUS, through, WIDTH } from "./hexes.js";
import { damageOf } from "./words.js";

/** @import { Point } from "./hexes.js" */
/** @import { Order } from "./orders.js" */
/** @import { Unit } from "./types.d.ts" */

const MARGIN = 30;

/** @param {Point} point @param {string} kind @param {...(SVGElement | SVGElement[])} children */
export const placed = (point, kind, ...children) =>
  svg("g", { class: kind, style: { transform: at(point) } }, ...children);

/** @param {Unit} unit */
export const token = (unit) =>
  placed(
    unit,
    "unit",
    svg("ellipse", { class: "stand", cy: 25, rx: 31, ry: 12 }),
    svg("g", { class: "pose" }, figure(unit)),
    svg(
      "g",
      { class: "damage-tag", transform: "translate(15 33)" },
      svg("rect", { x: -24, y: -11, width: 47, height: 22, rx: 9 }),
      svg("text", { x: 2 }, damageOf(unit)),
    ),
    svg("g", { class: "health-tag" }, shape(unit.seat), svg("text", {}, unit.hp)),
  );

export class Field {
  /** @param {string[]} terrain */
  constructor(terrain) {
    this.columns = terrain[0].length;
    this.rows = terrain.length;
    const width = WIDTH * (this.columns + 0.5) + MARGIN * 1.4;
    const height = RADIUS * (1.5 * this.rows + 0.5) + MARGIN * 1.7;
    /** Its width in hexes, margins included. */
    this.span = width / WIDTH;
    this.shape = width / height;
    const rows = terrain.map((row, y) => [...row].map((_, x) => ({ x, y })));
    this.points = rows.flat();
    this.cells = this.points.map((point, number) => this.#cell(point, number));
    this.trail = svg("g", { class: "trail" });
    this.marks = svg("g");
    this.units = svg("g");
    this.aim = svg("g");
    this.effects = svg("g");
    /** @type {Map<number, SVGElement>} */
    this.tokens = new Map();
    const layers = [this.trail, this.marks, this.units, this.aim, this.effects];
    this.element = svg(
      "svg",
      {
        class: "field",
        viewBox: `${-MARGIN} ${-MARGIN} ${width} ${height}`,
        role: "grid",
        "aria-label": t("Battlefield"),
      },
      svg("g", { class: "picture", "aria-hidden": "true" }, this.#land(terrain), layers),
      rows.map((row) =>
        svg(
          "g",
          { role: "row" },
          row.map((point) => this.cell(point)),
        ),
      ),
    );
  }

  /** A hex's id among the game's pieces. @param {Point} point */
  number = ({ x, y }) => y * this.columns + x;

  /** @param {Point} point */
  cell(point) {
    return this.cells[this.number(point)];
  }

  /** The hex that an event happened on. @param {Event} event */
  pointOf(event) {
    return this.points[this.cells.indexOf(/** @type {SVGPolygonElement} */ (event.target))] ?? null;
  }

  /** Make this hex the field's one stop for the Tab key. @param {Point} point */
  setTabStop(point) {
    this.element.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
    this.cell(point).setAttribute("tabindex", "0");
  }

  /**
   * Each faces its nearest enemy. Upper rows are drawn last, so that no head hides a number.
   * @param {Unit[]} units
   */
  showUnits(units) {
    const ordered = units.toSorted((a, b) => b.y - a.y);
    this.tokens = new Map(ordered.map((unit) => [unit.id, token(unit)]));
    for (const unit of units) {
      this.tokens.get(unit.id)?.classList.toggle("facing-left", facesLeft(unit, units));
    }
    fill(this.units, [...this.tokens.values()]);
  }

  /**
   * @param {object} marks
   * @param {Unit[]} marks.ready units that can be chosen
   * @param {Unit} [marks.selected]
   * @param {Order[]} marks.orders the selected unit's
   * @param {Point[]} marks.range where a unit that is only being looked at could walk
   * @param {Order} [marks.aimed]
   */
  showMarks({ ready, selected, orders, range, aimed }) {
    const moves = orders.filter((order) => !order.target).map((order) => endOf(order.path));
    const targets = orders.flatMap((order) => order.target ?? []);
    fill(
      this.marks,
      moves.map((point) => placed(point, "reach", hexagon(45), svg("circle", { r: 7 }))),
      range.map((point) => placed(point, "range", hexagon(38))),
      ready.map((unit) => placed(unit, "ready", hexagon(44))),
      targets.map((unit) => placed(unit, "target", hexagon(45), crosshair())),
      selected && placed(selected, "selected", hexagon(46)),
      aimed && svg("polyline", { class: "route", points: through(aimed.path) }),
    );
    const walks = selected && aimed && aimed.path.length > 1;
    fill(this.aim, walks && placed(endOf(aimed.path), "ghost", figure(selected)));
  }

  /** @param {Point} point @param {number} number */
  #cell(point, number) {
    const role = { class: "cell", role: "gridcell", tabindex: number ? -1 : 0 };
    const names = { "data-piece": number, "data-hex": nameOf(point) };
    return hexagon(RADIUS, { ...role, ...names, style: { transform: at(point) } });
  }

  /** @param {string[]} terrain */
  #land(terrain) {
    const rim = this.points.filter(({ x, y }) => !(x % (this.columns - 1) && y % (this.rows - 1)));
    const slab = (/** @type {Point} */ point) => placed(point, "", hexagon(53));
    return [
      svg("g", { fill: "var(--cliff)", transform: "translate(0 13)" }, rim.map(slab)),
      svg("g", { fill: "var(--soil)" }, this.points.map(slab)),
      ...this.points.map((point) =>
        placed(point, "", tile(terrain[point.y][point.x] === "#", variety(point))),
      ),
      ...this.points.filter(({ y }) => !y).map((p) => label(centre(p).x, -17, nameOf(p)[0])),
      ...this.points
        .filter(({ x }) => !x)
        .map((p) => label(centre(p).x - 64, centre(p).y, p.y + 1)),
    ];
  }
}

/** @param {number} x @param {number} y @param {string | number} text */
const label = (x, y, text) => svg("text", { class: "coordinate", x, y }, text);

/** A number that looks random and is the same for a hex every time. @param {Point} point */
const variety = ({ x, y }) => Math.floor(Math.abs(Math.sin(x * 12.9 + y * 78.2 + 1)) * 43758);

/** @param {Unit} unit @param {Unit[]} units */
function facesLeft(unit, units) {
  const here = centre(unit);
  const enemies = units.filter((other) => other.seat !== unit.seat).map(centre);
  const distance = (/** @type {Point} */ { x, y }) => Math.hypot(x - here.x, y - here.y);
  const [nearest] = enemies.sort((a, b) => distance(a) - distance(b));
  return nearest !== undefined && nearest.x < here.x;
}
