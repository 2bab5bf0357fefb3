import { html } from "../../sdk/dom.js";
import { icon } from "../../sdk/icons.js";
import { t } from "../../sdk/language.js";
import { token } from "../../sdk/pieces.js";
import { attempt, iconButton, plainForm } from "../../sdk/widgets.js";
import { Feed } from "./feed.js";

/** @import { ChatLine } from "../../sdk/protocol" */

export class Chat {
  #feed = new Feed("chat", "chat", t("Chat"));
  element = this.#feed.element;
  #input = html("input", { "aria-label": t("Say something"), autocomplete: "off" });
  /** @type {{line: ChatLine, element: HTMLElement}[]} The oldest first. */
  #shown = [];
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
    this.element.append(this.#form);
  }

  /** @param {(lines: ChatLine[]) => unknown} report */
  offerReports(report) {
    const open = () => report(this.#shown.map(({ line }) => line));
    this.#form.append(iconButton("flag", t("Report a line or a player"), open));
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
    const kept = this.#shown.filter(({ line }) => !removed.includes(line.number));
    const fresh = lines.filter(({ number }) => !kept.some(({ line }) => line.number === number));
    for (const line of fresh) {
      const { name, seat, text } = line;
      const speaker = seat === null ? t("{name} (watching)", { name }) : [token(seat), name];
      const element = html("p", {}, html("b", {}, speaker), " ", html("bdi", {}, text));
      kept.push({ line, element });
      if (text === this.#unconfirmed) this.#unconfirmed = "";
    }
    this.#shown = kept.sort((a, b) => a.line.number - b.line.number);
    this.#feed.show(this.#shown.map(({ element }) => element));
    return fresh;
  }

  /** Give a refused line back to its writer. */
  refused() {
    this.#input.value ||= this.#unconfirmed;
    this.#unconfirmed = "";
  }
}
