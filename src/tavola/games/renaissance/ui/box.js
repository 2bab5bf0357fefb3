// What is in the box, and what can be read off a board.

/** @import { Board, Card, Colour, Components, Marble, Resource, View } from "./types.d.ts" */
/** @typedef {Resource | "faith" | "any"} Sign */
/** @typedef {Partial<Record<Sign, number>>} Bag */

/** @type {Components} */
const box = await (await fetch(new URL("components.json", import.meta.url))).json();

export const { track_points: TRACK_POINTS, sections: SECTIONS, tokens: TOKENS } = box;
/** @type {Resource[]} */
export const RESOURCES = ["gold", "servant", "shield", "stone"];
/** @type {Colour[]} */
export const COLOURS = ["green", "blue", "yellow", "purple"];
export const SHELVES = 3;
export const CARDS_TO_END = 7;
export const LEADERS_KEPT = 2;

/** @param {number} id */
export const cardOf = (id) => box.cards[id - 1];
/** @param {number} id */
export const leaderOf = (id) => box.leaders[id - 1];
/** @param {{level: number, colour: Colour}} card */
export const pileOf = ({ level, colour }) => (level - 1) * COLOURS.length + COLOURS.indexOf(colour);

/** @param {Bag} bag */
export const entries = (bag) => /** @type {[Sign, number][]} */ (Object.entries(bag));

/** @param {Sign[]} signs */
export function bagOf(signs) {
  /** @type {Bag} */
  const bag = {};
  for (const sign of signs) bag[sign] = (bag[sign] ?? 0) + 1;
  return bag;
}

/**
 * @param {{output: Bag, faith: number}} power
 * @returns {Bag}
 */
export const yieldOf = ({ output, faith }) => (faith ? { ...output, faith } : output);

/**
 * What a marble gives by itself.
 * @param {Marble} marble
 * @returns {Sign | undefined}
 */
export const signOf = (marble) => (marble === "red" ? "faith" : box.marble_gives[marble]);

/**
 * @param {Board} board
 * @param {string} ability
 */
const kindsWith = (board, ability) =>
  board.leaders.map(leaderOf).flatMap((one) => (one.ability === ability ? [one.resource] : []));

/**
 * What a marble could become for this player.
 * @param {Board} board
 * @param {Marble} marble
 */
export function giftsOf(board, marble) {
  const sign = signOf(marble);
  return sign ? [sign] : kindsWith(board, "white");
}

/**
 * Whether marbles in hand that each have room would not all fit together.
 * @param {View} view
 */
export function crowded({ boards, turn, marbles, no_room }) {
  const board = boards[turn];
  const stock = stockOf({ ...board, strongbox: {} });
  for (const [gift, other] of marbles.map((marble) => giftsOf(board, marble))) {
    const kind = RESOURCES.find((one) => one === gift && !other && !no_room.includes(one));
    if (kind) stock[kind] = (stock[kind] ?? 0) + 1;
  }
  for (const { resource, size } of board.warehouse.slice(SHELVES)) {
    if (resource) stock[resource] = (stock[resource] ?? 0) - size;
  }
  const counts = Object.values(stock).sort((a, b) => b - a);
  return counts.some((count, shelf) => count > (shelf < SHELVES ? board.warehouse[shelf].size : 0));
}

/**
 * What can be spent.
 * @param {Board} board
 */
export function stockOf(board) {
  const stock = { ...board.strongbox };
  for (const { resource, count } of board.warehouse) {
    if (resource) stock[resource] = (stock[resource] ?? 0) + count;
  }
  return stock;
}

/**
 * @param {Board} board
 * @param {Card} card
 */
export function priceOf(board, card) {
  const price = { ...card.cost };
  for (const kind of kindsWith(board, "discount")) {
    const count = price[kind] ?? 0;
    if (count > 1) price[kind] = count - 1;
    else delete price[kind];
  }
  return price;
}

/**
 * @param {Bag} price
 * @param {Bag} stock
 * @returns {Bag}
 */
export function shortfall(price, stock) {
  const gaps = entries(price).map(([kind, count]) => [kind, count - (stock[kind] ?? 0)]);
  return Object.fromEntries(gaps.filter(([, gap]) => Number(gap) > 0));
}
