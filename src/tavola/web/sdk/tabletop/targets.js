// Finding where on the table the values of a choice lie.
//
// A target is "hands.0:3" for a piece, "board@c4" for a space, or "seat:2".

import { same, surfaceOf } from "./view.js";

/** @import { Choice, ChoiceInfo, ValueType } from "../protocol" */
/** @import { Part } from "./view.js" */

/**
 * A value that is made of spaces, such as a step from one to another, is picked space by space.
 * @param {ValueType} type
 */
export function isPath({ kind, fields = {} }) {
  const inner = Object.values(fields);
  return kind === "record" && inner.length > 1 && inner.every((each) => each.kind === "space");
}

export class Targets {
  /**
   * @param {Part[]} parts
   * @param {number | null} seat
   * @param {ChoiceInfo} info
   * @param {Choice} choice
   */
  constructor(parts, seat, info, choice) {
    this.type = info.item;
    /** @param {Part} part */
    const distance = ({ owner }) => (owner === seat ? 0 : owner === null ? 1 : 2);
    const shown = parts
      .filter(({ area }) => !area.hidden)
      .sort((a, b) => distance(a) - distance(b));
    const read = shown.filter(({ name, area }) =>
      choice.part ? name === choice.part : info.reads.includes(area.name),
    );
    this.boards = [...read, ...shown].filter(surfaceOf);
    // Positions that are given as a plain range can only be those of dice.
    const loose = this.type.kind === "position" && !read.length;
    const piles = (loose ? shown : read).filter(
      ({ area }) => area.kind === "dice" || (area.kind === "pile" && !loose),
    );
    const values = choice.values.filter((value) => value !== null);
    /** @param {Part[]} some */
    const holdAll = (some) =>
      values.every((value) => some.some((pile) => indexes(pile, value, this.type).length));
    const single = piles.find((pile) => holdAll([pile]));
    // Values that lie only partly on the table are all offered as buttons.
    this.piles = single ? [single] : holdAll(piles) ? piles : [];
  }

  /**
   * @param {unknown} space
   * @returns {Part | undefined}
   */
  boardWith(space) {
    return this.boards.find((part) => surfaceOf(part)?.spots.some((spot) => spot.space === space));
  }

  /**
   * Empty if the value lies nowhere in sight.
   * @param {unknown} value
   * @returns {string[]}
   */
  of(value) {
    if (value === null) return [];
    if (this.type.kind === "seat") return [`seat:${value}`];
    if (this.type.kind === "space" || isPath(this.type)) {
      const board = this.boardWith(value);
      return board ? [`${board.name}@${value}`] : [];
    }
    const found = this.piles.map((pile) =>
      indexes(pile, value, this.type)
        .filter((at) => pile.area.style !== "stack" || at === pile.value.length - 1)
        .map((at) => `${pile.name}:${at}`),
    );
    return found.find((targets) => targets.length) ?? [];
  }
}

/**
 * @param {Part} pile
 * @param {unknown} value
 * @param {ValueType} type
 * @returns {number[]}
 */
function indexes({ area, value: pieces }, value, type) {
  if (type.kind === "position") return Number(value) < pieces.length ? [Number(value)] : [];
  if (area.kind === "dice" || type.kind !== area.content.kind) return [];
  return [...pieces.keys()].filter((at) => same(pieces[at], value));
}
