// Plain data in words. A field's name is the only clue to what its number means.

import { titled } from "../words.js";

/** @import { Action, GameEvent, Table } from "../types" */
/** @typedef {Pick<Table, "players" | "name">} People */

/** @type {Record<string, string>} */
const SUITS = { clubs: "♣", diamonds: "♦", hearts: "♥", spades: "♠" };
const NAMES_A_SEAT =
  /(^|_)(seat|player|turn|dealer|winner|loser|owner|target|partner|opponent|by)s?$|^you$/;

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
export const isRecord = (value) =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** @param {unknown} value */
export const isScalar = (value) => typeof value !== "object" || value === null;

/**
 * A named tuple such as `["green", 3]`, which is one piece and not a list of things.
 * @param {unknown} value
 * @returns {value is unknown[]}
 */
const isTuple = (value) =>
  Array.isArray(value) &&
  ["string", "number"].every((kind) => value.some((item) => typeof item === kind));

/** @param {unknown[]} piece A card of the standard packs reads "Q♠". */
function tupleText(piece) {
  const [suit, rank] = [SUITS[String(piece[0])], Number(piece[1])];
  return suit && piece.length === 2 ? `${"JQKA"[rank - 11] ?? rank}${suit}` : piece.join(" ");
}

/**
 * @param {string} key
 * @param {unknown} value
 * @param {People} people
 * @returns {value is number}
 */
export function isSeat(key, value, people) {
  const fits = Number.isInteger(value) && Number(value) >= 0 && Number(value) < people.players;
  return fits && NAMES_A_SEAT.test(key);
}

/**
 * @param {string} key
 * @param {unknown} value
 * @param {People} people
 * @returns {string}
 */
export function inWords(key, value, people) {
  if (isSeat(key, value, people)) return people.name(value);
  if (value === null || value === undefined || value === "") return "–";
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (isTuple(value) && value.every(isScalar)) return tupleText(value);
  if (Array.isArray(value)) {
    const items = value.map((item) => {
      const text = inWords(key, item, people);
      return isScalar(item) || isTuple(item) ? text : `(${text})`;
    });
    return items.join(", ") || "none";
  }
  return isRecord(value) ? fieldsInWords(value, people) : String(value);
}

/**
 * @param {Record<string, unknown>} fields
 * @param {People} people
 */
function fieldsInWords(fields, people) {
  return Object.entries(fields)
    .filter(([, value]) => value !== null)
    .map(([key, value]) => `${key.replaceAll("_", " ")} ${inWords(key, value, people)}`)
    .join(", ");
}

/**
 * `{"type": "took", "seat": 0, "stones": 3}` reads "Ada took: stones 3".
 * @param {GameEvent} event
 * @param {People} people
 */
export function eventText({ type, ...fields }, people) {
  const { seat, ...others } = fields;
  const seated = isSeat("seat", seat, people);
  const what = seated ? `${people.name(seat)} ${type.replaceAll("_", " ")}` : titled(type);
  const detail = fieldsInWords(seated ? others : fields, people);
  return detail ? `${what}: ${detail}` : what;
}

/**
 * What tells an action from the other legal ones, such as "thief, Ada".
 * @param {Action} action
 * @param {Action[]} legal
 * @param {People} people
 */
export function choiceText({ type, ...fields }, legal, people) {
  // A number that actions of several types all carry says what they answer, and is no choice.
  const mixed = legal.some((other) => other.type !== type);
  const telling = Object.entries(fields).filter(([key, value]) => {
    const shared = typeof value === "number" && legal.every((other) => other[key] === value);
    return (
      value !== null && !((mixed || key === "window") && shared && !isSeat(key, value, people))
    );
  });
  const texts = telling.map(([key, value]) => {
    const lone = telling.length === 1 && typeof value !== "boolean";
    const plain = lone || typeof value === "string" || isSeat(key, value, people);
    return plain ? inWords(key, value, people) : fieldsInWords({ [key]: value }, people);
  });
  return texts.join(", ");
}
