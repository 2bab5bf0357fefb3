// The buttons below the hand, and the line that says what to do.

import { html } from "../dom.js";
import { picker, propertyField } from "../fields.js";
import { game, t } from "../language.js";
import { plainForm } from "../widgets.js";
import { listed, named, noun, valueName } from "../words.js";
import { phrase } from "./areas.js";
import { BACK, CONFIRM } from "./chooser.js";
import { isPath } from "./targets.js";

/** @import { Child } from "../dom.js" */
/** @import { Schema } from "../fields.js" */
/** @import { Choice } from "../protocol" */
/** @import { Chooser, Offer } from "./chooser.js" */
/** @import { Values } from "./values.js" */
/** @import { View } from "./view.js" */

/** More values than this are picked from a list. */
const MOST_BUTTONS = 12;

/**
 * @param {string} target
 * @param {string} look
 * @param {Child} content
 * @param {string} [label]
 */
function button(target, look, content, label) {
  const names = {
    "data-target": target,
    "data-key": target,
    "data-focus": target !== BACK,
    "aria-label": label,
  };
  return html("button", { type: "button", class: `tt-button ${look}`, ...names }, content);
}

export class Tray {
  /**
   * @param {Chooser} chooser
   * @param {Values} values
   * @param {Record<string, Schema>} schemas Of the game's actions, by type.
   */
  constructor(chooser, values, schemas) {
    this.chooser = chooser;
    this.values = values;
    this.schemas = schemas;
  }

  /**
   * The choice that is being made, if it is clear which.
   * @param {Offer[]} offers
   * @returns {[move: string, choice: Choice] | null}
   */
  #asked(offers) {
    const { move, choice, aimed, action } = this.chooser.draft;
    if (move && choice) return [move, choice];
    if (aimed || action || offers.some(({ kind }) => kind === "move")) return null;
    return this.chooser.starts()[0] ?? null;
  }

  /** @param {Offer[]} offers */
  draw(offers) {
    const { chooser } = this;
    if (chooser.locked) return [];
    const { move = "", picks, action } = chooser.draft;
    const asked = this.#asked(offers);
    const buttons = offers.filter(({ target }) => target.startsWith("button:"));
    const values = buttons.filter(({ title, value }) => !title && value !== null);
    const asForm = asked && (asked[1].free || values.length > MOST_BUTTONS);
    const soFar = picks
      .filter(({ target, value }) => target.startsWith("button:") && value !== null)
      .map(({ name, value }) => ({ value, type: chooser.info(move, name).item }))
      .flatMap(({ value, type }) => (isPath(type) ? [] : phrase(this.values, value, type)));
    const title = asked && this.values.scene.moves[asked[0]].title;
    const heading = (move || values.length > 0) && title;
    return [
      chooser.canGoBack && button(BACK, "quiet", ["←", html("span", {}, t("Back"))], t("Back")),
      heading && html("span", { class: "tt-so-far" }, html("span", {}, heading), soFar),
      asForm && this.#form(...asked, values),
      ...buttons.filter((it) => !(asForm && values.includes(it))).map((it) => this.#button(it)),
      action && button(CONFIRM, "primary", this.values.scene.moves[action.type].title),
    ].flatMap((element) => element || []);
  }

  /** @param {Offer} offer */
  #button({ target, title, move, choice, value, space, spaces }) {
    if (title || !choice) return button(target, move === "decline" ? "" : "primary", title);
    const { item, manner } = this.chooser.info(move, choice.name);
    if (value === null) return button(target, "primary", manner === "one" ? t("None") : t("Done"));
    if (spaces) {
      const off = spaces.length ? t("Off the board") : t("From off the board");
      return button(target, "", typeof space === "string" ? valueName(space) : off);
    }
    const label = item.face?.shape === "die" ? String(value) : undefined;
    return button(target, "", phrase(this.values, value, item), label);
  }

  /**
   * @param {string} move
   * @param {Choice} choice
   * @param {Offer[]} offers
   */
  #form(move, choice, offers) {
    const { name } = choice;
    const { item } = this.chooser.info(move, name);
    const typed = choice.free && propertyField(this.schemas[move], name);
    const list = picker(offers.map(({ value }) => [value, this.values.words(value, item)]));
    list.select.ariaLabel = named(name);
    const key = JSON.stringify([move, choice]);
    const send = html("button", { class: "tt-button primary" }, t("OK"));
    const enter = () => this.chooser.enter(move, choice, (typed || list).read());
    const field = typed ? typed.element.querySelector("input, select") : list.select;
    field?.setAttribute("data-focus", "");
    const attributes = { class: "tt-form", "data-key": key, "data-patch": "keep" };
    return plainForm(attributes, enter, typed ? typed.element : list.select, send);
  }

  /**
   * Null leaves it to the frame, which says who is awaited.
   * @param {Offer[]} offers
   * @param {View} view
   * @param {number | null} seat
   */
  prompt(offers, view, seat) {
    const { draft, locked } = this.chooser;
    const { moves } = this.values.scene;
    if (view.out?.includes(seat)) return t("You are out of the game.");
    if (locked) return null;
    if (draft.action) return t("Confirm your move, or go back.");
    if (draft.aimed) return t("What will you do with it?");
    const asked = this.#asked(offers);
    const possible = new Set(draft.move ? [draft.move] : offers.map(({ move }) => move));
    if (asked) possible.add(asked[0]);
    const written = [...possible]
      .filter((move) => moves[move]?.prompt)
      .map((move) =>
        this.values.sentence(
          moves[move].prompt,
          { ...view.question?.facts, seat },
          moves[move].types,
        ),
      );
    const isFirst = !asked || moves[asked[0]].choices[0].name === asked[1].name;
    if (offers.some(({ spaces }) => spaces?.length)) return t("Choose where it goes.");
    // Among several moves, a prompt that only some of them have would hide the others.
    const prompted = [...possible].every((move) => move === "decline" || moves[move]?.prompt);
    if (written.length && isFirst && (prompted || asked)) return written.join(" ");
    if (asked) return game.t(asked[1].prompt ?? "") || this.#request(...asked);
    if (!possible.has("decline")) return possible.size ? t("Choose what to do.") : null;
    return possible.size > 1 ? t("Will you answer that?") : t("You have no answer to that.");
  }

  /**
   * @param {string} move
   * @param {Choice} choice
   */
  #request(move, { name }) {
    const { item } = this.chooser.info(move, name);
    if (isPath(item)) return t("Choose a piece to move.");
    if (item.kind === "seat") return t("Choose a player.");
    if (item.kind === "position") return t("Choose a piece.");
    return t("Choose the {thing}.", { thing: noun(name) });
  }
}

/**
 * For screen readers: what can be done now.
 * @param {Element} board
 */
export function spokenOptions(board) {
  const controls = [...board.querySelectorAll("[data-lit], .tt-button")];
  const names = [
    ...new Set(
      controls.map(
        (each) => each.ariaLabel ?? (each.querySelector(".visually-hidden") ?? each).textContent,
      ),
    ),
  ];
  if (names.length > 14)
    return t("There are {count} things to choose from.", { count: names.length });
  return names.length ? t("You can choose: {things}.", { things: listed(names) }) : "";
}
