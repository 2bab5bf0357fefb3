import { html } from "../../sdk/dom.js";
import { icon } from "../../sdk/icons.js";
import { token } from "../../sdk/pieces.js";
import { attempt } from "../../sdk/widgets.js";
import { feed } from "./log.js";

/** @import { ChatLine } from "../../sdk/protocol" */

export class Chat {
  #feed = feed("chat", "Chat");
  #input = html("input", { "aria-label": "Say something", autocomplete: "off" });
  /** @type {Map<number, HTMLElement>} */
  #shown = new Map();
  /** What was sent last, until it comes back as a line. */
  #unconfirmed = "";

  /** @param {(text: string) => Promise<void>} say */
  constructor(say) {
    const submit = async () => {
      const text = this.#input.value.trim();
      if (!text) return;
      this.#unconfirmed = text;
      this.#input.value = "";
      await say(text).catch((error) => {
        this.refused();
        throw error;
      });
    };
    const form = html(
      "form",
      {
        class: "one-line",
        // A game's own keys listen on the document, and must not hear what is typed here.
        onkeydown: (event) => event.stopPropagation(),
        onsubmit: (event) => {
          event.preventDefault();
          attempt(submit);
        },
      },
      this.#input,
      html("button", { class: "button quiet", "aria-label": "Send" }, icon("send")),
    );
    const heading = html("h2", {}, "Chat");
    this.element = html("section", { class: "chat" }, heading, this.#feed.element, form);
  }

  /** @param {boolean} spectatorsOnly Whether players will not hear this viewer yet. */
  setAudience(spectatorsOnly) {
    this.#input.placeholder = spectatorsOnly ? "Say to other spectators…" : "Say something…";
  }

  /**
   * Show the lines that are new, and return them. Spectators' lines may come late.
   * @param {ChatLine[]} lines
   */
  add(lines) {
    const fresh = lines.filter(({ number }) => !this.#shown.has(number));
    for (const { number, name, seat, text } of fresh) {
      const speaker = seat === null ? `${name} (watching)` : [token(seat), name];
      const line = html("p", {}, html("b", {}, speaker), " ", html("bdi", {}, text));
      const later = [...this.#shown.keys()].filter((other) => other > number);
      if (later.length) this.#shown.get(Math.min(...later))?.before(line);
      else this.#feed.add([line]);
      this.#shown.set(number, line);
      if (text === this.#unconfirmed) this.#unconfirmed = "";
    }
    return fresh;
  }

  /** Give a refused line back to its writer. */
  refused() {
    this.#input.value ||= this.#unconfirmed;
    this.#unconfirmed = "";
  }
}
