// What every area is drawn with: the position, the looks, and what can be picked.

import { html, spoken } from "../dom.js";
import { t } from "../language.js";
import { drawPiece } from "./pieces.js";
import { PLAIN } from "./values.js";
import { partsOf } from "./view.js";

/** @import { Attributes, Child } from "../dom.js" */
/** @import { AreaInfo } from "../protocol" */
/** @import { Extras, Snapshot, Table } from "../types" */
/** @import { Shape } from "./pieces.js" */
/** @import { Values } from "./values.js" */
/** @import { View } from "./view.js" */
/**
 * By target. `recent` are the spaces that the last move filled.
 * @typedef {{lit: Set<string>, picked: Set<string>, recent: Set<string>, locked: boolean}} Marks
 */

export class Painter {
  /** @type {Set<string>} The parts that the Tab key already stops in. */
  #entered = new Set();

  /**
   * @param {{values: Values, table: Table, extras: Extras}} game
   * @param {Snapshot} snapshot
   * @param {View} view It may be ahead of the snapshot's, or behind it.
   * @param {Marks} marks
   */
  constructor({ values, table, extras }, snapshot, view, marks) {
    this.values = values;
    this.table = table;
    this.extras = extras;
    this.snapshot = snapshot;
    this.view = view;
    this.marks = marks;
    this.parts = partsOf(values.scene, view);
  }

  /**
   * A piece, a space or a seat: a button while it can be picked or put back.
   * @param {string} group Arrow keys move within it, and Tab to the next.
   * @param {string} target
   * @param {string} name For screen readers.
   * @param {Attributes} attributes
   * @param {...Child} children
   */
  pickable(group, target, name, attributes, ...children) {
    const { lit, picked, locked } = this.marks;
    const common = { ...attributes, "data-target": target, "data-picked": picked.has(target) };
    if (locked || !(lit.has(target) || picked.has(target))) {
      return html("div", { ...common, role: "img", "aria-label": name }, ...children);
    }
    const tabindex = this.#entered.has(group) ? -1 : 0;
    this.#entered.add(group);
    const state = {
      "data-lit": lit.has(target),
      "data-focus": lit.has(target),
      "aria-pressed": String(picked.has(target)),
    };
    const button = html("button", { ...common, ...state, type: "button", tabindex }, ...children);
    button.classList.add("bare");
    for (const child of button.children) child.ariaHidden = "true";
    button.append(spoken(name));
    return button;
  }

  /**
   * @param {AreaInfo} area
   * @returns {Shape}
   */
  shapeIn({ kind, content, name }) {
    const named = content.face?.shape;
    if (named || kind === "dice") return named ?? "die";
    if (kind === "board" || kind === "track") return "disc";
    const known = [this.view[name]].flat(2).find((piece) => piece !== null && piece !== undefined);
    const plain = content.kind === "plain" || content.kind === "seat";
    return (plain && known !== undefined && this.values.appearance(known, content).shape) || "card";
  }

  /**
   * @param {AreaInfo} area
   * @param {unknown} value Null if it is face down.
   * @param {string | null} [back] What its back shows, if backs differ.
   */
  piece(area, value, back) {
    const shape = this.shapeIn(area);
    if (value === null) {
      const look = back ? this.values.appearance(back, PLAIN) : {};
      const element = drawPiece({ ...look, shape }, shape);
      element.classList.add("back");
      return element;
    }
    if (area.kind === "dice") {
      const numbered = (area.most ?? 6) > 6;
      return drawPiece({ text: String(value) }, numbered ? "tile" : "die", this.#own(area, value));
    }
    return drawPiece(this.values.appearance(value, area.content), shape, this.#own(area, value));
  }

  /**
   * @param {AreaInfo} area
   * @param {unknown} value
   */
  label(area, value) {
    if (value === null) return area.kind === "dice" ? t("A hidden die") : t("Face down");
    if (area.kind === "dice") return t("A die that shows {value}", { value });
    return this.values.appearance(value, area.content).label ?? "";
  }

  /**
   * @param {AreaInfo} area
   * @param {unknown} value
   */
  #own({ name, content }, value) {
    const { pieces } = this.extras;
    const draw =
      pieces?.[name] ?? pieces?.[content.kind === "card" ? "Card" : (content.name ?? "")];
    return draw?.(value) ?? null;
  }
}

/**
 * Keys for pieces that stay the same while others come and go.
 * @param {string} place
 * @param {unknown[]} pieces
 */
export function keysOf(place, pieces) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  return pieces.map((piece) => {
    const face = JSON.stringify(piece);
    counts.set(face, (counts.get(face) ?? 0) + 1);
    return `${place}/${face}#${counts.get(face)}`;
  });
}
