// The events of a game of parts, as sentences.

import { eventText } from "../generic/text.js";
import { titleOf } from "./areas.js";
import { capitalised } from "./values.js";
import { splitName } from "./view.js";

/** @import { Table } from "../types" */
/** @import { Values } from "./values.js" */

export class Narrator {
  /** What has been named since the last move began, and so needs no line of its own. */
  #named = "";

  /**
   * @param {Values} values
   * @param {Table} table
   */
  constructor(values, table) {
    this.values = values;
    this.table = table;
  }

  /**
   * Events must come in order.
   * @param {any} event
   * @returns {string | null}
   */
  tell(event) {
    const { values } = this;
    switch (event.type) {
      case "tavola:played": {
        const types = values.scene.moves[event.move.replace(/^_+|_+$/g, "")]?.types;
        this.#named = JSON.stringify(event.values);
        return values.sentence(event.text, { ...event.values, seat: event.seat }, types);
      }
      case "tavola:said":
        return values.sentence(event.text, event.values);
      case "tavola:sealed":
        return `${values.name(event.seat)} has chosen.`;
      case "tavola:moved":
        return this.#moved(event);
      case "tavola:shown":
        return this.#shown(event);
      case "tavola:rolled":
        return this.#rolled(event);
      default:
        return event.type.startsWith("tavola:") ? null : eventText(event, this.table);
    }
  }

  /** @param {string} name */
  #part(name) {
    const { field, key } = splitName(name);
    const { areas } = this.values.scene;
    const area = areas.find((each) => each.name === field) ?? areas[0];
    return { area, key, owner: area.per_seat ? Number(key) : null };
  }

  /**
   * Null unless the viewer saw all of them.
   * @param {string} name
   * @param {unknown[]} pieces
   */
  #list(name, pieces) {
    if (!pieces.length || pieces.includes(null)) return null;
    return this.values.words(pieces, { kind: "list", item: this.#part(name).area.content });
  }

  /** @param {{source: string | null, target: string | null, pieces: unknown[]}} event */
  #moved({ source, target, pieces }) {
    if (!source || !target) return null;
    const [from, to] = [this.#part(source), this.#part(target)];
    const words = this.#list(target, pieces);
    const named = pieces.every((piece) => this.#named.includes(JSON.stringify(piece)));
    const kept = to.owner !== null && to.owner === from.owner;
    if (!words || kept || from.area.seen_by === "everyone") return null;
    if (to.owner !== null) return `${this.values.name(to.owner)} gets ${words}.`;
    if (named || to.area.hidden) return null;
    const [what, place] = [
      capitalised(words),
      titleOf(this.values, { ...to, key: null }).toLowerCase(),
    ];
    return pieces.length === 1 ? `${what} goes to the ${place}.` : `${what} go to the ${place}.`;
  }

  /** @param {{part: string, to: number[] | null, pieces: unknown[]}} event */
  #shown({ part: name, to, pieces }) {
    const part = this.#part(name);
    const [words, place] = [this.#list(name, pieces), titleOf(this.values, part)];
    this.#named += JSON.stringify(pieces);
    const owner = part.owner === null ? null : this.values.name(part.owner);
    if (to === null) return owner ? `${owner} shows ${words}.` : `${place} shows ${words}.`;
    const who = this.values.words(to, { kind: "list", item: { kind: "seat" } });
    if (!words) return owner ? `${owner} shows ${who} something.` : `${place} is shown to ${who}.`;
    return owner ? `${owner} shows ${who} ${words}.` : `${place} is shown to ${who}: ${words}.`;
  }

  /** @param {{part: string, faces: unknown[]}} event */
  #rolled({ part: name, faces }) {
    const { owner } = this.#part(name);
    const words = this.#list(name, faces);
    if (!words) return null;
    if (owner !== null) return `${this.values.name(owner)} rolls ${words}.`;
    return faces.length === 1 ? `The die shows ${words}.` : `The dice show ${words}.`;
  }
}
