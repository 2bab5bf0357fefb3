// Hex battle's board, as the table frame loads it.

import { Battle } from "./battle.js";

export { describe, rules, summary } from "./words.js";

/** @import { Snapshot, Table } from "./types.d.ts" */

/** @param {HTMLElement} root @param {Table} table */
export function mount(root, table) {
  /** @type {Battle | undefined} */
  let battle;
  return {
    /** @param {Snapshot} snapshot */
    update(snapshot) {
      battle ??= new Battle(root, table, snapshot);
      return battle.update(snapshot);
    },
  };
}
