import { html } from "../../sdk/dom.js";
import { icon } from "../../sdk/icons.js";
import { t } from "../../sdk/language.js";
import { token } from "../../sdk/pieces.js";
import { attempt, iconButton, plainForm } from "../../sdk/widgets.js";
import { feed } from "./log.js";

/** @import { ChatLine } from "../../sdk/protocol" */

export class Chat {
  #feed = feed("chat", t("Chat"));
  #input = html("input", { "aria-label": t("Say something"), autocomplete: "off" });
  /** @type {Map<number, {line: ChatLine, element: HTMLElement}>} */
  #shown = new Map();
  /** @type {HTMLElement} */
  #form;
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
    this.#form = plainForm({ class: "one-line" }, () => attempt(submit), this.#input, send);
    // A game's own keys listen on the document, and must not hear what is typed here.
    this.#form.addEventListener("keydown", (event) => event.stopPropagation());
    const heading = html("h2", {}, t("Chat"));
    this.element = html("section", { class: "chat" }, heading, this.#feed.element, this.#form);
  }

  /** @param {(lines: ChatLine[]) => unknown} report */
  offerReports(report) {
    const lines = () => [...this.#shown.values()].map(({ line }) => line);
    const open = () => report(lines().sort((a, b) => a.number - b.number));
    this.#form.append(iconButton("flag", t("Report a line or a player"), open));
  }

  /** @param {number[]} numbers */
  remove(numbers) {
    for (const number of numbers) {
      this.#shown.get(number)?.element.remove();
      this.#shown.delete(number);
    }
  }

  /** @param {boolean} spectatorsOnly Whether players will not hear this viewer yet. */
  setAudience(spectatorsOnly) {
    this.#input.placeholder = spectatorsOnly ? t("Say to other spectators…") : t("Say something…");
  }

  /**
   * Show the lines that are new, and return them. Spectators' lines may come late.
   * @param {ChatLine[]} lines
   */
  add(lines) {
    const fresh = lines.filter(({ number }) => !this.#shown.has(number));
    for (const line of fresh) {
      const { number, name, seat, text } = line;
      const speaker = seat === null ? t("{name} (watching)", { name }) : [token(seat), name];
      const element = html("p", {}, html("b", {}, speaker), " ", html("bdi", {}, text));
      const later = [...this.#shown.keys()].filter((other) => other > number);
      if (later.length) this.#shown.get(Math.min(...later))?.element.before(element);
      else this.#feed.add([element]);
      this.#shown.set(number, { line, element });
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
