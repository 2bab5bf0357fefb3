// The labels that show who sits where, with their clocks and what they say.

import { fill, html, spoken } from "../../sdk/dom.js";
import { icon } from "../../sdk/icons.js";
import { t } from "../../sdk/language.js";
import { seatColor, token } from "../../sdk/pieces.js";
import { setText, tag } from "../../sdk/widgets.js";
import { countdown } from "../../sdk/words.js";

/** @import { SeatInfo, TableInfo } from "../../sdk/protocol" */

const BUBBLE_MS = 4000;
const TICK_MS = 250;
const SHORT_OF_TIME_S = 10;

/** @param {string} name */
export const initial = (name) => ([...name][0] ?? "").toUpperCase();

/**
 * @param {SeatInfo} who
 * @param {TableInfo} info
 */
function condition(who, info) {
  if (info.status === "finished") return who.rematch && !who.bot ? t("wants a rematch") : "";
  if (who.resigned) return t("resigned");
  if (who.offer_awaits.length) return t("may go to someone else");
  if (who.offered) return t("a link to this seat is out");
  if (who.stand_in) return who.timed_out ? t("out of time: a bot stands in") : t("a bot stands in");
  if (who.away) return t("away");
  if (!who.connected && !who.bot) return t("offline");
  return who.old_client ? t("old client") : "";
}

class SeatLabel {
  badge = html("span", { class: "seat-label-badge" });
  name = html("span", { class: "seat-label-name" });
  summary = html("span", { class: "seat-label-summary" });
  condition = html("span", { class: "seat-label-condition" });
  turn = html("span", { class: "visually-hidden" });
  clock = html("span", { class: "clock", role: "timer", hidden: true });
  menu = html(
    "button",
    { type: "button", class: "seat-label-menu bare", hidden: true },
    icon("dots"),
  );
  speech = html("span", { class: "seat-label-speech", "aria-live": "polite" });

  /** @param {number} seat */
  constructor(seat) {
    const note = html("span", { class: "seat-label-note" }, this.summary, this.condition);
    this.element = html(
      "li",
      { class: "seat-label panel", "data-seat": seat, style: { "--seat": seatColor(seat) } },
      this.badge,
      [this.name, note, this.turn, this.speech],
      this.clock,
      this.menu,
    );
  }
}

export class Seats {
  element = html("ol", { class: "seats stack plain-list", "aria-label": t("Seats") });
  /** On a phone the labels lie below the board, so these two repeat above it what cannot wait. */
  runningClock = html("span", { class: "running-clock", "aria-hidden": "true", hidden: true });
  speech = html("p", { class: "speech", "aria-hidden": "true" });
  /** @type {number | null} */
  #own = null;
  /** @type {SeatLabel[]} */
  #labels = [];
  #clocks = { left: /** @type {number[]} */ ([]), running: /** @type {number[]} */ ([]), at: 0 };
  #ticker = 0;

  /**
   * @param {TableInfo} info
   * @param {object} [viewer]
   * @param {number | null} [viewer.seat]
   * @param {number[]} [viewer.muted]
   * @param {(seat: number) => (() => void) | null} [viewer.menuOf] What opens a seat's menu, if any.
   */
  describe(info, { seat: own = null, muted = [], menuOf = () => null } = {}) {
    this.#own = own;
    if (this.#labels.length !== info.seats.length) {
      this.#labels = info.seats.map((_, seat) => new SeatLabel(seat));
      fill(this.element, ...this.#labels.map((label) => label.element));
    }
    for (const [seat, who] of info.seats.entries()) {
      const label = this.#labels[seat];
      const name = who?.name ?? t("Free seat");
      fill(label.badge, token(seat, who ? initial(name) : ""));
      fill(
        label.name,
        html("bdi", { class: "clip" }, name),
        seat === own && tag(t("you")),
        who?.bot && tag(t("bot")),
        muted.includes(seat) && [icon("mute"), spoken(t("muted"))],
      );
      fill(label.condition, who && condition(who, info));
      if (muted.includes(seat)) fill(label.speech);
      label.element.classList.toggle("free", !who);
      label.menu.onclick = menuOf(seat);
      label.menu.hidden = !label.menu.onclick;
      label.menu.setAttribute("aria-label", t("Options for {name}", { name }));
    }
  }

  /**
   * @param {{awaited: number[], result: {winners: number[]} | null}} position
   * @param {(seat: number) => string} summary
   */
  showPosition({ awaited, result }, summary) {
    for (const [seat, label] of this.#labels.entries()) {
      const won = result?.winners.includes(seat) ?? false;
      label.element.classList.toggle("awaited", awaited.includes(seat));
      label.element.classList.toggle("won", won);
      setText(label.turn, won ? t("won") : awaited.includes(seat) ? t("to move") : "");
      setText(label.summary, summary(seat));
    }
  }

  /**
   * @param {number[]} left Seconds, by seat.
   * @param {number[]} running
   */
  setClocks(left, running) {
    // `performance.now` stands still while a phone sleeps, and the table's clocks do not.
    this.#clocks = { left, running, at: Date.now() };
    clearInterval(this.#ticker);
    if (left.length && running.length) this.#ticker = setInterval(() => this.#tick(), TICK_MS);
    this.#tick();
  }

  #tick() {
    const { left, running, at } = this.#clocks;
    for (const [seat, { clock }] of this.#labels.entries()) {
      clock.hidden = left[seat] === undefined;
      if (clock.hidden) continue;
      const runs = running.includes(seat);
      const seconds = left[seat] - (runs ? (Date.now() - at) / 1000 : 0);
      setText(clock, countdown(seconds));
      clock.classList.toggle("running", runs);
      clock.classList.toggle("short", runs && seconds < SHORT_OF_TIME_S);
    }
    const seat = running.find((one) => one === this.#own) ?? running[0];
    const { clock } = this.#labels[seat] ?? {};
    this.runningClock.hidden = !clock || clock.hidden;
    this.runningClock.classList.toggle("short", Boolean(clock?.matches(".short")));
    if (clock) fill(this.runningClock, token(seat), clock.textContent);
  }

  /**
   * Show a speech bubble for a moment.
   * @param {number} seat
   * @param {string} text
   */
  speak(seat, text) {
    const label = this.#labels[seat];
    if (!label) return;
    const bubble = html("span", { class: "bubble" }, html("bdi", {}, text));
    fill(label.speech, bubble);
    const name = html("b", {}, label.name.firstChild?.textContent);
    const line = html("span", {}, token(seat), name, " ", html("bdi", {}, text));
    fill(this.speech, line);
    for (const element of [bubble, line]) setTimeout(() => element.remove(), BUBBLE_MS);
  }
}
