// A move of several choices, asked for one choice at a time.

import { fill, html } from "../dom.js";
import { labelled, picker, propertyField } from "../fields.js";
import { keepingFocus } from "../keys.js";
import { game, t } from "../language.js";
import { button, plainForm, submitButton } from "../widgets.js";
import { named } from "../words.js";
import { inWords } from "./text.js";

/** @import { Schema } from "../fields.js" */
/** @import { Choice, Table } from "../types" */

/** More values than this are picked from a list. */
const MOST_BUTTONS = 24;

export class Chooser {
  element = html("div", { class: "generic-chooser", role: "group" });
  /** Each choice so far, with its value. @type {{choice: Choice, value: unknown}[]} */
  #made = [];
  #busy = false;

  /**
   * @param {Table} table
   * @param {string} type
   * @param {Schema} schema Of the whole action.
   * @param {Choice} first
   */
  constructor(table, type, schema, first) {
    this.table = table;
    this.type = type;
    this.schema = schema;
    this.first = first;
    this.element.ariaLabel = named(type);
    this.#offer(first);
  }

  /**
   * @param {Choice} choice
   * @param {unknown} value
   */
  async #pick(choice, value) {
    if (this.#busy) return;
    this.#busy = true;
    const made = [...this.#made, { choice, value }];
    const chosen = made.map((step) => step.value);
    const { choice: next, action } = await this.table.choose(this.type, chosen);
    const played = action && (await this.table.act(action));
    this.#busy = false;
    // After a refusal the earlier choices stay, to be changed or tried again.
    if (!next && !played) return;
    this.#made = next ? made : [];
    this.#offer(next ?? this.first);
  }

  #stepBack() {
    const last = !this.#busy && this.#made.pop();
    if (last) this.#offer(last.choice);
  }

  /** @param {Choice} choice */
  #offer(choice) {
    const soFar = this.#made
      .filter(({ value }) => value !== null)
      .map(({ choice, value }) => html("b", {}, inWords(choice.name, value, this.table)));
    const back = this.#made.length > 0 && button(t("Back"), () => this.#stepBack(), "small quiet");
    const question = game.t(choice.prompt ?? "") || t("{action}?", { action: named(choice.name) });
    keepingFocus(this.element, () =>
      fill(
        this.element,
        html("p", { class: "cluster" }, html("strong", {}, named(this.type)), soFar, back),
        html("small", { "aria-live": "polite" }, question),
        choice.free || choice.values.length > MOST_BUTTONS
          ? this.#form(choice)
          : html("div", { class: "generic-buttons" }, this.#buttons(choice)),
      ),
    );
  }

  /**
   * @param {Choice} choice
   * @param {unknown} value
   */
  #text({ name }, value) {
    if (value !== null) return inWords(name, value, this.table);
    return this.#made.at(-1)?.choice.name === name ? t("Done") : t("None");
  }

  /** @param {Choice} choice */
  #buttons(choice) {
    return choice.values.map((value) => {
      // The second click of a double click would land on the next choice.
      const onclick = (/** @type {MouseEvent} */ { detail }) =>
        detail > 1 || this.#pick(choice, value);
      return html(
        "button",
        { type: "button", class: "button", onclick },
        this.#text(choice, value),
      );
    });
  }

  /** @param {Choice} choice */
  #form(choice) {
    const { element, read } = choice.free
      ? propertyField(this.schema, choice.name)
      : this.#list(choice);
    const pick = () => this.#pick(choice, read());
    return plainForm({ class: "generic-form" }, pick, element, submitButton(t("Choose")));
  }

  /** @param {Choice} choice */
  #list(choice) {
    const { select, read } = picker(choice.values.map((one) => [one, this.#text(choice, one)]));
    return { element: labelled(named(choice.name), select), read };
  }
}
