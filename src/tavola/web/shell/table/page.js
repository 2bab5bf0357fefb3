// A live table: it hears the socket, and keeps the frame and the board up to date.

import { client, post } from "../../sdk/api.js";
import { MountedBoard, snapshotOf, timersAfter } from "../../sdk/board.js";
import { Connection } from "../../sdk/client/connection.js";
import { fill, html } from "../../sdk/dom.js";
import { keepingFocus } from "../../sdk/keys.js";
import { fromServer, t } from "../../sdk/language.js";
import { attempt, button, row, sheet, toast } from "../../sdk/widgets.js";
import { tellParent } from "../embedding.js";
import { showMessagePage, toolLabel } from "../layout.js";
import { keepNotifying } from "../notifications.js";
import { Frame } from "./frame.js";
import { claimSeat } from "./handover.js";
import { hosts, openTableMenu, seatChoices } from "./menus.js";
import { notices, watchingSign } from "./notices.js";
import { Prompt } from "./prompt.js";
import { ResultBanner } from "./result.js";
import { Social } from "./social.js";
import { WaitingRoom } from "./waiting-room.js";
import { Wishes } from "./wishes.js";

/** @import { Message, State, TableInfo } from "../../sdk/protocol" */
/** @import { Action } from "../../sdk/types" */

/** @param {string} id */
export async function openTable(id) {
  await claimSeat(id);
  addEventListener("hashchange", () => claimSeat(id));
  const { connection } = new TablePage(await Frame.load(id));
  keepNotifying(id, () => connection.sleep());
}

class TablePage {
  /** @type {State | null} The newest state. The board may still be drawing an older one. */
  #latest = null;
  /** @type {MountedBoard | null} */
  #mounted = null;
  /** @type {WaitingRoom | null} */
  #room = null;
  /** @type {Map<string, Promise<boolean>>} */
  #underway = new Map();
  /** The last entry that the player has seen or has made. */
  #knownSeq = 0;
  #loggedSeq = 0;
  /** When the clocks of `#latest` were read, or null while they stand. @type {number | null} */
  #runningSince = null;
  #notices = html("div", { "aria-live": "polite" });
  #resumeButtons = row();
  #watching = watchingSign();

  /** @param {Frame} frame */
  constructor(frame) {
    this.frame = frame;
    this.prompt = new Prompt(frame);
    this.connection = new Connection(client, frame.info.id, {
      hear: (message, greeting) => this.#hear(message, greeting),
      connection: (online) => {
        this.prompt.online = online;
        this.#refresh();
      },
      refused: ({ code, message }) =>
        code === "not_found"
          ? showMessagePage(t("This table is gone"), t("Its creator closed it, or nobody came."))
          : showMessagePage(t("This table cannot be shown"), fromServer(message)),
    });
    this.social = new Social(frame, (message) => this.connection.send(message));
    this.banner = new ResultBanner(frame);
    this.wishes = new Wishes(frame.path);
    frame.bar.after(this.wishes.element, this.#notices);
    frame.bar.prepend(this.#watching);
    frame.bar.append(
      this.banner.element,
      this.#resumeButtons,
      this.wishes.undo,
      this.social.picker,
    );
    const menu = () => openTableMenu(frame.info, this.#seat, this.prompt.out);
    if (frame.game.realtime) {
      frame.onRules = (dialog) => attempt(() => this.#pauseBotsFor(dialog));
      // Keys are the game's again as soon as a line of chat is sent.
      frame.talk.addEventListener("submit", () => frame.talk.querySelector("input")?.blur());
    }
    frame.show(frame.game.title, button(toolLabel("menu", t("Table")), menu, "quiet"));
    this.#refresh();
  }

  get #seat() {
    return this.#latest?.seat ?? null;
  }

  /**
   * Bots can wait while the only person at the table reads.
   * @param {HTMLDialogElement} dialog
   */
  async #pauseBotsFor(dialog) {
    const { info } = this.frame;
    const alone = info.seats.every((who, seat) => seat === this.#seat || who?.bot);
    if (!alone || this.#seat === null || !hosts(info) || info.paused) return;
    const closed = new Promise((resolve) => dialog.addEventListener("close", resolve));
    await post(`${this.frame.path}/pause`);
    await closed;
    await post(`${this.frame.path}/resume`);
  }

  /**
   * @param {Message} message
   * @param {boolean} greeting
   */
  #hear(message, greeting) {
    switch (message.type) {
      case "state":
        return this.#hearState(message, greeting);
      case "table":
        return this.#hearTable(message.table);
      case "muted":
        this.social.hearMuted(message.seats);
        return this.#refresh();
      case "pong":
        this.social.caughtUp = true;
        return;
      case "chat":
        return this.social.hearChat(message);
      case "kettle:types/user_ui":
        return this.social.hearPresence(message.user_ui);
      case "error":
        if (!message.id) this.social.chat.refused();
        return toast(fromServer(message.message));
    }
  }

  /** @param {TableInfo} info */
  #hearTable(info) {
    const [state, before] = [this.#latest, this.frame.info];
    this.frame.info = info;
    this.#refresh();
    if (!state || info.clocks_stand === before.clocks_stand) return;
    const passed = this.#runningSince ? (Date.now() - this.#runningSince) / 1000 : 0;
    const clocks = state.clocks?.map(
      (left, at) => left - (state.awaited.includes(at) ? passed : 0),
    );
    const timers = timersAfter(state.timers ?? {}, passed);
    this.#hearState({ ...state, clocks, timers, table: info }, false);
  }

  /**
   * @param {State} state
   * @param {boolean} greeting
   */
  #hearState(state, greeting) {
    const { frame } = this;
    const reseated = this.#mounted !== null && state.seat !== this.#seat;
    this.#latest = state;
    this.prompt.greeted = true;
    this.prompt.seat = state.seat;
    frame.info = state.table ?? frame.info;
    if (reseated) return this.#startOver();
    if (greeting) this.social.connected(state.seat);
    if (state.ack) this.#knownSeq = state.seq;
    if (state.table || greeting) this.#refresh();
    else this.wishes.update(frame.info, state.seat, state.seq);
    const clocks_stand = frame.info.paused || frame.info.clocks_stand || !!frame.info.set_aside;
    this.#runningSince = clocks_stand ? null : Date.now();
    frame.seats.setClocks(state.clocks ?? [], clocks_stand ? [] : state.awaited);
    if (state.view === null) {
      this.#mounted?.destroy();
      this.#mounted = null;
      frame.seats.showPosition(state, () => "");
      this.#drawn(state);
      return;
    }
    this.#mounted ??= this.#mount();
    const mounted = this.#mounted;
    // A state comes again, at the same `seq`, when only seats or the pause have changed.
    const events = state.seq > this.#loggedSeq ? state.events : [];
    this.#loggedSeq = state.seq;
    const begin = () => {
      this.prompt.awaited = state.awaited;
      this.prompt.out = Boolean(state.out);
      this.#knownSeq = Math.max(this.#knownSeq, state.seq);
      frame.log.add(events.map((event) => mounted.describe(event)));
      frame.seats.showPosition(state, (seat) => mounted.summary(state.view, seat));
      this.prompt.show();
    };
    mounted
      .show(snapshotOf({ ...state, clocks_stand, events: greeting ? [] : events }), begin)
      .then(() => mounted === this.#mounted && this.#drawn(state));
  }

  /** @param {State} state */
  #drawn(state) {
    if (state.result) {
      this.prompt.result = state.result;
      this.#refresh();
    }
    this.social.marks.draw();
    this.frame.mark(state);
    tellParent(this.frame.info.id, state);
  }

  /** The viewer has another seat, so board and log must be those of other eyes. */
  #startOver() {
    this.#mounted?.destroy();
    this.#mounted = this.prompt.fromGame = null;
    this.#loggedSeq = 0;
    this.frame.log.show([]);
    this.connection.startOver();
  }

  #mount() {
    const { board, ui, info, name } = this.frame;
    return new MountedBoard(board, ui, {
      players: info.seats.length,
      options: info.options,
      name,
      act: (action) => this.#act(action),
      choose: (type, chosen) => this.connection.choose(type, chosen),
      point: (pointing) => this.social.pointer.point(pointing),
      prompt: (text) => {
        this.prompt.fromGame = text;
        this.prompt.show();
      },
    });
  }

  /** @param {Action} action */
  #act(action) {
    // In real time, a move that arrives after a reconnection would land on another position.
    if (this.frame.game.realtime) return this.connection.act(action, { repeat: false });
    // A second click while the first is on its way is the same move.
    const key = JSON.stringify(action);
    const { awaited } = this.prompt;
    const alone = awaited.length === 1 && awaited[0] === this.#seat && !this.#underway.size;
    const outcome =
      this.#underway.get(key) ??
      this.connection.act(action, { seq: alone ? this.#knownSeq : undefined }).finally(() => {
        this.#underway.delete(key);
        this.frame.board.ariaBusy = String(this.#underway.size > 0);
      });
    this.#underway.set(key, outcome);
    this.frame.board.ariaBusy = "true";
    return outcome;
  }

  /** Draw all that follows from the table's info. */
  #refresh() {
    const { frame, social } = this;
    const { info } = frame;
    const seat = this.#seat;
    social.update(seat);
    this.wishes.update(info, seat, this.#latest?.seq ?? info.seq);
    const { muted } = social;
    frame.seats.describe(info, { seat, muted, menuOf: (other) => this.#seatMenu(other) });
    this.#watching.hidden = this.#latest?.seat !== null || info.status !== "playing";
    if (info.status !== "waiting") this.#room?.element.remove();
    else if (this.#latest) {
      this.#room ??= new WaitingRoom(frame);
      this.#room.update(seat);
    }
    if (this.prompt.result) this.banner.show(this.prompt.result, seat);
    keepingFocus(this.#notices, () => fill(this.#notices, notices(info, seat)));
    const standIn = seat !== null && info.seats[seat]?.stand_in && !info.seats[seat].resigned;
    fill(
      this.#resumeButtons,
      info.paused &&
        !this.prompt.missing().length &&
        hosts(info) &&
        button(t("Resume"), () => post(`${this.frame.path}/resume`), "primary small"),
      standIn &&
        !info.set_aside &&
        info.status === "playing" &&
        button(t("Take my seat back"), () => post(`${this.frame.path}/return`), "primary small"),
    );
    this.prompt.show();
  }

  /** @param {number} seat */
  #seatMenu(seat) {
    const { frame, social } = this;
    if (seat === this.#seat || !frame.info.seats[seat]) return null;
    return () => {
      const muted = social.muted.includes(seat);
      const setMuted = (/** @type {boolean} */ on) => social.mute(seat, on);
      sheet(frame.name(seat), seatChoices(frame.info, seat, { own: this.#seat, muted, setMuted }));
    };
  }
}
