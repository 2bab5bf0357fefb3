// The tray of marbles, and Lorenzo's tokens.

import { html } from "/web/dom.js";
import { t } from "/web/words.js";
import { flag, marble, sign } from "./art.js";
import { TOKENS } from "./box.js";
import { control } from "./cards.js";
import { piece } from "./pieces.js";
import { COLOUR_NAMES, lineName, marblesText, tokenText } from "./words.js";

/** @import { Scene } from "./scene.js" */
/** @import { Line, Token, View } from "./types.d.ts" */

/**
 * A line's cells, from the end that its marbles leave by.
 * @param {Line} line
 * @param {number} index
 */
export function cellsOf(line, index) {
  return line === "row"
    ? [0, 1, 2, 3].map((column) => [index, column])
    : [0, 1, 2].map((row) => [row, index]);
}

/** @param {Scene} scene */
export function market(scene) {
  const { tray, slide } = scene.view.market;
  /** @param {string} key @param {string} area @param {HTMLElement} content */
  const hollow = (key, area, content) =>
    html("span", { class: "mr-hollow", "data-cell": key, style: { "grid-area": area } }, content);
  const cells = tray.flatMap((marbles, row) =>
    marbles.map((one, column) =>
      hollow(`${row},${column}`, `${row + 1} / ${column + 1}`, marble(one)),
    ),
  );
  const lines = [
    ...tray.map((_, index) => lineOf(scene, "row", index)),
    ...tray[0].map((_, index) => lineOf(scene, "column", index)),
  ];
  const label = t("The spare marble is {colour}", { colour: COLOUR_NAMES[slide] });
  const spare = control("slide", label, null, {}, marble(slide));
  return html(
    "section",
    { class: "mr-market", "aria-label": t("Market") },
    html("div", { class: "mr-tray" }, cells, hollow("slide", "4 / 5", spare), lines),
  );
}

/**
 * An arrow, and a frame that lights up round its marbles.
 * @param {Scene} scene @param {Line} line @param {number} index
 */
function lineOf(scene, line, index) {
  const action = scene.legal("take_marbles").find((a) => a.line === line && a.index === index);
  const marbles = cellsOf(line, index).map(([row, column]) => scene.view.market.tray[row][column]);
  const area = line === "row" ? `${index + 1} / 1 / auto / 6` : `1 / ${index + 1} / 5 / auto`;
  const name = `${lineName(line, index)}: ${marblesText(marbles)}`;
  const label = action ? t("Take {line}", { line: name }) : name;
  const take = action && (() => scene.act(action));
  const arrow = control(`${line}-${index}`, label, take, { class: "mr-arrow" });
  const attributes = { "data-line": line, "data-piece": piece.line(line, index) };
  return html("div", { class: "mr-line", ...attributes, style: { "grid-area": area } }, arrow);
}

/** @param {NonNullable<View["lorenzo"]>} lorenzo */
export function lorenzoPanel({ latest, revealed }) {
  const stack = [...TOKENS];
  for (const token of revealed) stack.splice(stack.indexOf(token), 1);
  const text = latest ? tokenText(latest) : t("Lorenzo reveals a token after each of your turns.");
  const label = [t("Still in his stack, in some order:"), ...stack.map(tokenText)].join(" ");
  return html(
    "section",
    { class: "mr-lorenzo", "aria-label": "Lorenzo" },
    html("span", { class: "mr-latest", "aria-hidden": "true" }, tokenFace(latest)),
    html("p", {}, text),
    control("stack", label, null, { class: "mr-stack" }, t("To come"), stack.map(tokenFace)),
  );
}

/** @param {Token | null} token */
function tokenFace(token) {
  const face =
    token === "advance" || token === "shuffle"
      ? [token === "advance" ? "2" : "1", sign("faith"), token === "shuffle" && "↻"]
      : [token ? flag(token) : "?"];
  return html("span", { class: "mr-token" }, face);
}
