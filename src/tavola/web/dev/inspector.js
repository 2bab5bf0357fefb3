// The log, the last move's events with their audiences, and the whole state.

import { fill, html } from "../sdk/dom.js";
import { keepingFocus } from "../sdk/keys.js";
import { tag } from "../sdk/widgets.js";
import { resultText } from "../sdk/words.js";
import { seatName } from "./panel.js";
import { tree } from "./tree.js";

/** @import { Picture, Position } from "./session" */

export class Inspector {
  #result = html("p", { id: "result", role: "status" });
  #log = html("ol", { id: "log" });
  #events = html("ul", { id: "events" });
  #state = html("div", { id: "state" });
  /** @type {Position[]} The position on show, and the different one before it. */
  #shown = [];

  /**
   * @param {HTMLElement} root
   * @param {(cursor: number) => void} seek
   */
  constructor(root, seek) {
    this.seek = seek;
    /** @type {[string, HTMLElement][]} */
    const parts = [
      ["Log", this.#log],
      ["Events of this move", this.#events],
      ["Full state", this.#state],
    ];
    const sections = parts.map(([title, body]) =>
      html("section", { class: "panel" }, html("h2", {}, title), body),
    );
    fill(root, this.#result, sections);
  }

  /** @param {Picture} picture */
  show(picture) {
    const { position } = picture;
    const { result, told } = position;
    const before = this.#shown[0]?.seq === position.seq ? this.#shown[1] : this.#shown[0];
    this.#shown = [position, before];
    fill(this.#result, resultText(result, seatName));
    fill(this.#state, tree(position.state, "state", (before ?? position).state));
    const events = told.map(({ event: { type, ...fields }, to }) => {
      const audience = to ? to.map(seatName).join(", ") : "Everyone";
      const values = Object.entries(fields).map(
        ([key, value]) => ` ${key}=${JSON.stringify(value)}`,
      );
      return html("li", {}, tag(audience), " ", type, values);
    });
    fill(this.#events, events.length ? events : html("li", { class: "muted" }, "None"));
    this.#showLog(picture);
  }

  /** @param {Picture} picture */
  #showLog({ log, cursor, playable }) {
    const rows = ["Start", ...log].map((text, at) => {
      const attributes = {
        type: "button",
        disabled: at > playable,
        "aria-current": at === cursor && "step",
        onclick: () => this.seek(at),
      };
      return html("li", {}, html("button", attributes, html("span", {}, at), text));
    });
    keepingFocus(this.#log, () => fill(this.#log, rows));
    this.#log.scrollTop = rows[cursor].offsetTop - this.#log.clientHeight / 2;
  }
}
