import { html } from "../../sdk/dom.js";
import { icon } from "../../sdk/icons.js";
import { t } from "../../sdk/language.js";
import { token } from "../../sdk/pieces.js";
import { attempt, plainForm } from "../../sdk/widgets.js";
import { Feed } from "./feed.js";

/** @import { ChatLine } from "../../sdk/protocol" */

/** @param {ChatLine} line */
function drawLine({ number, name, seat, text }) {
  const speaker = seat === null ? t("{name} (watching)", { name }) : [token(seat), name];
  return html("p", { "data-key": number }, html("b", {}, speaker), " ", html("bdi", {}, text));
}

export class Chat {
  #feed = new Feed("chat", "chat", t("Chat"));
  element = this.#feed.element;
  #input = html("input", { "aria-label": t("Say something"), autocomplete: "off" });
  /** @type {ChatLine[]} The oldest first. */
  lines = [];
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
    const send = html("button", { class: "button quiet", "aria-label": t("Send") }, icon("send"));
    this.form = plainForm({ class: "one-line" }, () => attempt(submit), this.#input, send);
    // A game's own keys listen on the document, and must not hear what is typed here.
    this.form.addEventListener("keydown", (event) => event.stopPropagation());
    this.element.append(this.form);
  }

  /** @param {boolean} spectatorsOnly Whether players will not hear this viewer yet. */
  setAudience(spectatorsOnly) {
    this.#input.placeholder = spectatorsOnly ? t("Say to other spectators…") : t("Say something…");
  }

  /**
   * Show the lines that are new, and return them. Spectators' lines may come late.
   * @param {ChatLine[]} lines
   * @param {number[]} removed The numbers of lines that go first.
   */
  update(lines, removed) {
    const kept = this.lines.filter(({ number }) => !removed.includes(number));
    const fresh = lines.filter(({ number }) => !kept.some((line) => line.number === number));
    if (fresh.some(({ text }) => text === this.#unconfirmed)) this.#unconfirmed = "";
    this.lines = [...kept, ...fresh].sort((a, b) => a.number - b.number);
    this.#feed.show(this.lines.map(drawLine));
    return fresh;
  }

  /** Give a refused line back to its writer. */
  refused() {
    this.#input.value ||= this.#unconfirmed;
    this.#unconfirmed = "";
  }
}
