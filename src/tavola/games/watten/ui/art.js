// The pack, drawn on a card of 100 by 156.

import { line, picture, svg } from "/web/dom.js";
import { RANKS, rankOf, SUITS, suitOf, WELI } from "./words.js";

const INK = "#33231a";
const PAPER = "#fffaf0";
const GOLD = "#eab535";
const RED = "#cf2e28";
const GREEN = "#2f7d3b";
const SKIN = "#f6cfa6";
/** By suit: the index, a court card's coat, and the ground behind it. */
const INKS = ["#8a5a00", "#b92420", "#6b3f1b", "#236630"];
const COATS = ["#2f62a8", RED, "#8a5527", GREEN];
const GROUNDS = ["#fbeab5", "#fbdcd2", "#eee0c4", "#dfeecb"];
const INDICES = ["7", "8", "9", "10", "U", "O", "K", "A", "6"];
const SERIF = "Georgia, 'Noto Serif', serif";

/** @param {string} d @param {string} fill @param {number} [outline] */
const shape = (d, fill, outline = 1) =>
  svg("path", { d, fill, stroke: INK, "stroke-width": outline, "stroke-linejoin": "round" });

/** @param {number} cx @param {number} cy @param {number} r @param {string} fill */
const dot = (cx, cy, r, fill) => svg("circle", { cx, cy, r, fill });

/** @param {string} text @param {number} x @param {number} y @param {number} size @param {string} fill */
function lettering(text, x, y, size, fill) {
  const font = { "font-family": SERIF, "font-size": size, "font-weight": 700 };
  return svg("text", { x, y, fill, "text-anchor": "middle", ...font }, text);
}

/** Each fits a square of 22 around the origin. */
const SIGNS = [
  () => [
    shape("M-2.2-7.5v-1.5a2.2 2.2 0 0 1 4.4 0v1.5z", RED, 0.7),
    shape("M0-8a9 9 0 1 0 0 18 9 9 0 0 0 0-18z", GOLD, 0.7),
    shape("M-8.8-.8q8.8 2.6 17.6 0a9 9 0 0 1-.2 4.4q-8.6 2.6-17.2 0a9 9 0 0 1-.2-4.4z", RED, 0.6),
    line("M-5.5-3q1-2 3.2-2.7", PAPER, 1.2),
    line("M0 7v2.6", INK, 1.3),
  ],
  () => [
    shape(
      "M0 10C-4 4.5-10 1-10-4a5.2 5.2 0 0 1 10-2A5.2 5.2 0 0 1 10-4C10 1 4 4.5 0 10z",
      RED,
      0.7,
    ),
    shape("M0-6A5.2 5.2 0 0 1 9.7-4C9.7 1 4 4.3 0 9.5z", "#a31c1c", 0),
    line("M-7.3-4q.2-2.2 2.3-2.6", PAPER, 1.2),
  ],
  () => [
    shape("M-5.6 1C-6.8-5-3.5-9 0-11 3.5-9 6.8-5 5.6 1z", "#d98a2b", 0.7),
    shape("M0-10.5C3.3-8.7 6.4-5 5.3 1H0z", "#b2621c", 0),
    shape("M-7.5 0h15C7.5 5 4 7.4 1.2 7.8V11h-2.4V7.8C-4 7.4-7.5 5-7.5 0z", "#5d6b26", 0.7),
    line("M-4.5 2.3h0m3 0h0m3 0h0m3 0h0M-3 4.8h0m3 0h0m3 0h0", "#e4dc9a", 1.3),
  ],
  () => [
    shape(
      "M0-11C3-6 9.5-3 9.5 2.5 9.5 7 4 8.5.8 5.5L1.4 11h-2.8L-.8 5.5C-4 8.5-9.5 7-9.5 2.5-9.5-3-3-6 0-11z",
      GREEN,
      0.7,
    ),
    shape("M0-10.3C-3-5.7-9.1-2.8-9.1 2.5-9.1 6.6-4 8 0 4.4z", "#7fb544", 0),
    line("M0-7V6M0 3l-5.5-2M0 3l5.5-2M0-1l-3.5-2M0-1l3.5-2", "#17421f", 0.6),
  ],
];

/** @param {number} suit @param {number} x @param {number} y @param {number} scale */
const sign = (suit, x, y, scale) =>
  svg("g", { transform: `translate(${x} ${y}) scale(${scale})` }, SIGNS[suit]());

/** Pairs on a vine, and an odd one at its tip. @param {number} suit @param {number} count */
function pips(suit, count) {
  const rows = Math.floor(count / 2);
  const [top, bottom] = count === 6 ? [52, 108] : [rows === 5 ? 45 : 52, 136];
  const heights = Array.from(
    { length: rows },
    (_, row) => top + (row * (bottom - top)) / (rows - 1),
  );
  const scale = rows === 5 ? 1.02 : 1.2;
  const twigs = heights.map((y) => `M36 ${y + 3}q10 0 14 8q4-8 14-8`).join("");
  return [
    line(`M50 ${count % 2 ? 34 : top + 8}V${bottom + 13}${twigs}`, "#8aa05a", 1.3),
    ...heights.flatMap((y) => [sign(suit, 29, y, scale), sign(suit, 71, y, scale)]),
    count % 2 ? sign(suit, 52, 25, scale) : null,
  ];
}

/** @param {string} title @param {number} suit */
const ribbon = (title, suit) => [
  shape("M8 131h84l-4 8.5 4 8.5H8l4-8.5z", PAPER),
  lettering(title.toUpperCase(), 50, 144.5, 13, INKS[suit]),
];

/** What tells Unter, Ober and König apart. @type {((suit: number) => SVGElement[])[]} */
const COSTUMES = [
  (suit) => [
    shape("M39 91q11 8 22 0l-6 12 4 13-9-5-9 5 4-13z", GOLD),
    shape("M33 64q-3-19 17-20 19 0 25 17l-7-3-1 6q-17-6-34 0z", COATS[suit]),
    dot(76, 63, 3.5, GOLD),
    line("M45 82q5 4 10 0", INK, 1.1),
    dot(76, 115, 14, PAPER),
    sign(suit, 76, 115, 1.1),
  ],
  (suit) => [
    shape("M42 92l8 22 8-22q-8 5-16 0z", PAPER),
    line("M35 99v32M65 99v32M35 117h30", GOLD, 3.5),
    shape("M40 55Q27 49 29 35q10 5 13 18z", PAPER),
    shape("M37 58l4-17q9 3 18 0l4 17z", "#3c5a3a"),
    shape("M25 63q25-13 50 0-25 2-50 0z", "#3c5a3a"),
    line("M39 55q11-2 22 0", RED, 2.5),
    shape("M50 79q-6-2-12 3 7 4 12-1 5 5 12 1-6-5-12-3z", "#6b3f1b", 0.5),
    sign(suit, 78, 23, 1.4),
  ],
  (suit) => [
    shape("M23 104q10-10 20-11h14q10 1 20 11-8 9-20 8v19H43v-19q-12 1-20-8z", PAPER),
    line("M32 102v3M68 102v3M50 114v3M50 124v3", INK, 1.8),
    shape("M34 73q4 8 10 6 6-2 12 0 6 2 10-6 2 22-16 31-18-9-16-31z", "#e8e2d6"),
    line("M46 85q4 2 8 0", INK, 1.1),
    shape("M34 62l-4-22 11 10 9-15 9 15 11-10-4 22q-16-4-32 0z", GOLD),
    dot(50, 53, 2.6, RED),
    line("M83 130V90", INK, 4),
    line("M83 130V90", GOLD, 2.4),
    shape("M83 78l5 7-5 7-5-7z", GOLD),
    sign(suit, 79, 22, 1.3),
  ],
];

/** @param {number} suit @param {number} court 0 for the Unter. */
const figure = (suit, court) => [
  shape("M9 138V76a41 41 0 0 1 82 0v62z", GROUNDS[suit], 0),
  shape("M16 135q-2-36 26-42h16q28 6 26 42z", COATS[suit]),
  shape("M33 62q-5 14 1 21h32q6-7 1-21z", court === 2 ? "#e8e2d6" : "#6b3f1b"),
  shape("M36 60v15q1 15 14 17 13-2 14-17V60z", SKIN),
  dot(44, 71, 1.5, INK),
  dot(56, 71, 1.5, INK),
  line("M50 72l-1.5 5h2.5", "#b9805a", 1),
  ...COSTUMES[court](suit),
  ...ribbon(RANKS[4 + court], suit),
];

/** One great sign above the mountains. @param {number} suit */
const ace = (suit) => [
  shape("M9 138V76a41 41 0 0 1 82 0v62z", GROUNDS[suit], 0),
  shape("M9 135v-9l17-21 13 15 9-8 9 9 16-19 18 23v10z", "#7d93a8", 0),
  shape("M26 105l-7 8.6 5-1 3 3 2-4 4 1.5zM73 102l-7 8.3 5-1 3 3 2-4 4 2.6z", PAPER, 0),
  sign(suit, 50, 74, 2.7),
  ...ribbon(SUITS[suit], suit),
];

/** @param {number} card */
export function face(card) {
  const [suit, rank] = [suitOf(card), rankOf(card)];
  const motif = () => {
    if (card === WELI) return [...pips(suit, 6), ...ribbon(RANKS[8], suit)];
    if (rank === 7) return ace(suit);
    return rank < 4 ? pips(suit, rank + 7) : figure(suit, rank - 4);
  };
  return picture(
    "wt-face",
    "0 0 100 156",
    svg("rect", { width: 100, height: 156, rx: 9, fill: PAPER }),
    motif(),
    lettering(INDICES[rank], rank === 3 ? 22 : 18, 28, 28, INKS[suit]),
    // Where cards overlap only this edge shows, and a picture's own sign lies elsewhere.
    card !== WELI && rank >= 4 && sign(suit, 17, 45, 0.95),
  );
}

/** @param {number} suit */
export const suitIcon = (suit) => picture("wt-suit", "-12 -12 24 24", SIGNS[suit]());
