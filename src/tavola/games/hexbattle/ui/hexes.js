// The field's geometry. The server says what is legal; the walks here only draw previews.

/** @import { Unit, View } from "./types.d.ts" */
/** @typedef {{x: number, y: number}} Point */

export const RADIUS = 50;
export const WIDTH = RADIUS * Math.sqrt(3);

/** @param {Point} point */
export const centre = ({ x, y }) => ({
  x: WIDTH * (x + (y % 2 ? 0.5 : 1)),
  y: RADIUS * (1 + 1.5 * y),
});

/** A hex as on a map: "C4". @param {Point} point */
export const nameOf = ({ x, y }) => `${String.fromCharCode(65 + x)}${y + 1}`;

/** A CSS transform to a hex's centre. @param {Point} point */
export function at(point) {
  const { x, y } = centre(point);
  return `translate(${x}px, ${y}px)`;
}

/** The `points` of a line through these hexes. @param {Point[]} path */
export const through = (path) =>
  path
    .map(centre)
    .map(({ x, y }) => `${x},${y}`)
    .join(" ");

/** The `points` of a hexagon round the origin. @param {number} radius */
export const corners = (radius) =>
  [0, 1, 2, 3, 4, 5]
    .map((corner) => (corner * Math.PI) / 3)
    .map((angle) => [Math.sin(angle), Math.cos(angle)].map((n) => (n * radius).toFixed(1)))
    .join(" ");

/** @param {Point} a @param {Point} b */
export const same = (a, b) => a.x === b.x && a.y === b.y;

/** @param {Point} point @returns {Point[]} */
function neighbours({ x, y }) {
  const west = y % 2 ? x - 1 : x;
  const slanted = [y - 1, y + 1].flatMap((row) => [west, west + 1].map((x) => ({ x, y: row })));
  return [{ x: x - 1, y }, { x: x + 1, y }, ...slanted];
}

/** @param {Point} a @param {Point} b */
export const touches = (a, b) => neighbours(a).some((point) => same(point, b));

/** @param {View} view @param {Point | null} point */
export const unitAt = (view, point) =>
  point ? view.units.find((unit) => same(unit, point)) : undefined;

/**
 * A shortest path to each hex within a unit's speed, its own too, by name and nearest first.
 * @param {View} view
 * @param {Unit} unit
 */
export function walks(view, unit) {
  /** @type {Map<string, Point[]>} */
  const paths = new Map([[nameOf(unit), [unit]]]);
  for (const path of paths.values()) {
    if (path.length > unit.speed) break;
    for (const next of neighbours(endOf(path))) {
      const empty = view.terrain[next.y]?.[next.x] === "." && !unitAt(view, next);
      if (empty && !paths.has(nameOf(next))) paths.set(nameOf(next), [...path, next]);
    }
  }
  return paths;
}

/** @param {Point[]} path */
export const endOf = (path) => path[path.length - 1];
