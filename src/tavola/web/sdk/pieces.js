// Pieces that any game's UI may use. The frame loads their styles.

import { html, picture, svg } from "./dom.js";
import { steerWithArrows } from "./keys.js";
import { t } from "./language.js";

/** @import { Child } from "./dom.js" */

/**
 * @typedef {object} Piece
 * @property {Child} [face] What it shows.
 * @property {string} [label] What a screen reader says, if the face is not enough.
 * @property {(() => unknown) | null} [onpick] Given this, the piece is highlighted and can be chosen.
 * @property {boolean} [selected]
 * @property {number} [piece] Its id for presence.
 */

const SHAPES = [
  "M16 2a14 14 0 1 0 0 28 14 14 0 0 0 0-28z",
  "M4 4h24v24H4z",
  "M16 2 31 28H1z",
  "M16 1l15 15-15 15L1 16z",
  "M16 1.5l12.6 7.25v14.5L16 30.5 3.4 23.25V8.75z",
  "M3 3h26v14L16 31 3 17z",
  "M9 1h14v8h8v14h-8v8H9v-8H1V9h8z",
  "M16 1l14 12v16H2V13z",
];

/** @param {number} seat */
export const seatColor = (seat) => `var(--seat-${seat % SHAPES.length})`;

/**
 * The outline of a seat's token, as a path in a square of 32.
 * @param {number} seat
 */
export const seatShape = (seat) => SHAPES[seat % SHAPES.length];

/**
 * A seat's shape in its colour, with a letter or two on it.
 * @param {number} seat
 * @param {string} [text]
 */
export function token(seat, text = "") {
  const shape = seatShape(seat);
  const letters = text && svg("text", { x: 16, y: shape === SHAPES[2] ? 25 : 21.5 }, text);
  const element = picture("tv-token", "-1 -1 34 34", svg("path", { d: shape }), letters);
  element.style.color = seatColor(seat);
  return element;
}

/**
 * @param {string} kind
 * @param {Piece} piece
 */
function pickable(kind, { face, label, onpick, selected, piece }) {
  const common = { class: kind, "aria-label": label, "data-piece": piece };
  const pressed = selected === undefined ? null : String(selected);
  return onpick
    ? html("button", { ...common, type: "button", "aria-pressed": pressed, onclick: onpick }, face)
    : html("div", { ...common, role: label && "img", "data-selected": selected }, face);
}

/**
 * A playing card. Without a `face` it lies face down.
 * @param {Piece & {color?: string}} [piece]
 */
export function card(piece = {}) {
  const down = piece.face === undefined || piece.face === null;
  const element = down
    ? pickable("tv-card tv-back", { label: t("A face-down card"), ...piece })
    : pickable("tv-card", piece);
  if (piece.color) element.style.color = piece.color;
  return element;
}

/**
 * Cards side by side. They overlap when room runs out.
 * @param {HTMLElement[]} cards
 * @param {string} [label]
 */
export function hand(cards, label = t("Your hand")) {
  const slots = cards.map((one) => html("div", { class: "tv-slot" }, one));
  const element = html("div", { class: "tv-hand", role: "group", "aria-label": label }, slots);
  steerWithArrows(element);
  return element;
}

/**
 * A board of square cells, given row by row.
 * @param {Piece[][]} rows
 * @param {string} [label]
 */
export function grid(rows, label = t("Board")) {
  const columns = rows[0]?.length ?? 0;
  const cells = rows.flatMap((cells, row) =>
    cells.map((cell, column) => {
      const content = ["string", "number"].includes(typeof cell.face) ? cell.face : "";
      const where = t("Row {row}, column {column}", { row: row + 1, column: column + 1 });
      const place = content === "" ? where : `${where}: ${content}`;
      return pickable("tv-cell", { label: place, ...cell });
    }),
  );
  const words = cells.flatMap((cell) => cell.textContent?.split(/\s/) ?? []);
  const letters = words.reduce((most, word) => Math.max(most, [...word].length), 1);
  const style = { "--columns": columns, "--rows": rows.length, "--letters": letters };
  const element = html(
    "div",
    { class: "tv-grid", role: "group", "aria-label": label, style },
    cells,
  );
  steerWithArrows(element);
  return element;
}
