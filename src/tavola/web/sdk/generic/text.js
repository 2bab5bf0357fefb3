// Plain data in words. A field's name is the only clue to what its number means.

import { substitute } from "../client/catalog.js";
import { fromRules, game, t } from "../language.js";
import { cardText, isCard } from "../tabletop/cards.js";
import { counted, noun, titled, valueName } from "../words.js";

/** @import { Action, GameEvent, Table } from "../types" */
/**
 * `seatFields` are known by their type to hold seats, whatever they are called.
 * `takesText` says that a string may be a player's own, and so must not be translated.
 * @typedef {Pick<Table, "players" | "name"> & {seatFields?: Set<string>, takesText?: boolean}} People
 */

const NAMES_A_SEAT =
  /(^|_)(seat|player|turn|dealer|winner|loser|owner|target|partner|opponent|by)s?$|^you$/;

/**
 * Whether any action has a string that is not one of a fixed set.
 * @param {unknown} schema
 * @returns {boolean}
 */
export const takesText = (schema) =>
  !isScalar(schema) &&
  ((isRecord(schema) && schema.type === "string" && !schema.enum) ||
    Object.values(Object(schema)).some(takesText));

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

/**
 * @param {unknown[]} piece A card of the standard packs reads "Q♠".
 * @param {People} people
 * @returns {string}
 */
function tupleText(piece, people) {
  if (isCard(piece)) return cardText(piece);
  return piece
    .map((part) => (typeof part === "string" ? inWords("", part, people) : part))
    .join(" ");
}

/**
 * @param {string} key
 * @param {unknown} value
 * @param {People} people
 * @returns {value is number}
 */
export function isSeat(key, value, people) {
  const fits = Number.isInteger(value) && Number(value) >= 0 && Number(value) < people.players;
  return fits && (NAMES_A_SEAT.test(key) || Boolean(people.seatFields?.has(key)));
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
  if (typeof value === "boolean") return value ? t("Yes") : t("No");
  if (isTuple(value) && value.every(isScalar)) return tupleText(value, people);
  if (Array.isArray(value)) {
    const items = value.map((item) => {
      const text = inWords(key, item, people);
      return isScalar(item) || isTuple(item) ? text : `(${text})`;
    });
    return items.join(", ") || t("none");
  }
  if (typeof value === "string" && !people.takesText) return valueName(value);
  return isRecord(value) ? fieldsInWords(value, people) : String(value);
}

/**
 * @param {Record<string, unknown>} fields
 * @param {People} people
 */
function fieldsInWords(fields, people) {
  return Object.entries(fields)
    .filter(([, value]) => value !== null)
    .map(([key, value]) => `${noun(key)} ${inWords(key, value, people)}`)
    .join(", ");
}

/**
 * `{"type": "took", "seat": 0, "stones": 3}` reads "Ada took 3 stones."
 * @param {GameEvent} event
 * @param {People} people
 */
export function eventText({ type, ...fields }, people) {
  if (type.startsWith("tavola:")) return writtenText(fields, people);
  const translated = game.only(`event ${type}`);
  if (translated) return filledIn(translated, fields, people);
  const { seat, ...others } = fields;
  const seated = isSeat("seat", seat, people);
  const told = Object.entries(seated ? others : fields).filter(
    ([, value]) => value !== null && value !== false,
  );
  const object = seated && told[0] ? asObject(...told[0], people) : null;
  const details = told.slice(object ? 1 : 0).map(([key, value]) => {
    const name = key.replaceAll("_", " ");
    return value === true ? name : `${name}: ${inWords(key, value, people)}`;
  });
  const what = seated ? `${people.name(seat)} ${type.replaceAll("_", " ")}` : titled(type);
  const clause = object ? `${what} ${object}` : what;
  return details.length ? `${clause} (${details.join("; ")}).` : `${clause}.`;
}

/**
 * A field as the object of a verb: "aid", "Bob", "3 stones", "square 4". Null if it cannot be one.
 * @param {string} key
 * @param {unknown} value
 * @param {People} people
 */
function asObject(key, value, people) {
  if (value === true || isRecord(value)) return null;
  if (typeof value !== "number" || isSeat(key, value, people)) return inWords(key, value, people);
  const name = key.replaceAll("_", " ");
  return /[^s]s$/.test(name) ? counted(value, name.slice(0, -1)) : `${name} ${value}`;
}

/**
 * A game of parts with a view of its own still writes its own sentences.
 * @param {Record<string, any>} event
 * @param {People} people
 * @returns {string | null}
 */
function writtenText({ text, seat, values }, people) {
  return text ? filledIn(fromRules(text), { seat, ...values }, people) : null;
}

/**
 * @param {string} text
 * @param {Record<string, unknown>} named
 * @param {People} people
 */
const filledIn = (text, named, people) =>
  substitute(text, (name, format) =>
    inWords(format === ":seat" ? "seat" : name, named[name], people),
  );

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
