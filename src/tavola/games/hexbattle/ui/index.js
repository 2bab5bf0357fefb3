// Hex battle's board, as the table frame loads it.

import { Battle } from "./battle.js";

export { describe, rules, summary } from "./words.js";

/** @import { Board, Table } from "./types.d.ts" */

/** @param {HTMLElement} root @param {Table} table @returns {Board} */
export function mount(root, table) {
  /** @type {Battle | undefined} */
  let battle;
  return {
    update(snapshot) {
      battle ??= new Battle(root, table, snapshot);
      return battle.update(snapshot);
    },
  };
}
