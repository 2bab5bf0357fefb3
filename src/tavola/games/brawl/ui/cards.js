// The cards' faces. Each colour has a sign as well: a flame, a leaf or a drop.

import { line, picture, svg } from "/web/dom.js";
import { t } from "/web/words.js";

/** @import { Card } from "./types.d.ts" */

const INK = "#1c1830";
const PAPER = "#fffaf0";

/** Signs and icons are drawn about the origin, within 20 units of it. */
const SUITS = /** @type {Record<string, {fill: string, pale: string, sign: string}>} */ ({
  red: {
    fill: "#d1302b",
    pale: "#ffd9cf",
    sign: "M1-19C4-10 14-5 14 5A14 14 0 0 1-14 5C-14 0-11-4-9-8-8-4-6-2-4-1-6-8-4-14 1-19Z",
  },
  green: {
    fill: "#17803d",
    pale: "#d3f5d5",
    sign: "M16-16C18 4 8 16-8 12L-14 18-17 15 3-5-12 8C-17-8-3-17 16-16Z",
  },
  blue: {
    fill: "#1f5fd6",
    pale: "#d4e5ff",
    sign: "M0-19C5-10 13-3 13 6A13 13 0 0 1-13 6C-13-3-5-10 0-19Z",
  },
});

const ICONS = /** @type {Record<string, {fill: string, lines: string}>} */ ({
  base: { fill: "#5b4636", lines: "M-17 16H17M-7 16V-17L14-9-7-1" },
  clear: { fill: "#33304a", lines: "M-14-14 14 14M14-14-14 14" },
  press: { fill: "#a8480b", lines: "M-12-17 0-7 12-17M-12-4 0 6 12-4M-16 16H16" },
  hold: { fill: "#55616e", lines: "M-13-2H13V16H-13ZM-8-2V-9A8 8 0 0 1 8-9V-2M0 5V9" },
  null: { fill: "#111018", lines: "M0-15A15 15 0 1 0 .1-15ZM-15 15 15-15" },
  reverse: { fill: "#7a35c2", lines: "M-8 16V-16M-16-7-8-16 0-7M8-16V16M0 7 8 16 16 7" },
  double: { fill: "#b3246f", lines: "M-18-1-7 11M-7-1-18 11M2-7C2-17 17-17 17-7 17 0 3 5 2 13H18" },
  freeze: {
    fill: "#0b7c96",
    lines: "M0-18V18M-16-9 16 9M-16 9 16-9M-5-16 0-11 5-16M-5 16 0 11 5 16",
  },
});

/** @type {Record<string, string>} */
const NAMES = {
  red: t("red"),
  green: t("green"),
  blue: t("blue"),
  hit: t("hit"),
  hit2: t("hit-2"),
  block: t("block"),
  base: t("base"),
  clear: t("clear"),
  press: t("press"),
  hold: t("hold"),
  null: t("null"),
  reverse: t("reverse"),
  double: t("double"),
  freeze: t("freeze"),
};

const SHIELD = "M0-36C10-29 22-27 33-27 35 5 24 27 0 38-24 27-35 5-33-27-22-27-10-29 0-36Z";

/** @param {string} card */
function parts(card) {
  const [kind, color = null] = card.split("_").reverse();
  return { kind, color };
}

/** @param {string} card */
export function cardName(card) {
  const { kind, color } = parts(card);
  return color ? t("{color} {kind}", { color: NAMES[color], kind: NAMES[kind] }) : NAMES[kind];
}

/** @param {number} outer @param {number} inner @param {number} spikes */
function burst(outer, inner, spikes) {
  return Array.from({ length: 2 * spikes }, (_, index) => {
    const radius = index % 2 ? inner : outer - (index % 4) * 2;
    const angle = (Math.PI * index) / spikes;
    return `${(radius * Math.sin(angle)).toFixed(1)},${(-radius * Math.cos(angle)).toFixed(1)}`;
  }).join(" ");
}

/** @param {string} color @param {string} fill @param {string} transform */
const sign = (color, fill, transform) => svg("path", { d: SUITS[color].sign, fill, transform });

/** @param {string} kind @param {string} transform */
const icon = (kind, transform) => svg("g", { transform }, line(ICONS[kind].lines, PAPER, 5));

/** The card's ground, the colour of its lettering, and its picture. @param {Card} card */
function design(card) {
  const { kind, color } = parts(card);
  if (!color || kind === "press") {
    const ground = color ? SUITS[color].fill : ICONS[kind].fill;
    const halo = svg("circle", { r: 35, fill: PAPER, opacity: 0.16 });
    return { ground, letters: PAPER, motif: [halo, icon(kind, "scale(1.3)")] };
  }
  const { fill, pale } = SUITS[color];
  if (kind === "block") {
    const shield = svg("path", { d: SHIELD, fill, stroke: INK, "stroke-width": 3 });
    return { ground: pale, letters: INK, motif: [shield, sign(color, PAPER, "scale(1.05)")] };
  }
  const flash = svg("polygon", { points: burst(43, 29, 12), fill: "#ffe27a" });
  const signs =
    kind === "hit"
      ? [sign(color, fill, "scale(1.15)")]
      : [-13, 13].map((x) => sign(color, fill, `translate(${x} 0) scale(.85)`));
  return { ground: fill, letters: PAPER, motif: [flash, ...signs] };
}

/** @param {string} fill @param {SVGElement[]} marks */
function blank(fill, marks) {
  const edge = { x: 2, y: 2, width: 96, height: 136, rx: 9, stroke: PAPER, "stroke-width": 4 };
  return picture("brawl-card", "0 0 100 140", svg("rect", { ...edge, fill }), marks);
}

/** Both ends are lettered, since a pile shows one end or the other. @param {Card} card */
export function cardFace(card) {
  const { kind, color } = parts(card);
  const { ground, letters, motif } = design(card);
  const ends = [16, 124].flatMap((y) => [
    svg("text", { x: color ? 59 : 50, y: y + 5.5, fill: letters }, NAMES[kind].toUpperCase()),
    ...(color ? [sign(color, letters, `translate(17 ${y}) scale(.42)`)] : []),
  ]);
  return blank(ground, [svg("g", { transform: "translate(50 70)" }, motif), ...ends]);
}

export function cardBack() {
  const middle = "translate(50 70)";
  return blank("#2b2447", [
    svg("rect", { x: 10, y: 10, width: 80, height: 120, rx: 5, fill: "none", stroke: "#8f82c9" }),
    svg("polygon", { points: burst(39, 27, 12), fill: "#4a3f7a", transform: middle }),
  ]);
}

/** A card's sign alone, as on a base or in a deck's list. @param {string} name A colour or kind. */
export function badge(name) {
  const { fill } = SUITS[name] ?? ICONS[name];
  const disc = svg("circle", { r: 26, fill, stroke: PAPER, "stroke-width": 3 });
  const mark = name in SUITS ? sign(name, PAPER, "scale(.9)") : icon(name, "scale(.85)");
  return picture("brawl-badge", "-28 -28 56 56", disc, mark);
}
