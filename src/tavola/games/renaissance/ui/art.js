// Signs, emblems, marbles and portraits. Each has a shape of its own as well as a colour.

import { html, picture, svg } from "/web/dom.js";
import { entries, signOf } from "./box.js";

/** @import { Bag, Sign } from "./box.js" */
/** @import { Colour, Leader, Marble } from "./types.d.ts" */
/** @typedef {[outline: string, fill: string, stroke?: string][]} Drawing */

const DISC = "M12 1.5a10.5 10.5 0 1 0 0 21 10.5 10.5 0 0 0 0-21z";

/** @type {Record<Sign, Drawing>} */
const SIGNS = {
  gold: [
    [DISC, "#f2c23c", "#8a5f06"],
    ["M12 5.5l2 4.5 4.5 2-4.5 2-2 4.5-2-4.5L5.5 12l4.5-2z", "#b07c0d"],
  ],
  servant: [
    [
      "M12 1.5a4.2 4.2 0 0 0-2.9 7.2C5 9.7 2 11 2 13.3c0 1.7 2.6 1.3 5 1.2L4 22.5h5.8L12 18l2.2 4.5H20l-3-8c2.4.1 5 .5 5-1.2 0-2.3-3-3.6-7.1-4.6A4.2 4.2 0 0 0 12 1.5z",
      "#9a5fd0",
      "#4d2478",
    ],
  ],
  shield: [
    ["M12 1.5l9 3V12c0 5-4 8.5-9 10.5C7 20.5 3 17 3 12V4.5z", "#45a0e0", "#14497a"],
    ["M12 4v16C8 18 5.4 15.5 5.4 12V6.2z", "#bfe2fa"],
  ],
  stone: [
    ["M12 2l10 4.5v11L12 22 2 17.5v-11z", "#8f9499", "#3f4347"],
    ["M12 2.7l8.5 3.8L12 10.5l-8.5-4z", "#d5d8db"],
    ["M12 10.5l9.4-3.7v10.3L12 21.3z", "#6e7378"],
  ],
  faith: [["M9.3 1.5h5.4v5.5H20.5v5.4h-5.8v10.1H9.3V12.4H3.5V7h5.8z", "#d8392f", "#7c150f"]],
  any: [
    [DISC, "#fffdf7", "#5b4a38"],
    [
      "M7.8 9.3c0-5.3 8.6-5.3 8.6-.3 0 3-3.2 2.9-3.2 5.3h-2.4c0-3.6 3.1-3.5 3.1-5.2 0-2.1-3.7-2.1-3.7.2zM10.7 16h2.6v2.6h-2.6z",
      "#3d2f22",
    ],
  ],
};

/** @type {Record<Colour, string>} */
const EMBLEMS = {
  green: "M12 1l6 8h-3l6 9h-7.5v5h-3v-5H3l6-9H6z",
  blue: "M16 2a10.5 10.5 0 1 0 6 15A9 9 0 0 1 16 2z",
  yellow: "M12 1l3 7.5 8 .6-6.1 5.2 1.9 7.9L12 18l-6.8 4.2 1.9-7.9L1 9.1l8-.6z",
  purple: "M2 5l6 6 4-8 4 8 6-6-2.5 15h-15z",
};

/** @type {Record<Marble, string>} */
const GLASS = {
  blue: "#2f8fdc",
  grey: "#7d8287",
  yellow: "#f2bb1d",
  purple: "#8a49c4",
  red: "#dc3327",
  white: "#f6f3ec",
};

/** A leader wears the colour of the resource. */
export const ROBES = { gold: "#946a08", servant: "#5f3190", shield: "#1c568e", stone: "#4c5156" };

/** A workshop, a palace and a cathedral, for the three levels. */
const SKYLINES = [
  "M0 40V30h10v-8l10-7 10 7v6h8V18l12-8 12 8v10h10v-6l9-6 9 6v8h10v10z",
  "M0 40V28h14V16h5v3h5v-3h5v3h5v-3h9V4h3v2h4V4h3v12h9v3h5v-3h5v3h5v-3h5v12h18v12z",
  "M0 40V29h10V8l5-5 5 5v20h12v-6h4C36 12 44 7 48 6V2l2-2 2 2v4c4 1 12 6 12 16h4v6h12v-6l7-5 7 5v7h6v11z",
];

/** @type {Record<Leader["ability"], string>} */
const HATS = {
  discount: "M11 15c-4-7 6-11 12-10s11 6 6 10c-5-2-13-2-18 0z",
  depot: "M12 15l1-11h14l1 11c-5-2-11-2-16 0z",
  white: "M11 28C7 12 13 6 20 6s13 6 9 22c-1-8-3-13-9-14-6 1-8 6-9 14z",
  produce: "M7 15c3-3 5-9 13-9 3 0 5 1 7 3l8-7-5 10 3 3c-8-2-18-2-26 0z",
};

/** @param {string} kind @param {string} viewBox @param {Drawing} drawing */
const draw = (kind, viewBox, drawing) =>
  picture(kind, viewBox, ...drawing.map(([d, fill, stroke]) => svg("path", { d, fill, stroke })));

/** @param {Sign} kind */
export const sign = (kind) => draw("mr-sign", "0 0 24 24", SIGNS[kind]);

/** @param {Colour} colour */
export const emblem = (colour) =>
  draw("mr-emblem", "0 0 24 24", [[EMBLEMS[colour], "currentColor"]]);

/** @param {number} level */
export const skyline = (level) =>
  draw("mr-skyline", "0 0 100 40", [[SKYLINES[level - 1], "currentColor"]]);

/** @param {Leader["ability"]} ability */
export const portrait = (ability) =>
  draw("mr-portrait", "0 0 40 40", [
    ["M3 40c1-8 7-10 13-11h8c6 1 12 3 13 11z", "currentColor"],
    ["M15 28h10l-5 8z", "#fffaf0"],
    ["M20 10c-5 0-7 4-7 9s3 11 7 11 7-6 7-11-2-9-7-9z", "#e9bf98"],
    [HATS[ability], "currentColor"],
  ]);

/**
 * Signs with their numbers. Screen readers get the words of whatever holds them.
 * @param {Bag} bag
 * @param {Bag} [lacking] Kinds to mark as short.
 */
export function amounts(bag, lacking = {}) {
  return entries(bag).map(([kind, count]) =>
    html("span", { class: "mr-amount", "data-short": kind in lacking }, count, sign(kind)),
  );
}

/**
 * @param {Bag} input
 * @param {Bag} output
 */
export function power(input, output) {
  /** @param {Bag} bag */
  const side = (bag) =>
    entries(bag).map(([kind, count]) => (count > 1 ? amounts({ [kind]: count })[0] : sign(kind)));
  return html(
    "span",
    { class: "mr-power" },
    html("span", {}, side(input), html("span", { class: "mr-yields" })),
    html("span", {}, side(output)),
  );
}

/**
 * @param {Marble} colour
 * @param {Sign} [gives] What a leader makes of a white one.
 */
export function marble(colour, gives = signOf(colour)) {
  const style = { "--glass": GLASS[colour] };
  return html("span", { class: "mr-marble", style }, gives && sign(gives));
}

/**
 * A card's colour, as a small flag.
 * @param {Colour} colour
 * @param {string} [text]
 */
export function flag(colour, text) {
  return html("span", { class: "mr-flag", "data-colour": colour }, emblem(colour), text);
}

/** @param {number} count */
export const points = (count) => html("span", { class: "mr-points" }, count);
