// The line above the board, and the other ways of saying that it is your move.

import { t, tn } from "../../sdk/language.js";
import { setText } from "../../sdk/widgets.js";
import { listed, waitingFor } from "../../sdk/words.js";
import { notifyIfHidden } from "../notifications.js";
import { chime } from "./chime.js";

/** @import { Result } from "../../sdk/protocol" */
/** @import { Frame } from "./frame.js" */

/** After a shorter wait the player is still looking, and needs no chime. */
const LONG_WAIT_MS = 2000;

export class Prompt {
  online = true;
  greeted = false;
  /** @type {Result | null} Once the board has drawn it. */
  result = null;
  /** The viewer is out of a game that goes on. */
  out = false;
  /** @type {number | null} */
  seat = null;
  /** @type {number[]} In the position that the board shows. */
  awaited = [];
  /** @type {string | null} */
  fromGame = null;
  #waitingSince = performance.now();
  #wasWaiting = false;

  /** @param {Frame} frame */
  constructor(frame) {
    this.frame = frame;
  }

  show() {
    const { prompt, game, info } = this.frame;
    const [state, text] = this.#situation();
    if (prompt.dataset.state === "yours") this.#waitingSince = performance.now();
    if (state === "yours" && performance.now() - this.#waitingSince > LONG_WAIT_MS) chime();
    if (state === "yours" && prompt.dataset.state === "calm" && !game.realtime) {
      notifyIfHidden(info.id, game.title, t("It is your move."));
    }
    const hasStarted = this.#wasWaiting && info.status === "playing";
    if (hasStarted && this.seat !== null && (game.realtime || !info.awaited.includes(this.seat))) {
      notifyIfHidden(info.id, game.title, t("Your game has started."));
    }
    this.#wasWaiting = info.status === "waiting";
    prompt.dataset.state = state;
    prompt.hidden = !text;
    setText(prompt, text);
    document.title = `${state === "yours" ? `● ${t("Your move")} · ` : ""}${game.title} · Tavola`;
  }

  /** @returns {[state: string, text: string]} */
  #situation() {
    const { info, name, game } = this.frame;
    const { seat, awaited } = this;
    if (!this.online) return ["offline", t("Connection lost. Reconnecting…")];
    if (!this.greeted) return ["calm", t("Connecting…")];
    if (this.result) return ["calm", ""];
    if (info.set_aside) return ["halted", t("This game cannot go on.")];
    if (info.status === "waiting") return ["calm", t("The game starts when every seat is taken.")];
    if (info.paused) return ["halted", this.#whyPaused()];
    const own = seat === null ? null : info.seats[seat];
    if (own?.resigned) return ["calm", t("You have resigned.")];
    if (this.out) return ["calm", t("You are out. The others play on.")];
    if (own?.stand_in) return ["halted", t("A bot is playing for you.")];
    const mine = seat !== null && awaited.includes(seat);
    const state = mine ? "yours" : "calm";
    if (this.fromGame) return [state, this.fromGame];
    if (mine) return [state, game.realtime ? t("Play!") : t("Your move")];
    return [state, awaited.length ? waitingFor(awaited.map(name)) : t("One moment…")];
  }

  /** The names of those whom a pause waits for. In real time, a dropped connection is enough. */
  missing() {
    const { info, game } = this.frame;
    return info.seats.flatMap((who) => {
      const dropped = game.realtime && who && !who.bot && !who.connected;
      return who && (who.away || dropped) && !who.stand_in ? [who.name] : [];
    });
  }

  #whyPaused() {
    const away = this.missing();
    if (!away.length) return t("The game is paused.");
    return tn(
      "The game is paused. {names} is away.",
      "The game is paused. {names} are away.",
      away.length,
      { names: listed(away) },
    );
  }
}
