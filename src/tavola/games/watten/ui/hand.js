// The viewer's own cards. Each keeps its element, so that a focus or a drag outlasts a redraw.

import { animate, html, spoken } from "/web/dom.js";
import { face } from "./art.js";
import { cardName, className, rankOf, suitOf, WELI } from "./words.js";

/** @import { Action, View } from "./types.d.ts" */

/** @param {number} card */
const height = (card) => (card === WELI ? -1 : rankOf(card));

export class Hand {
  element = html("div", { class: "wt-hand", role: "group", "aria-label": "Your hand" });
  /** @type {Map<number, HTMLButtonElement>} */
  #buttons = new Map();

  /** @param {(card: number) => void} pick */
  constructor(pick) {
    this.pick = pick;
    this.element.addEventListener("keydown", (event) => this.#steer(event));
  }

  /** @param {View} view @param {Action[]} legal */
  draw({ hand, powers }, legal) {
    const cards = (hand ?? []).map((card, at) => ({ card, power: powers?.[at] ?? 0 }));
    const strength = (/** @type {number} */ power) => (className(power) ? power : 0);
    cards.sort(
      (a, b) =>
        strength(b.power) - strength(a.power) ||
        suitOf(a.card) - suitOf(b.card) ||
        height(b.card) - height(a.card),
    );
    const hadFocus = this.element.contains(document.activeElement);
    for (const [card, button] of this.#buttons) {
      if (!hand?.includes(card)) {
        button.remove();
        this.#buttons.delete(card);
      }
    }
    const offered = legal.flatMap((move) => ("card" in move ? [move.card] : []));
    this.element.toggleAttribute("data-choosing", offered.length > 0);
    cards.forEach(({ card, power }, place) => {
      const button = this.#buttons.get(card) ?? this.#deal(card, place);
      button.dataset.kind = className(power);
      button.ariaDisabled = String(!offered.includes(card));
      const there = this.element.children[place] ?? null;
      if (there !== button) this.element.insertBefore(button, there);
    });
    if (hadFocus && !this.element.contains(document.activeElement)) this.focus();
  }

  focus() {
    const playable = this.element.querySelector("[aria-disabled=false]");
    const first = playable ?? this.element.firstElementChild;
    if (first instanceof HTMLElement) first.focus({ preventScroll: true });
  }

  /** @param {number} card @param {number} place */
  #deal(card, place) {
    const onclick = () => this.pick(card);
    const attributes = { type: "button", class: "wt-card", "data-piece": card, onclick };
    const name = spoken(cardName(card));
    const button = html("button", attributes, face(card), name);
    this.#buttons.set(card, button);
    const from = { opacity: 0, transform: "translateY(-60%) scale(0.6)", offset: 0 };
    animate(button, [from], {
      duration: 260,
      delay: 60 * place,
      fill: "backwards",
      easing: "ease-out",
    });
    return button;
  }

  /** @param {KeyboardEvent} event */
  #steer(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const buttons = [...this.element.querySelectorAll("button")];
    const at = buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    buttons.at((at + step) % buttons.length)?.focus();
  }
}
