// The keyboard. These letters lie in the same places on QWERTY, QWERTZ and AZERTY.

import { html } from "/web/dom.js";
import { t } from "/web/words.js";

/** @typedef {"far" | "base" | "near"} Pile */

/** By pile: the key for the left, the middle and the right base. */
export const LANE_KEYS = { far: "ERT", base: "DFG", near: "CVB" };
export const TAKE_KEY = "S";

/**
 * The columns of keys that a row of so many bases uses: the ends always keep theirs.
 * @param {number} bases
 */
export function columns(bases) {
  return [[], [1], [0, 2], [0, 1, 2]][bases];
}

/** @param {string} code @returns {{pile: Pile, column: number} | null} */
export function laneKey(code) {
  for (const pile of /** @type {Pile[]} */ (Object.keys(LANE_KEYS))) {
    const column = [...LANE_KEYS[pile]].findIndex((letter) => code === `Key${letter}`);
    if (column >= 0) return { pile, column };
  }
  return null;
}

/** Whether a key press is meant for the game, and not for the chat or a dialog. @param {KeyboardEvent} event */
export function forTheBoard(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return false;
  const { target } = event;
  return !(target instanceof Element && target.closest("input, textarea, select, dialog"));
}

export function keyMap() {
  /** @param {string[]} keys @param {string} meaning */
  const entry = (keys, meaning) =>
    html("li", {}, ...keys.map((key) => html("kbd", {}, key)), html("span", {}, meaning));
  return html(
    "ul",
    { class: "brawl-keymap", "aria-label": t("Keys") },
    entry([t("Space")], t("next card")),
    entry([TAKE_KEY], t("discard, take back")),
    entry([...LANE_KEYS.far], t("their side")),
    entry([...LANE_KEYS.base], t("base")),
    entry([...LANE_KEYS.near], t("your side")),
  );
}
