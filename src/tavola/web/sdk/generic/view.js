// Laying out a view that is only known to be JSON.

import { html } from "../dom.js";
import { t } from "../language.js";
import { card, grid, hand, token } from "../pieces.js";
import { named } from "../words.js";
import { inWords, isRecord, isScalar, isSeat } from "./text.js";

/** @import { Child } from "../dom.js" */
/** @import { Targets } from "./targets.js" */
/** @import { People } from "./text.js" */

const HAS_ONE_PER_SEAT = /^(scores|points|coins|lives|hands|seats|players)$|_by_seat$/;
const LONGEST_CELL = 3;
const LONGEST_FACT = 24;

/** @param {unknown} value */
const isProse = (value) => String(value).length > LONGEST_FACT || /\w .*[.?!]$/.test(String(value));

/**
 * The viewer's hand is kept apart, since it stays in sight while the rest may scroll.
 * @param {unknown} view
 * @param {People} people
 * @param {Targets} targets
 */
export function layOut(view, people, targets) {
  const layout = new Layout(people, targets);
  if (!isRecord(view)) return { hand: null, rest: layout.value("board", view) };
  const { hand, ...rest } = view;
  if (!Array.isArray(hand)) return { hand: null, rest: layout.record(view) };
  return { hand: hand.length ? layout.value("hand", hand) : null, rest: layout.record(rest) };
}

/**
 * @param {unknown[]} list
 * @returns {list is unknown[][]}
 */
function isBoard(list) {
  const columns = Array.isArray(list[0]) ? list[0].length : 0;
  /** @param {unknown} cell */
  const small = (cell) => isScalar(cell) && cellText(cell).length <= LONGEST_CELL;
  const even = list.every(
    (row) => Array.isArray(row) && row.length === columns && row.every(small),
  );
  return columns > 0 && even;
}

/** @param {unknown} cell */
function cellText(cell) {
  if (cell === true) return "●";
  return cell === null || cell === false || cell === "." ? "" : String(cell).trim();
}

class Layout {
  /**
   * @param {People} people
   * @param {Targets} targets
   */
  constructor(people, targets) {
    this.people = people;
    this.targets = targets;
  }

  /** @param {Record<string, unknown>} fields */
  record(fields) {
    const said = Object.entries(fields).filter(([key, value]) => value !== null || key === "card");
    const entries = said.map(([key, value]) => {
      const brief = isScalar(value) && !isProse(value);
      const size = brief ? "brief" : isScalar(value) ? "prose" : "block";
      const term = html("dt", {}, named(key.replace(/_by_seat$/, "")));
      return html("div", { class: size }, term, html("dd", {}, this.value(key, value)));
    });
    return html("dl", {}, entries);
  }

  /**
   * @param {string} key
   * @param {unknown} value
   * @returns {Node}
   */
  value(key, value) {
    if (key === "card") return card({ face: this.#face(value) });
    if (isRecord(value) && Object.keys(value).length) return this.record(value);
    if (Array.isArray(value) && value.length) return this.#list(key, value);
    const seat = isSeat(key, value, this.people) && token(value);
    const text = isRecord(value) ? t("none") : inWords(key, value, this.people);
    return html("bdi", {}, seat, text);
  }

  /**
   * @param {string} key
   * @param {unknown[]} list
   */
  #list(key, list) {
    const bySeat = HAS_ONE_PER_SEAT.test(key) && list.length === this.people.players;
    if (bySeat) return this.#table(list, true);
    if (key === "hand" || key === "cards") return this.#hand(key, list);
    if (isBoard(list)) return this.#board(key, list);
    if (list.every(isRecord)) return this.#table(list, false);
    const items = list.map((item) => html("li", {}, this.value(key, item)));
    return html("ul", { class: `plain-list ${list.every(isScalar) ? "chips" : "rows"}` }, items);
  }

  /**
   * @param {string} key
   * @param {unknown[][]} rows
   */
  #board(key, rows) {
    const columns = rows[0].length;
    const clicks = key === "board" ? this.targets.cells(rows.length, columns) : [];
    const cells = rows.map((row, y) =>
      row.map((cell, x) => ({ face: cellText(cell), onpick: clicks[y * columns + x] })),
    );
    return grid(cells, named(key));
  }

  /**
   * @param {string} key
   * @param {unknown[]} cards
   */
  #hand(key, cards) {
    const clicks = key === "hand" ? this.targets.cards(cards) : [];
    const drawn = cards.map((one, at) => card({ face: this.#face(one), onpick: clicks[at] }));
    return hand(drawn, named(key));
  }

  /** @param {unknown} one A card; null is one that lies face down. */
  #face(one) {
    if (one === null) return null;
    const parts = isRecord(one) ? Object.values(one) : [one];
    return parts.map((part) => inWords("card", part, this.people)).join(" ");
  }

  /**
   * @param {unknown[]} items
   * @param {boolean} bySeat
   */
  #table(items, bySeat) {
    const keys = items.every(isRecord) ? [...new Set(items.flatMap(Object.keys))] : [];
    const rows = items.map((item, seat) => {
      /** @type {Child[]} */
      const cells =
        keys.length && isRecord(item)
          ? keys.map((key) => this.value(key, item[key]))
          : [this.value("", item)];
      return html(
        "tr",
        {},
        bySeat && html("th", { scope: "row" }, this.value("seat", seat)),
        cells.map((cell) => html("td", {}, cell)),
      );
    });
    const headings = keys.map((key) => html("th", { scope: "col" }, named(key)));
    const head =
      keys.length > 0 && html("thead", {}, html("tr", {}, bySeat && html("td"), headings));
    return html("table", {}, head, html("tbody", {}, rows));
  }
}
