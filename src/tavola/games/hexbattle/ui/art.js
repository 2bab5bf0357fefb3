// The pictures, each drawn round the centre of a hex of radius 50. A paint is a CSS variable.

import { picture, svg } from "/web/dom.js";
import { seatColor, seatShape } from "/web/pieces.js";
import { corners } from "./hexes.js";
import { roleOf } from "./words.js";

/** @import { Attributes } from "/web/dom.js" */
/** @import { Unit } from "./types.d.ts" */
/** @typedef {[paint: string, path: string][]} Drawing */

/** @type {Drawing} */
const BODY = [
  ["leather", "M-13 14h10v14h-13q-1-5 3-6zM3 14h10v8q5 1 4 6h-14z"],
  ["team", "M-13-9h26q6 12 6 27q-19 6-38 0q0-15 6-27z"],
  ["leather", "M-17 6q17 4 34 0l1 6q-18 4-36 0z"],
];
/** @type {Drawing} */
const FACE = [
  ["skin", "M-14-22a14 15 0 1 0 28 0a14 13 0 1 0-28 0z"],
  ["stroke", "M-5-19v3M6-19v3"],
];

/** @type {Record<ReturnType<typeof roleOf>, Drawing>} */
const FIGURES = {
  soldier: [
    ...BODY,
    ...FACE,
    ["team", "M-15-25q0-18 15-19q15 1 15 19z"],
    ["steel", "M-21-22q21-14 42 0q-21-3-42 0z"],
    ["steel", "M23-3v-28l4.5-8l4.5 8v28z"],
    ["gold", "M18-5h19v6h-19z"],
    ["skin", "M22 6a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0z"],
  ],
  raider: [
    ...BODY,
    ...FACE,
    ["beard", "M-14-15q14 5 28 0q-1 14-14 19q-13-5-14-19z"],
    ["bone", "M-13-26q-15-2-12-20q4 10 15 10zM13-26q15-2 12-20q-4 10-15 10z"],
    ["team", "M-15-24q0-16 15-16t15 16z"],
    ["leather", "M21 22l3-47h6l-3 47z"],
    ["steel", "M26-20q7 0 11-7q11 14-1 29q-3-8-11-9z"],
    ["skin", "M19 7a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0z"],
  ],
  guard: [
    ...BODY,
    ["team", "M-2-36q-2-14 12-12q10 2 10 13q-7-7-14 0z"],
    ["steel", "M-14-32q14-10 28 0v22q-14 7-28 0z"],
    ["stroke", "M-8-23h17M1-23v10"],
    ["steel", "M3-12q16-6 32 0v16q-1 15-16 22q-15-7-16-22z"],
    ["team plain", "M8-8q11-4 22 0v12q-1 11-11 16q-10-5-11-16z"],
    ["gold plain", "M19-4l6 8l-6 9l-6-9z"],
  ],
  rider: [
    ["bone", "M-2-38q-25 2-25 28l5-2q-7 13-4 26l12-2z"],
    [
      "team",
      "M-19 22q-3-40 14-56l2-12l9 10q9 2 14 11l13 15q3 9-6 11q-5 0-9-5q-6 0-11-4q-2 10 11 30z",
    ],
    ["bridle", "M24-18l-7 12q-14 12-33 9"],
    ["stroke", "M10-25v3"],
    ["steel", "M-22 19h43q3 4 1 9h-45q-2-5 1-9z"],
  ],
};

/** @type {Drawing[]} */
const ROCKS = [
  [
    ["rock", "M-33 18l5-26l17-22l20 3l14 22l3 23l-26 9z"],
    ["rock-lit", "M-28-8l17-22l20 3l-7 20l-17 8z"],
    ["rock-dark", "M9-27l14 22l3 23l-26 9l2-34z"],
    ["rock", "M12 26l4-15l12-4l9 10l-3 11l-11 3z"],
    ["rock-lit", "M16 11l12-4l3 8l-11 4z"],
  ],
  [
    ["rock", "M-16 16l7-34l16-17l17 17l10 34l-24 8z"],
    ["rock-lit", "M-9-18l16-17l2 26l-21 8z"],
    ["rock-dark", "M7-35l17 17l10 34l-24 8z"],
    ["rock", "M-36 20l4-19l14-8l14 10l3 21l-19 6z"],
    ["rock-lit", "M-32 1l14-8l14 10l-14 7z"],
    ["rock-dark", "M-4 3l3 21l-19 6l2-20z"],
  ],
];

/** @type {Drawing[]} */
const PLANTS = [
  [["tuft", "M-20-8l-3-8M-16-8v-11M-12-8l4-8"]],
  [["tuft", "M12 22l-3-7M16 22v-10M20 22l4-7M-14-16l-2-6M-10-16l2-7"]],
  [
    ["tuft", "M-14 22v-7M-22 14v-6"],
    ["petal", "M-14 13h.1M-22 6h.1M18-16h.1"],
  ],
];

const ICONS = {
  health: "M8 14.5 2 8.4a3.9 3.9 0 0 1 6-5 3.9 3.9 0 0 1 6 5z",
  damage: "M15 1v3.5l-7 7 1.8 1.8-1.3 1.2-2.7-2.6-3 3.1L1 13.2l3.1-3L1.5 7.5l1.2-1.3L4.5 8l7-7z",
  speed: "M1 2h4l5 6-5 6H1l5-6zM8 2h3l5 6-5 6H8l5-6z",
};

/** @param {string} paint */
const painted = (paint) => ({ class: paint, fill: `var(--${paint.split(" ")[0]}, none)` });

/** @param {Drawing} drawing */
const draw = (drawing) => drawing.map(([paint, d]) => svg("path", { ...painted(paint), d }));

/** @param {number} radius @param {Attributes} [more] */
export const hexagon = (radius, more) => svg("polygon", { ...more, points: corners(radius) });

/** @param {Unit} unit */
export const figure = (unit) =>
  svg(
    "g",
    { class: "figure", style: { "--team": seatColor(unit.seat) } },
    draw(FIGURES[roleOf(unit)]),
  );

/** @param {Unit} unit */
export const portrait = (unit) => picture("portrait", "-40 -52 86 86", figure(unit));

/** The third seat's triangle needs more room for a number. @param {number} seat */
export function shape(seat) {
  const transform = seat === 2 ? "scale(1.4) translate(-16 -19)" : "scale(1.2) translate(-16 -16)";
  return svg("path", { class: "shape", fill: seatColor(seat), d: seatShape(seat), transform });
}

/** @param {keyof typeof ICONS} name @param {string} label */
export const icon = (name, label) =>
  svg(
    "svg",
    { class: `icon ${name}`, viewBox: "0 0 16 16", role: "img", "aria-label": label },
    svg("path", { d: ICONS[name] }),
  );

/** One hex of the field. `variety` is any whole number. @param {boolean} wall @param {number} variety */
export function tile(wall, variety) {
  if (wall) return [hexagon(49, painted("scree")), ...draw(ROCKS[variety % ROCKS.length])];
  return [hexagon(49, painted(`grass-${variety % 3}`)), ...draw(PLANTS[variety % 7] ?? [])];
}

export const crosshair = () =>
  svg("path", { class: "crosshair", d: "M0-53v14M0 53v-14M-48 0h14M48 0h-14" });

export const burst = () =>
  svg("path", {
    class: "burst",
    d: "M0-42l9 25l24-14l-12 25l24 10l-27 5l8 27l-23-18l-16 22l-2-28l-28-1l23-15l-15-23l26 10z",
  });
