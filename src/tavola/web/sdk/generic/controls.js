// Buttons for the legal actions, and forms for the open ones.

import { fill, html } from "../dom.js";
import { labelled, picker, schemaFields } from "../fields.js";
import { t } from "../language.js";
import { arrange } from "../patch.js";
import { plainForm, submitButton } from "../widgets.js";
import { named } from "../words.js";
import { Chooser } from "./chooser.js";
import { choiceText, inWords, takesText } from "./text.js";

/** @import { Schema } from "../fields.js" */
/** @import { Action, Snapshot, Table } from "../types" */

/** More actions of one type than this are chosen field by field. */
const MOST_BUTTONS = 16;

export class Controls {
  element = html("section", { class: "generic-controls", "aria-label": t("Your actions") });
  /** @type {Map<string, HTMLElement>} By what each offers, so that others' moves disturb nothing. */
  #shown = new Map();

  /**
   * @param {Table} table
   * @param {Record<string, Schema>} schemas
   */
  constructor(table, schemas) {
    /** @type {Set<string>} */
    const seatFields = new Set();
    const seats = Array.from({ length: table.players }, (_, seat) => seat);
    const labels = Object.fromEntries(seats.map((seat) => [seat, table.name(seat)]));
    // In a form, a seat becomes a list of names.
    this.schemas = JSON.parse(JSON.stringify(schemas), (key, part) => {
      const kinds = [part, part?.items, ...(part?.anyOf ?? [])];
      if (kinds.some((kind) => kind?.format === "seat")) seatFields.add(key);
      return part?.format === "seat" ? { ...part, enum: seats, labels } : part;
    });
    this.table = { ...table, seatFields, takesText: takesText(schemas) };
  }

  /**
   * @param {Action[]} legal
   * @param {Snapshot} snapshot
   */
  show(legal, { open, choices }) {
    /** @type {Map<string, () => HTMLElement>} */
    const wanted = new Map();
    for (const type of open) {
      const first = choices[type];
      wanted.set(JSON.stringify([type, first]), () =>
        first
          ? new Chooser(this.table, type, this.schemas[type], first).element
          : this.#openForm(type),
      );
    }
    for (const type of new Set(legal.map((action) => action.type))) {
      const actions = legal.filter((action) => action.type === type);
      const few = actions.length <= MOST_BUTTONS;
      wanted.set(JSON.stringify(actions), () =>
        few ? this.#buttons(actions, legal) : this.#narrow(actions),
      );
    }
    this.#shown = new Map([...wanted].map(([key, make]) => [key, this.#shown.get(key) ?? make()]));
    arrange(this.element, [...this.#shown.values()]);
    this.element.hidden = !wanted.size;
  }

  /**
   * @param {Action[]} actions All of one type.
   * @param {Action[]} legal
   */
  #buttons(actions, legal) {
    const { type } = actions[0];
    const buttons = actions.map((action) => {
      const detail = choiceText(action, legal, this.table);
      const onclick = () => this.table.act(action);
      const text = html("span", {}, named(type), detail && [" ", html("b", {}, detail)]);
      return html("button", { type: "button", class: "button", onclick }, text);
    });
    const { description } = this.schemas[type];
    const hint = description ? html("small", {}, description) : null;
    return html("div", { class: "generic-buttons" }, buttons, hint);
  }

  /**
   * One list for each field, which offers only what goes with the choices before it.
   * @param {Action[]} actions All of one type.
   */
  #narrow(actions) {
    const { type, ...first } = actions[0];
    const steps = Object.keys(first).map((key) => ({ key, slot: html("div"), value: "" }));
    /** @param {number} count */
    const fitting = (count) =>
      actions.filter((action) =>
        steps.slice(0, count).every(({ key, value }) => JSON.stringify(action[key]) === value),
      );
    /** @param {number} from */
    const offer = (from) => {
      for (const [at, step] of [...steps.entries()].slice(from)) {
        /** @type {Map<string, string>} */
        const values = new Map();
        for (const { [step.key]: value } of fitting(at)) {
          values.set(JSON.stringify(value), inWords(step.key, value, this.table));
        }
        const { select, read } = picker([...values], step.value);
        step.value = read();
        select.onchange = () => {
          step.value = read();
          offer(at + 1);
        };
        fill(step.slot, labelled(named(step.key), select));
      }
    };
    offer(0);
    const lists = html("div", { class: "fields" }, ...steps.map(({ slot }) => slot));
    const play = () => this.table.act(fitting(steps.length)[0]);
    return plainForm({ class: "generic-form" }, play, lists, submitButton(named(type)));
  }

  /** @param {string} type */
  #openForm(type) {
    const { element, read } = schemaFields(this.schemas[type]);
    const play = async () => {
      if (await this.table.act({ ...read(), type })) form.reset();
    };
    const form = plainForm({ class: "generic-form" }, play, element, submitButton(named(type)));
    return form;
  }
}
