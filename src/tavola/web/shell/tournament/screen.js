// A tournament for a projector: large, with nothing to press, and turning its own pages.

import { publicAddress } from "../../sdk/api.js";
import { loadStyle } from "../../sdk/board.js";
import { fill, html } from "../../sdk/dom.js";
import { icon } from "../../sdk/icons.js";
import { t } from "../../sdk/language.js";
import { urlOf } from "../../sdk/urls.js";
import { place, setText } from "../../sdk/widgets.js";
import { toolLabel } from "../layout.js";
import { adviceOnLan, isLocal } from "../table/sharing.js";
import { bracket, roundTables } from "./pairings.js";
import { entryList, standingsTable } from "./standings.js";
import { countdownText, entryCount, roundName } from "./words.js";

/** @import { Child } from "../../sdk/dom.js" */
/** @import { Cup } from "./cup.js" */

const TURN_MS = 8000;
const SCREEN_COLUMNS = 4;

/**
 * Where the tournament has got to.
 * @param {Cup} cup
 */
export function headline({ info, name }) {
  const { status, called_off, round, planned_rounds, rounds, standings } = info;
  if (called_off) return t("The tournament was called off");
  if (status === "finished") return t("Won by {names}", { names: name(standings[0].entry) });
  if (!round) return t("Taking entries");
  const { knockout, over } = rounds[round - 1];
  if (over) return t("Next: {round}", { round: roundName(info, round) });
  if (knockout) return roundName(info, round - 1);
  return t("Round {number} of {total}", { number: round, total: planned_rounds });
}

/** A heading over content that may be taller than the screen. */
class Pane {
  #heading = html("h2");
  #window = html("div", { class: "screen-window", tabindex: 0 });
  element = html("section", {}, this.#heading, this.#window);

  /**
   * @param {string} heading
   * @param {...Child} content
   */
  show(heading, ...content) {
    const top = this.#window.scrollTop;
    setText(this.#heading, heading);
    fill(this.#window, ...content);
    this.#window.scrollTop = top;
  }

  /** To the first row that is not wholly shown, or from the end back to the top. */
  turn() {
    const { top, bottom, height } = this.#window.getBoundingClientRect();
    const rows = [...this.#window.querySelectorAll("li, tbody tr")];
    const boxes = rows.map((row) => row.getBoundingClientRect());
    const cut = boxes.filter((box) => box.bottom > bottom + 1 && box.height < height);
    const head = this.#window.querySelector("thead")?.offsetHeight ?? 0;
    const next = Math.min(...cut.map((box) => box.top)) - top - head;
    this.#window.scrollTop = cut.length ? this.#window.scrollTop + next : 0;
  }
}

/** @param {Cup} cup */
export async function showScreen(cup) {
  const style = loadStyle(urlOf("/web/shell/css/tournament-screen.css"), true);
  const [address] = await Promise.all([publicAddress(`/tournaments/${cup.info.id}`), style]);
  const qr = html("img", { src: urlOf(`${cup.path}/qr.svg`), alt: t("The link as a QR code") });
  const invitation = html(
    "div",
    { class: "screen-invitation" },
    isLocal(address) ? adviceOnLan() : qr,
    html("p", {}, address.replace(/^https?:\/\//, "")),
  );
  const [title, countdown] = [html("h2"), html("p", { class: "cup-countdown", role: "timer" })];
  const [left, right] = [new Pane(), new Pane()];
  const screen = html(
    "div",
    { class: "cup-screen" },
    html("header", { class: "cup-head" }, title, countdown),
    left.element,
    right.element,
  );
  cup.onTick = () => {
    setText(countdown, cup.following.online ? countdownText(cup.following) : t("Reconnecting…"));
  };
  cup.onChange = () => {
    const { info } = cup;
    fill(title, info.status === "finished" && !info.called_off && icon("cup"), headline(cup));
    screen.classList.toggle("crowded", info.entries.length > 12);
    screen.classList.toggle("wide", info.seeds.length > 0 && info.status === "playing");
    if (!info.round) {
      left.show(t("Scan to enter"), invitation);
      right.show(
        entryCount(info.entries.length),
        entryList(cup, [...cup.entries.values()].reverse(), false),
      );
      return;
    }
    if (info.seeds.length)
      left.show(t("Bracket"), bracket(cup, Math.max(0, info.round - 2), SCREEN_COLUMNS));
    else left.show(t("Tables"), roundTables(cup, info.round - 1, false));
    right.show(t("Standings"), standingsTable(cup, false));
  };
  setInterval(() => {
    for (const pane of [left, right]) pane.turn();
  }, TURN_MS);
  const close = html("a", { class: "button quiet", href: "#" }, toolLabel("close", t("Close")));
  fill(place("tools"), close);
  fill(place("page"), screen);
}
