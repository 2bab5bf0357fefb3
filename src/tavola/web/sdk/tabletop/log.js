// The events of a game of parts, as sentences.

import { eventText } from "../generic/text.js";
import { fromRules, language, t, tn } from "../language.js";
import { capitalised } from "../words.js";
import { titleOf } from "./areas.js";
import { splitName } from "./view.js";

/** @import { Table } from "../types" */
/** @import { Values } from "./values.js" */

export class LogWriter {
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
        return values.sentence(fromRules(event.text), { ...event.values, seat: event.seat }, types);
      }
      case "tavola:said":
        return values.sentence(fromRules(event.text), event.values);
      case "tavola:sealed":
        return t("{name} has chosen.", { name: values.name(event.seat) });
      case "tavola:moved":
        return this.#moved(event);
      case "tavola:shown":
        return this.#shown(event);
      case "tavola:rolled":
        return this.#rolled(event);
      default:
        return event.type.startsWith("tavola:")
          ? null
          : eventText(event, { ...this.table, takesText: values.takesText });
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
    if (to.owner !== null)
      return t("{name} gets {pieces}.", { name: this.values.name(to.owner), pieces: words });
    if (named || to.area.hidden) return null;
    const title = titleOf(this.values, { ...to, key: null });
    const place = language === "en" ? title.toLowerCase() : title;
    return capitalised(
      tn("{pieces} goes to the {place}.", "{pieces} go to the {place}.", pieces.length, {
        pieces: words,
        place,
      }),
    );
  }

  /** @param {{part: string, to: number[] | null, pieces: unknown[]}} event */
  #shown({ part: name, to, pieces }) {
    const part = this.#part(name);
    const [words, place] = [this.#list(name, pieces), titleOf(this.values, part)];
    this.#named += JSON.stringify(pieces);
    const owner = part.owner === null ? null : this.values.name(part.owner);
    if (to === null) return t("{owner} shows {pieces}.", { owner: owner ?? place, pieces: words });
    const who = this.values.words(to, { kind: "list", item: { kind: "seat" } });
    const told = { owner, place, who, pieces: words };
    if (owner)
      return words
        ? t("{owner} shows {who} {pieces}.", told)
        : t("{owner} shows {who} something.", told);
    return words
      ? t("{place} is shown to {who}: {pieces}.", told)
      : t("{place} is shown to {who}.", told);
  }

  /** @param {{part: string, faces: unknown[]}} event */
  #rolled({ part: name, faces }) {
    const { owner } = this.#part(name);
    const words = this.#list(name, faces);
    if (!words) return null;
    if (owner !== null)
      return t("{name} rolls {faces}.", { name: this.values.name(owner), faces: words });
    return tn("The die shows {faces}.", "The dice show {faces}.", faces.length, { faces: words });
  }
}
