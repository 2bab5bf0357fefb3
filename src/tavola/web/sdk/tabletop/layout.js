// Where everything lies: the viewer's own things below, the other seats around, the rest between.

import { html } from "../dom.js";
import { t } from "../language.js";
import { seatColor } from "../pieces.js";
import { titled, valueName } from "../words.js";
import { drawPart, isFigure } from "./areas.js";
import { drawPiece } from "./pieces.js";
import { SEAT } from "./values.js";

/** @import { Screen } from "../panes.js" */
/** @import { Scene } from "../protocol" */
/** @import { Painter } from "./painter.js" */
/** @import { Part } from "./view.js" */

/** @param {Scene} scene */
export const hasBoard = ({ areas }) =>
  areas.some((area) => !area.hidden && !area.per_seat && Object.keys(area.surfaces).length);

/**
 * The two halves of the table. The near one also holds the buttons.
 * @param {Painter} painter
 * @param {Screen} screen
 * @param {HTMLElement} news
 */
export function layOut(painter, screen, news) {
  const { table, snapshot, values } = painter;
  const board = hasBoard(values.scene);
  const rows = screen === "narrow" ? values.scene.narrow : values.scene.wide;
  const owned = painter.parts.filter(
    ({ area }) => !area.hidden && !rows.flat().includes(area.name),
  );
  const own = snapshot.seat ?? 0;
  const seats = Array.from({ length: table.players }, (_, after) =>
    drawSeat(painter, owned, (own + after) % table.players, after === 0),
  );
  const [mine, ...others] = seats;
  const beside = screen === "wide" && !board && others.length > 2;
  const left = beside && html("div", { class: "tt-side" }, others.shift());
  const right = beside && html("div", { class: "tt-side" }, others.pop());
  const top = others.length > 0 && html("div", { class: "tt-others" }, others);
  const lines = rows.map((fields) => drawLine(painter, fields));
  const middle = html("div", { class: "tt-middle" }, lines);
  const across = html("div", { class: "tt-across" }, left, middle, right);
  // On a low screen the halves lie side by side, and a board needs all the height of its own.
  const low = screen === "low";
  const far = low ? [!board && top, across] : [top, across, news];
  const near = low ? [board && top, news, mine] : [mine];
  return { far: far.flatMap((it) => it || []), near: near.flatMap((it) => it || []) };
}

/**
 * @param {Painter} painter
 * @param {string[]} fields
 */
function drawLine(painter, fields) {
  const { parts, values } = painter;
  const drawn = fields.flatMap((field) => {
    const ofField = parts.filter(({ area }) => area.name === field);
    const elements = ofField.flatMap((part) => {
      const { area, key, owner } = part;
      const caption =
        owner !== null ? values.name(owner) : key ? titled(valueName(key)) : area.title;
      return drawPart(painter, part, caption) ?? [];
    });
    const group = ofField.length > 1 && !elements.some(isBoard);
    return group ? [html("div", { class: "tt-group" }, elements)] : elements;
  });
  if (!drawn.some(isBoard)) return html("div", { class: "tt-line" }, drawn);
  // What shares a row with a board stands in a column beside it.
  /** @type {HTMLElement[]} */
  const columns = [];
  for (const element of drawn) {
    const last = columns.at(-1);
    if (isBoard(element)) columns.push(element);
    else if (last && !isBoard(last)) last.append(element);
    else columns.push(html("div", { class: "tt-column" }, element));
  }
  return html("div", { class: "tt-line boards" }, columns);
}

/**
 * @param {Painter} painter
 * @param {Part[]} owned What lies at the seats.
 * @param {number} seat
 * @param {boolean} near
 */
function drawSeat(painter, owned, seat, near) {
  const { snapshot, values, view } = painter;
  const parts = owned.filter(({ owner }) => owner === seat);
  const things = parts.filter((part) => !isFigure(part));
  const hand = things.find(({ area }) => area.style !== "stack");
  const drawn = things.flatMap((part) => {
    if (!(part === hand && near) && Array.isArray(part.value) && !part.value.length) return [];
    const element = drawPart(painter, part, part === hand ? "" : part.area.title);
    if (part === hand) element?.classList.add("hand");
    return element ?? [];
  });
  const figures = parts.filter(isFigure).map((part) => drawPart(painter, part, part.area.title));
  const name = values.name(seat);
  const out = view.out?.includes(seat);
  const label = painter.pickable(
    "seats",
    `seat:${seat}`,
    out ? t("{name}, out", { name }) : name,
    { class: "tt-name", "data-key": `seat:${seat}` },
    drawPiece(values.appearance(seat, SEAT), "disc"),
    html("bdi", {}, name),
  );
  return html(
    "section",
    {
      class: near ? "tt-seat near" : "tt-seat",
      "data-seat": seat,
      "data-awaited": snapshot.awaited.includes(seat),
      "data-out": out,
      role: "group",
      "aria-label": seat === snapshot.seat ? t("Your place") : t("{name}’s place", { name }),
      style: { "--seat": seatColor(seat) },
    },
    html("div", { class: "tt-seat-label cluster" }, label, figures),
    drawn.length > 0 && html("div", { class: "tt-things" }, drawn),
  );
}

/** @param {HTMLElement} element */
const isBoard = (element) => element.dataset.form === "board";
