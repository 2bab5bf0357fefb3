// The characters' faces, put together from a few parts.

import { html, line, picture, svg } from "/web/dom.js";
import { t } from "/web/words.js";

const INK = "#1c1830";
const SKINS = ["#f8d7bb", "#eab88e", "#c98c5e", "#96603c", "#6b422a"];

/** What lies behind the head, and what lies over it. */
const HAIR = /** @type {Record<string, [string, string]>} */ ({
  bald: ["", ""],
  crop: ["", "M29 45C24 14 76 14 71 45L66 34Q50 29 34 34Z"],
  spikes: ["", "M29 46 19 26 31 27 29 10 42 19 50 4 58 19 72 10 69 27 81 26 71 46 65 33H35Z"],
  mohawk: ["", "M42 34 38 12 45 16 50 3 55 16 62 12 58 34Z"],
  quiff: ["", "M29 46C22 26 32 10 56 11L78 8C78 18 75 24 71 27L71 46 65 32Q48 35 35 31Z"],
  bob: ["M22 68C14 0 86 0 78 68Z", "M28 44C26 13 74 13 72 44L68 37H32Z"],
  long: ["M18 92C14-8 86-8 82 92Z", "M28 50C22 11 78 11 72 50Q58 40 54 28 44 42 28 50Z"],
  buns: [
    "M13 22a12 12 0 1 0 24 0 12 12 0 1 0-24 0M63 22a12 12 0 1 0 24 0 12 12 0 1 0-24 0",
    "M29 46C24 13 76 13 71 46Q58 39 50 30 42 39 29 46Z",
  ],
  curls: ["M19 38a31 30 0 1 1 62 0 31 28 0 1 1-62 0", "M29 42C27 15 73 15 71 42Q50 24 29 42Z"],
  tail: [
    "M56 20C70-4 98 14 88 66 80 52 80 32 68 28Z",
    "M29 47C23 13 77 13 71 47L66 33Q46 32 29 47Z",
  ],
});

const EXTRAS = /** @type {Record<string, [string, string]>} */ ({
  none: ["", INK],
  band: ["M29 33H71V40H29ZM71 35 86 30 83 39 88 47Z", "#e23b30"],
  shades: ["M30 44H70L67 55H54L50 48 46 55H33Z", INK],
  beard: ["M30 54Q36 62 43 59H57Q64 62 70 54C70 86 30 86 30 54ZM43 63V68H57V63Z", "#3a2a22"],
  mask: ["M30 56Q50 52 70 56C66 80 34 80 30 56Z", "#2b2447"],
  paint: ["M32 55H42V58H33ZM58 55H68L67 58H58Z", "#d1302b"],
});

/** Hair, its colour, skin, backdrop, extra. @type {Record<string, [string, string, number, string, string]>} */
const LOOKS = {
  bennett: ["quiff", "#e9e6ef", 1, "#5a7bd8", "shades"],
  chris: ["spikes", "#f2c037", 0, "#e8684a", "band"],
  darwin: ["crop", "#3a2a22", 2, "#f0a63c", "beard"],
  hale: ["bald", INK, 3, "#57b66b", "paint"],
  morgan: ["spikes", "#27336e", 1, "#7fc4e8", "none"],
  pearl: ["long", "#f4efe6", 3, "#3fb0a5", "none"],
  alex: ["bob", "#c4372c", 0, "#f5c95c", "none"],
  crane: ["tail", INK, 1, "#e0574f", "mask"],
  gina: ["curls", "#2a1b18", 4, "#74a4f2", "band"],
  mischo: ["mohawk", "#35c46a", 0, "#9a6be0", "none"],
  rent: ["curls", "#b5651d", 1, "#8fd0c0", "shades"],
  tess: ["buns", "#6a35b0", 2, "#a5d65a", "none"],
  nickie: ["bob", "#ff77b7", 2, "#58509c", "shades"],
  sonia: ["long", "#4a2418", 1, "#f08fb0", "paint"],
  tamiya: ["tail", "#e8702a", 3, "#ffd98a", "band"],
};

/** @param {string} character */
export const characterName = (character) => character[0].toUpperCase() + character.slice(1);

/** A face, and beside it who plays whom. @param {string} name @param {string | null} character */
export function fighterLabel(name, character) {
  const role = html(
    "span",
    { class: "clip" },
    character ? characterName(character) : t("choosing…"),
  );
  return [
    html("span", { class: "brawl-face" }, portrait(character)),
    html("span", { class: "brawl-who" }, html("b", { class: "clip" }, name), role),
  ];
}

/** @param {string | null} character Null draws a question mark. */
export function portrait(character) {
  /** @param {string} d @param {string} fill */
  const shape = (d, fill) => svg("path", { d, fill, "fill-rule": "evenodd" });
  if (!character) {
    const mark = line("M36 38C36 20 65 20 65 38 65 49 50 49 50 61M50 75V76", "#d9d2f5", 9);
    return picture("brawl-portrait", "0 0 100 100", shape("M0 0H100V100H0Z", "#4a3f7a"), mark);
  }
  const [style, hair, skin, backdrop, extra] = LOOKS[character];
  const [behind, over] = HAIR[style];
  return picture(
    "brawl-portrait",
    "0 0 100 100",
    shape("M0 0H100V100H0Z", backdrop),
    shape("M0 78 100 8V40L14 100H0Z", "#ffffff30"),
    shape(behind, hair),
    shape("M10 100C12 84 28 80 41 78H59C72 80 88 84 90 100Z", "#2b2447"),
    shape("M41 66H59V79L50 92 41 79Z", SKINS[skin]),
    shape("M41 66H59V76Q50 82 41 76Z", "#00000028"),
    shape("M30 42C30 15 70 15 70 42 72 62 62 75 50 75S28 62 30 42Z", SKINS[skin]),
    shape("M35 48 46 50Q40 57 35 48ZM65 48 54 50Q60 57 65 48Z", "#fff"),
    line("M41.5 50.5v.1M58.5 50.5v.1", INK, 4.5),
    line("M35 43 46 47M65 43 54 47M44 65Q51 67 57 63", INK, 2.5),
    shape(over, hair),
    shape(...EXTRAS[extra]),
  );
}
