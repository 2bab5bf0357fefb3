// Drawing each kind of part: rows, stacks, boards, counters and plain values.

import { html } from "../dom.js";
import { t } from "../language.js";
import { capitalised, named, valueName } from "../words.js";
import { keysOf } from "./painter.js";
import { drawPiece } from "./pieces.js";
import { drawSpace, drawSurface } from "./surfaces.js";
import { fieldsOf, PLAIN, tone } from "./values.js";
import { surfaceOf } from "./view.js";

/** @import { Child } from "../dom.js" */
/** @import { ValueType } from "../protocol" */
/** @import { Painter } from "./painter.js" */
/** @import { Values } from "./values.js" */
/** @import { Part } from "./view.js" */
/** @typedef {[trait: string, value: string | number | boolean, holds: boolean]} Clue */

const MOST_TOKENS = 15;
const LONGEST_ROW = 16;

/** @param {Part} part */
export const isFigure = ({ area }) => area.kind === "value" || area.kind === "counter";

/**
 * What a part is called, where it lies among others of its field or away from its owner.
 * @param {Values} values
 * @param {Pick<Part, "area" | "key" | "owner">} part
 */
export function titleOf(values, { area, key, owner }) {
  const title = area.title || named(area.name);
  if (key === null) return title;
  return owner === null ? `${title} (${valueName(key)})` : `${title} (${values.name(owner)})`;
}

/**
 * Null where there is nothing to show.
 * @param {Painter} painter
 * @param {Part} part
 * @param {string} caption
 */
export function drawPart(painter, part, caption) {
  const { area, name } = part;
  const surface = surfaceOf(part);
  const own = painter.extras.areas?.[area.name];
  if (!own && isFigure(part)) return drawFigure(painter, part, caption);
  const pieces = piecesOf(part);
  const form = own ? "own" : surface ? "board" : area.style === "stack" ? "stack" : "row";
  /** @type {Child} */
  let body;
  if (own) body = html("div", { "data-patch": "replace" }, own(areaContext(painter, part)));
  else if (surface) body = drawSurface(painter, part, surface);
  else body = form === "stack" ? drawStack(painter, part, pieces) : drawRow(painter, part, pieces);
  const label = titleOf(painter.values, part);
  return html(
    "div",
    { class: "tt-area", "data-form": form, "data-part": name, role: "group", "aria-label": label },
    body,
    caption && !surface && html("span", { class: "tt-caption", "aria-hidden": "true" }, caption),
  );
}

/**
 * @param {Part} part
 * @returns {unknown[]}
 */
const piecesOf = ({ area, value }) => (area.kind === "secret" ? [value] : value);

/**
 * What a game's own drawing of an area is given.
 * @param {Painter} painter
 * @param {Part} part
 */
function areaContext(painter, part) {
  const spots = surfaceOf(part)?.spots ?? [];
  return {
    value: part.value,
    owner: part.owner,
    view: painter.view,
    seat: painter.snapshot.seat,
    /** @param {number} index */
    piece: (index) => drawSlot(painter, part, index, keysOf(part.name, piecesOf(part))[index]),
    /** @param {string | number} space */
    space: (space) => {
      const index = spots.findIndex((spot) => spot.space === space);
      return drawSpace(painter, part, spots[index], index);
    },
  };
}

/**
 * @param {Painter} painter
 * @param {Part} part
 * @param {number} index
 * @param {string} key
 */
function drawSlot(painter, part, index, key) {
  const { area, name } = part;
  const value = piecesOf(part)[index];
  /** @type {Clue[]} */
  const clues = (area.ordered && painter.view.clues?.[name]?.[index]) || [];
  const known = clues.filter(([, , holds]) => holds);
  const facts = known.map(([, trait]) => painter.values.words(trait, PLAIN));
  const denied = clues
    .filter(([trait, , holds]) => !holds && !known.some(([other]) => other === trait))
    .map(([, trait]) => painter.values.words(trait, PLAIN));
  const back = painter.view.backs?.[name]?.[index];
  const piece =
    value === null && known.length ? drawHinted(painter, known) : painter.piece(area, value, back);
  if (value === null && denied.length) piece.append(html("s", {}, denied.join(" ")));
  if (value !== null && known.length) piece.append(html("u", {}, facts.join(" ")));
  const label = [
    painter.label(area, value),
    value === null && back && valueName(back),
    value === null && area.ordered && t("place {number}", { number: index + 1 }),
    ...facts.map((fact) => t("known to be {fact}", { fact })),
    ...denied.map((fact) => t("not {fact}", { fact })),
  ];
  const pointable = area.kind !== "secret" && (area.ordered || !part.value.includes(null));
  const attributes = {
    class: "tt-slot",
    "data-key": key,
    "data-shape": piece.dataset.shape,
    "data-piece": pointable ? part.firstId + index : null,
  };
  return painter.pickable(
    name,
    `${name}:${index}`,
    label.filter(Boolean).join(", "),
    attributes,
    piece,
  );
}

/**
 * A piece that is face down, with what its clues have told.
 * @param {Painter} painter
 * @param {Clue[]} known
 */
function drawHinted({ values }, known) {
  const fields = Object.fromEntries(known.map(([trait]) => [trait, PLAIN]));
  const traits = known.map(([, value]) => value);
  const look = values.appearance(traits, { kind: "record", fields });
  const piece = drawPiece({ ...look, text: look.text || "?" }, "card");
  piece.classList.add("hinted");
  return piece;
}

/**
 * @param {Painter} painter
 * @param {Part} part
 * @param {unknown[]} pieces
 */
function drawRow(painter, part, pieces) {
  const { area, name } = part;
  const keys = keysOf(name, pieces);
  const slots = keys.map((key, index) => drawSlot(painter, part, index, key));
  // Pieces that nobody can tell apart are held close, and counted.
  const fan = !area.ordered && pieces.length > 1 && pieces.includes(null);
  const blank = fan && pieces.every((piece) => piece === null);
  return html(
    "div",
    {
      class: fan ? "tt-row fan" : pieces.length > LONGEST_ROW ? "tt-row wraps" : "tt-row",
      "data-fit-width": !fan,
      role: blank && "img",
      "aria-label": blank && t("{count} face down", { count: pieces.length }),
    },
    slots.length ? slots : drawGap(painter, part),
    fan && html("span", { class: "tt-count" }, pieces.length),
  );
}

/**
 * The outline of where a piece would lie.
 * @param {Painter} painter
 * @param {Part} part
 */
function drawGap(painter, { area, key, owner }) {
  const colour = key !== null && owner === null && painter.values.appearance(key, PLAIN).colour;
  const style = colour ? { "--colour": tone(colour) } : null;
  return html("span", { class: "tt-piece gap", "data-shape": painter.shapeIn(area), style });
}

/**
 * @param {Painter} painter
 * @param {Part} part
 * @param {unknown[]} pieces
 */
function drawStack(painter, part, pieces) {
  const { area, name } = part;
  const last = pieces.length - 1;
  if (last < 0) {
    return html(
      "div",
      { class: "tt-stack", role: "img", "aria-label": t("Empty") },
      drawGap(painter, part),
    );
  }
  const top = drawSlot(painter, part, last, `${name}/${JSON.stringify(pieces[last])}#${last}`);
  if (area.kind === "bag") top.firstElementChild?.classList.add("bag");
  const buried = pieces.slice(0, last).some((piece) => piece !== null);
  const facts = { count: pieces.length, place: titleOf(painter.values, part) };
  const label = t("{count} in {place}: look through them", facts);
  const browsing = buried && { type: "button", "data-browse": name, "aria-label": label };
  const count = html(
    buried ? "button" : "span",
    { class: "tt-count bare", ...browsing },
    pieces.length,
  );
  const depth = Math.min(3, Math.ceil(last / 6));
  return html("div", { class: "tt-stack", style: { "--depth": depth } }, top, count);
}

/**
 * All of a stack, from the top down, for looking through it.
 * @param {Painter} painter
 * @param {Part} part
 */
export function drawSpread(painter, { area, value }) {
  return [...value].reverse().map((piece) => {
    const label = painter.label(area, piece);
    return html("span", { role: "img", "aria-label": label }, painter.piece(area, piece));
  });
}

/**
 * A value as words, with a small picture where it has one.
 * @param {Values} values
 * @param {any} value
 * @param {ValueType} type
 * @returns {(Node | string)[]}
 */
export function phrase(values, value, type) {
  const words = values.words(value, type);
  if (value === null || !["plain", "record", "seat", "card"].includes(type.kind)) return [words];
  const look = values.appearance(value, type);
  if (look.shape === "die") return [drawPiece(look, "die")];
  const template = { ...type.face, ...values.faces.get(JSON.stringify(value)) }.text;
  const fields = fieldsOf(value, type);
  if (template && fields.some(([, , inner]) => inner.face?.shape === "die")) {
    return template.split(/\{(\w+)\}/).flatMap((bit, at) => {
      const field = at % 2 && fields.find(([name]) => name === bit);
      return field ? phrase(values, field[1], field[2]) : bit;
    });
  }
  const pictured = look.emoji || look.image || look.colour || look.seat !== undefined;
  const icon = { ...look, text: "", card: undefined, shape: /** @type {const} */ ("disc") };
  const text = html("span", {}, type.kind === "seat" ? words : capitalised(words));
  return pictured ? [drawPiece(icon, "disc"), text] : [text];
}

/**
 * A counter or a plain field.
 * @param {Painter} painter
 * @param {Part} part
 * @param {string} caption
 */
function drawFigure({ values }, part, caption) {
  const { area, name, value, owner } = part;
  const empty = value === null || value === "" || value === false || value.length === 0;
  if (empty) return null;
  const type = area.kind === "counter" ? PLAIN : area.content;
  const title = titleOf(values, part);
  const attributes = {
    class: "tt-figure cluster",
    "data-part": name,
    role: "img",
    "aria-label": value === true ? title : `${title}: ${values.words(value, type)}`,
  };
  const tokens = area.style === "tokens" && Number.isInteger(value) && value <= MOST_TOKENS;
  const token = () => {
    if (area.emoji) return area.emoji;
    return drawPiece({ colour: values.scene.colours[owner ?? -1] ?? "yellow" }, "disc");
  };
  const heap = tokens && value > 0 && Array.from({ length: value }, () => html("i", {}, token()));
  const figure = typeof value === "number" && !type.face && type.kind === "plain";
  return html(
    "div",
    attributes,
    heap ? html("span", { class: "tt-heap" }, heap) : area.emoji && html("em", {}, area.emoji),
    caption && html("span", { class: "tt-caption" }, caption),
    value !== true &&
      html(
        "b",
        { "data-key": `${name}=${JSON.stringify(value)}` },
        figure ? value : phrase(values, value, type),
      ),
  );
}
