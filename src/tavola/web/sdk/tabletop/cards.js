// The faces of standard playing cards and of dice.

import { svg } from "../dom.js";
import { t, tc } from "../language.js";

/** @typedef {[suit: string, rank: number]} Card */

/** @type {Record<string, [sign: string, outline: string]>} Each outline is 20 across, around 0. */
const SUITS = {
  clubs: [
    "♣",
    "M0-10a4.7 4.7 0 0 1 3.6 7.7A4.7 4.7 0 1 1 1.1 3.9Q1.3 8 4 10H-4Q-1.3 8-1.1 3.9A4.7 4.7 0 1 1-3.6-2.3 4.7 4.7 0 0 1 0-10z",
  ],
  diamonds: ["♦", "M0-10.5Q3.4-4.6 8 0 3.4 4.6 0 10.5-3.4 4.6-8 0-3.4-4.6 0-10.5z"],
  hearts: [
    "♥",
    "M0 10C-2 6-9.5 1-9.5-4.2-9.5-10.4-1.5-11 0-5 1.5-11 9.5-10.4 9.5-4.2 9.5 1 2 6 0 10z",
  ],
  spades: [
    "♠",
    "M0-10.5C2-6.5 9-2.5 9 2.2 9 7 2.8 7.6 1 4.2Q1.3 8 4 10H-4Q-1.3 8-1 4.2C-2.8 7.6-9 7-9 2.2-9-2.5-2-6.5 0-10.5z",
  ],
};
const CROWNS = [
  "M-15 8v-5h30v5zM-15 1-17-10-8-5 0-12 8-5 17-10 15 1z",
  "M-15 8-19-8-9 0 0-14 9 0 19-8 15 8zM0-20a3 3 0 1 0 .01 0zM-20-14a2.5 2.5 0 1 0 .01 0zM20-14a2.5 2.5 0 1 0 .01 0z",
  "M-16 8-19-11-8-3 0-11 8-3 19-11 16 8zM-1.5-10v-4h-4v-3h4v-4h3v4h4v3h-4v4z",
];
/** For the ranks 2 to 10: the rows of the outer columns of pips, and those of the middle one. */
const PIPS = [
  [[], [-1, 1]],
  [[], [-1, 0, 1]],
  [[-1, 1], []],
  [[-1, 1], [0]],
  [[-1, 0, 1], []],
  [[-1, 0, 1], [-0.5]],
  [
    [-1, 0, 1],
    [-0.5, 0.5],
  ],
  [[-1, -0.333, 0.333, 1], [0]],
  [
    [-1, -0.333, 0.333, 1],
    [-0.667, 0.667],
  ],
];
/** The cells of a three by three square that each face of a die fills. */
const DOTS = ["4", "26", "246", "0268", "02468", "023568"];

/**
 * @param {any} value
 * @returns {value is Card}
 */
export const isCard = (value) =>
  value.length === 2 && Object.hasOwn(SUITS, value[0]) && typeof value[1] === "number";

/** @param {number} rank */
const rankText = (rank) =>
  [tc("jack", "J"), tc("queen", "Q"), tc("king", "K"), tc("ace", "A")][rank - 11] ?? String(rank);

/** @param {Card} card */
export const cardText = ([suit, rank]) => rankText(rank) + SUITS[suit][0];

/** @param {Card} card */
export function cardName([suit, rank]) {
  const courts = [t("jack"), t("queen"), t("king"), t("ace")];
  const suits = {
    clubs: t("clubs"),
    diamonds: t("diamonds"),
    hearts: t("hearts"),
    spades: t("spades"),
  };
  return t("{rank} of {suit}", { rank: courts[rank - 11] ?? rank, suit: Reflect.get(suits, suit) });
}

/** @param {Card} card */
export function cardFace([suit, rank]) {
  /**
   * @param {number} x
   * @param {number} y
   * @param {number} scale Negative for upside down.
   */
  const pip = (x, y, scale) =>
    svg("path", { d: SUITS[suit][1], transform: `translate(${x} ${y}) scale(${scale})` });
  /** @param {string | null} transform */
  const corner = (transform) => {
    const squeezed = rank === 10 ? { textLength: 23, lengthAdjust: "spacingAndGlyphs" } : {};
    const index = svg("text", { x: -35, y: -45, ...squeezed }, rankText(rank));
    return svg("g", { transform }, index, pip(-35, -31, 0.9));
  };
  const [outer, middle] = PIPS[rank - 2] ?? [[], []];
  const pips = [
    ...outer.flatMap((row) => [-12, 12].map((x) => [x, row])),
    ...middle.map((row) => [0, row]),
  ].map(([x, row]) => pip(x, row * 40, (row > 0 ? -1 : 1) * (outer.length ? 0.76 : 1.2)));
  const crown = CROWNS[rank - 11];
  const court = crown && [
    svg("rect", { x: -21, y: -47, width: 42, height: 94, rx: 5 }),
    svg("path", { class: "tt-crown", d: crown, transform: "translate(0 -18) scale(0.8)" }),
    pip(0, 16, 1.55),
  ];
  const red = suit === "hearts" || suit === "diamonds";
  return svg(
    "svg",
    { viewBox: "-50 -70 100 140", class: red ? "tt-suit red" : "tt-suit" },
    [corner(null), corner("rotate(180)"), ...pips],
    court || (rank === 14 && pip(0, 0, 2.3)),
  );
}

/**
 * Null unless the number is 1 to 6.
 * @param {number} number
 */
export function dieFace(number) {
  const dots = [...(DOTS[number - 1] ?? "")].map(Number);
  const circles = dots.map((at) => svg("circle", { cx: at % 3, cy: Math.floor(at / 3), r: 0.36 }));
  return dots.length ? svg("svg", { viewBox: "-1 -1 4 4" }, circles) : null;
}
