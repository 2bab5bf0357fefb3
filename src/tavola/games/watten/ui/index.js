import { t, tn } from "/web/words.js";
import { Board } from "./board.js";
import { explain } from "./rules.js";
import { struck } from "./words.js";

export { describe } from "./words.js";

/** @import { Table, View } from "./types.d.ts" */

/** The options alone do not say which preset applies; the board's view does. @type {Board | null} */
let board = null;

/** @param {HTMLElement} root @param {Table} table */
export function mount(root, table) {
  board = new Board(root, table);
  return board;
}

export const rules = () => explain(board?.rules ?? {});

/** @param {View} view @param {number} seat */
export function summary(view, seat) {
  const points = tn("{count} point", "{count} points", view.scores[seat]);
  return struck(view, seat) ? `${points}, ${t("gestrichen")}` : points;
}
