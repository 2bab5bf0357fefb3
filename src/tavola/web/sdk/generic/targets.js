// Which legal actions are a click on a cell or a card. The rest become buttons.

/** @import { Action, Table } from "../types" */

/**
 * The values of an action's fields, if it has exactly these.
 * @param {Action} action
 * @param {...string} keys
 */
function only(action, ...keys) {
  const fits = Object.keys(action).length === keys.length + 1 && keys.every((key) => key in action);
  return fits ? keys.map((key) => action[key]) : null;
}

/**
 * @param {unknown} value
 * @param {number} limit
 * @returns {value is number}
 */
function below(value, limit) {
  return Number.isInteger(value) && Number(value) >= 0 && Number(value) < limit;
}

/**
 * The cells that an action names, each counted row by row.
 * @param {Action} action
 * @param {number} rows
 * @param {number} columns
 */
function cellsOf(action, rows, columns) {
  const [index] = only(action, "square") ?? only(action, "cell") ?? [];
  if (below(index, rows * columns)) return [index];
  const [row, column] = only(action, "row", "column") ?? only(action, "y", "x") ?? [];
  if (below(row, rows) && below(column, columns)) return [row * columns + column];
  const [file] = only(action, "column") ?? [];
  return below(file, columns) ? Array.from({ length: rows }, (_, at) => at * columns + file) : [];
}

export class Targets {
  /** @type {Set<Action>} */
  #placed = new Set();

  /**
   * @param {Action[]} legal
   * @param {Table} table
   */
  constructor(legal, table) {
    this.legal = legal;
    this.table = table;
  }

  /**
   * For each cell of a board, counted row by row, what a click on it does.
   * @param {number} rows
   * @param {number} columns
   */
  cells(rows, columns) {
    return this.#place(rows * columns, (action) => cellsOf(action, rows, columns));
  }

  /**
   * For each card of a hand, what a click on it does.
   * @param {unknown[]} cards
   */
  cards(cards) {
    const faces = cards.map((card) => JSON.stringify([card]));
    return this.#place(cards.length, (action) => {
      const named = JSON.stringify(only(action, "card"));
      return faces.flatMap((face, at) => (face === named ? [at] : []));
    });
  }

  unplaced() {
    return this.legal.filter((action) => !this.#placed.has(action));
  }

  /**
   * A place that several actions name takes none of them: a click could not say which.
   * @param {number} count
   * @param {(action: Action) => number[]} placesOf
   */
  #place(count, placesOf) {
    /** @type {Action[][]} */
    const claims = Array.from({ length: count }, () => []);
    for (const action of this.legal) {
      for (const place of placesOf(action)) claims[place].push(action);
    }
    return claims.map(([action, rival]) => {
      if (!action || rival) return null;
      this.#placed.add(action);
      return () => this.table.act(action);
    });
  }
}
