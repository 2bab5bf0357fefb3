import { html } from "../../sdk/dom.js";
import { patch } from "../../sdk/patch.js";

/** Older lines leave the page; the replay has them all. */
const MOST_LINES = 500;

/** A list that shows its newest line, unless the reader has scrolled back. The scrolling is CSS's. */
export class Feed {
  #lines = html("div");

  /**
   * @param {string} id Of the part that scrolls.
   * @param {string} kind The whole's class.
   * @param {string} title
   */
  constructor(id, kind, title) {
    const scrolling = { id, class: "feed", role: "log", tabindex: 0, "aria-label": title };
    const body = html("div", scrolling, this.#lines);
    this.element = html("section", { class: kind }, html("h2", {}, title), body);
  }

  /** @param {Element[]} lines Those that are on show already stay, and are not announced again. */
  show(lines) {
    patch(this.#lines, lines.slice(-MOST_LINES));
  }

  /** @param {(string | null)[]} sentences */
  add(sentences) {
    const added = sentences.filter(Boolean).map((sentence) => html("p", {}, sentence));
    this.#lines.append(...added.slice(-MOST_LINES));
    while (this.#lines.childElementCount > MOST_LINES) this.#lines.firstElementChild?.remove();
  }
}
