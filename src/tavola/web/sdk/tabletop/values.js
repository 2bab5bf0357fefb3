// What a game's values look like, and how they read in a sentence.

import { substitute } from "../client/catalog.js";
import { t, tc } from "../language.js";
import { capitalised, listed, valueName } from "../words.js";
import { cardName, cardText, isCard } from "./cards.js";

/** @import { Face, Scene, ValueType } from "../protocol" */
/** @typedef {Face & {seat?: number, card?: [string, number], label?: string}} Appearance */

/** @type {ValueType} */
export const PLAIN = { kind: "plain" };
/** @type {ValueType} */
export const SEAT = { kind: "seat" };

/** The browser's own tones for these words are too harsh for a table. */
const TONES = new Map([
  ["red", "#c23b2e"],
  ["orange", "#ee8f35"],
  ["yellow", "#f0c53d"],
  ["green", "#2f7f45"],
  ["blue", "#2b69bd"],
  ["purple", "#7a48b5"],
  ["pink", "#ee9bbd"],
  ["brown", "#84552f"],
  ["grey", "#a5a8ac"],
  ["gray", "#a5a8ac"],
  ["black", "#26221f"],
  ["white", "#faf6ec"],
]);

/** @param {string} colour */
export const tone = (colour) => TONES.get(colour) ?? colour;

/**
 * A record's fields by name, whether it came as an array or as an object.
 * @param {any} value
 * @param {ValueType} type
 * @returns {[name: string, value: unknown, type: ValueType][]}
 */
export const fieldsOf = (value, type) =>
  Object.entries(type.fields ?? {}).map(([name, inner], at) => [
    name,
    Array.isArray(value) ? value[at] : value[name],
    inner,
  ]);

export class Values {
  /**
   * @param {Scene} scene
   * @param {(seat: number) => string} name
   */
  constructor(scene, name) {
    this.scene = scene;
    this.name = name;
    this.faces = new Map(scene.faces.map(([piece, face]) => [JSON.stringify(piece), face]));
    this.takesText = JSON.stringify(scene.moves).includes('"verbatim":true');
    const surfaces = scene.areas.flatMap((area) => Object.values(area.surfaces));
    this.spaces = new Set(surfaces.flatMap(({ spots }) => spots.map(({ space }) => space)));
  }

  /**
   * The look of this very piece, over that of its type, over what its value suggests.
   * @param {any} value
   * @param {ValueType} type
   * @returns {Appearance}
   */
  appearance(value, type) {
    const named = ["plain", "record", "card", "list"].includes(type.kind);
    const given = { ...type.face, ...(named && this.faces.get(JSON.stringify(value))) };
    const fields = fieldsOf(value, type);
    /** @type {Record<string, string>} */
    const filled = {};
    for (const [setting, text] of Object.entries(given)) {
      filled[setting] = String(text).replace(/\{(\w+)\}/g, (_, name) => {
        const [, inner, innerType] = fields.find((field) => field[0] === name) ?? ["", value, null];
        return setting === "colour" || !innerType ? String(inner) : this.words(inner, innerType);
      });
    }
    const own = this.#suggested(value, type);
    const name = filled.name ?? (filled.text || own.name || own.text);
    return { ...own, ...filled, name, label: filled.name ?? own.label ?? name };
  }

  /**
   * @param {any} value
   * @param {ValueType} type
   * @returns {Appearance}
   */
  #suggested(value, type) {
    if (type.kind === "seat") {
      const colour = this.scene.colours[value];
      const text = [...this.name(value)][0]?.toUpperCase();
      const look = colour ? { colour } : { seat: value, text };
      return { ...look, name: this.name(value), shape: "disc" };
    }
    if (type.kind === "card") return { card: value, text: cardText(value), label: cardName(value) };
    if (type.kind !== "record") {
      const text = type.kind === "plain" ? plainText(value, type) : this.words(value, type);
      return TONES.has(value) ? { text, colour: value } : { text };
    }
    const fields = fieldsOf(value, type).filter(([name, it]) => name !== "back" && it !== null);
    const looks = fields.map(([, inner, innerType]) => this.appearance(inner, innerType));
    const tinted = looks.find(
      ({ colour, emoji, seat }) => (colour && !emoji) || seat !== undefined,
    );
    const rest = looks.filter((look) => look !== tinted);
    const joint = fields.every(([, , inner]) => inner.kind === "space") ? " → " : " ";
    return {
      colour: (tinted ?? looks.find((look) => look.colour))?.colour,
      seat: tinted?.seat,
      emoji: looks.find((look) => look.emoji)?.emoji,
      image: looks.find((look) => look.image)?.image,
      text: rest.map((look) => look.text).join(joint),
      note: tinted?.seat === undefined ? tinted?.name : undefined,
      name: looks.map((look) => look.name).join(joint),
    };
  }

  /**
   * @param {any} value
   * @param {ValueType} [given] Without one, it is guessed from the game's pieces.
   * @returns {string}
   */
  words(value, given) {
    if (value === null || value === undefined) return t("none");
    const type = given ?? this.#guess(value);
    switch (type.kind) {
      case "flag":
        return value ? t("yes") : t("no");
      case "position":
        return String(value + 1);
      case "space":
        return this.spaces.has(value) || typeof value === "string"
          ? valueName(String(value))
          : tc("board", "outside");
      case "list":
        return (
          listed(
            value.map((/** @type {unknown} */ it) => this.words(it, type.item ?? undefined)),
          ) || t("none")
        );
      case "map": {
        const keyOf = (/** @type {string} */ key) =>
          type.fields?.key.kind === "seat"
            ? this.name(Number(key))
            : plainText(key, type.fields?.key ?? PLAIN);
        const entries = Object.entries(value).map(
          ([key, it]) => `${keyOf(key)}: ${this.words(it, type.item ?? undefined)}`,
        );
        return entries.join(", ") || t("none");
      }
      default:
        return this.appearance(value, type).name ?? "";
    }
  }

  /**
   * @param {string} text With `{name}` for each value, and `{seat}` or `{name:seat}` for players.
   * @param {Record<string, unknown>} values
   * @param {Record<string, ValueType>} [types]
   */
  sentence(text, values, types = {}) {
    const filled = substitute(text, (name, format) => {
      const value = values[name];
      if (name !== "seat" && format !== ":seat") return this.words(value, types[name]);
      return this.words(value, Array.isArray(value) ? { kind: "list", item: SEAT } : SEAT);
    });
    const startsWithPlayer = /^\{(seat|\w+:seat)\}/.test(text);
    return startsWithPlayer ? filled : capitalised(filled);
  }

  /**
   * @param {any} value
   * @returns {ValueType}
   */
  #guess(value) {
    if (typeof value === "boolean") return { kind: "flag" };
    if (typeof value !== "object") return { ...PLAIN, verbatim: this.takesText };
    if (isCard(value)) return { kind: "card" };
    const keys = Object.keys(value);
    const piece = this.scene.areas.find(({ content: { kind, fields = {} } }) => {
      if (kind !== "record") return false;
      if (!Array.isArray(value)) return keys.every((key) => key in fields);
      return keys.length === Object.keys(fields).length && typeof value[0] !== "object";
    });
    return piece?.content ?? { kind: Array.isArray(value) ? "list" : "map" };
  }
}

/**
 * @param {any} value
 * @param {ValueType} type
 * @returns {string}
 */
function plainText(value, type) {
  if (typeof value === "string" && !type.verbatim) return valueName(value);
  if (typeof value !== "object" || value === null) return String(value);
  return Object.values(value)
    .map((it) => plainText(it, type))
    .join(" ");
}
