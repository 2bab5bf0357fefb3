// A table as a store: one immutable state, replaced whenever the server says something new.

import { Connection } from "./connection.js";
import { ApiError, NOT_SENT } from "./errors.js";

/** @import * as protocol from "../protocol.js" */
/** @import { Tavola } from "./tavola.js" */

const KEPT_EVENTS = 500;
const KEPT_LINES = 200;
const CLOSED = { code: "closed", message: "The table’s connection was closed." };

/**
 * @typedef {object} GameTypes `tavola types GAME` writes these for a game, as `Game`.
 * @property {any} view
 * @property {{type: string, [field: string]: any}} action
 * @property {{type: string, [field: string]: any}} event
 */

/**
 * @template {GameTypes} G
 * @typedef {object} TableState
 * @property {"connecting" | "online" | "offline" | "closed"} connection
 * @property {ApiError | null} error Why the server will not show the table, if it will not.
 * @property {protocol.TableInfo | null} table Its seats and settings.
 * @property {protocol.Status | null} status
 * @property {number} seq
 * @property {number | null} seat Null for a spectator.
 * @property {G["view"] | null} view Null until play starts.
 * @property {G["action"][]} legal Empty while there is no connection, as are `open` and `choices`.
 * @property {string[]} open
 * @property {Record<string, protocol.Choice>} choices
 * @property {number[]} awaited
 * @property {number[]} clocks Seconds left at `at`, as are `timers`.
 * @property {Record<string, number>} timers
 * @property {number} at When the position came, by `Date.now()`.
 * @property {protocol.Result | null} result
 * @property {(G["event"] | protocol.Notice)[]} events The latest, oldest first.
 * @property {protocol.ChatLine[]} chat
 * @property {number[]} muted
 * @property {Record<number, protocol.MouseInfo>} pointing By seat.
 */

/**
 * @template {GameTypes} G
 * @typedef {object} Happenings
 * @property {G["event"] | protocol.Notice} event
 * @property {{seat: number, emote: number}} emote
 * @property {ApiError} refusal Of a line of chat, or anything else that has no promise.
 */

const NO_MOVES = { legal: [], open: [], choices: {} };
/** @type {TableState<any>} */
const EMPTY = {
  ...{ connection: "connecting", error: null, table: null, status: null, seq: 0, seat: null },
  ...{ view: null, ...NO_MOVES, awaited: [], clocks: [], timers: {}, at: 0, result: null },
  ...{ events: [], chat: [], muted: [], pointing: {} },
};

/** @template {GameTypes} [G=GameTypes] */
export class LiveTable {
  /** @type {TableState<G>} */
  #state = EMPTY;
  /** @type {Connection | null} */
  #connection = null;
  /** @type {Set<{kind: string, hear: (detail: any) => void}>} */
  #listeners = new Set();
  /** @type {Map<string, Promise<unknown>>} */
  #underway = new Map();
  #tavola;

  /**
   * @param {Tavola} tavola
   * @param {string} id
   */
  constructor(tavola, id) {
    this.#tavola = tavola;
    this.id = id;
  }

  /** @returns {TableState<G>} The same object until something changes. */
  getSnapshot = () => this.#state;

  /**
   * @param {(state: TableState<G>) => void} subscriber
   * @returns {() => void} Unsubscribes.
   */
  subscribe = (subscriber) => this.#listen("state", subscriber);

  /**
   * Hear each event once and in order, also those missed while offline.
   * @template {keyof Happenings<G>} K
   * @param {K} kind
   * @param {(detail: Happenings<G>[K]) => void} listener
   * @returns {() => void} Unsubscribes.
   */
  on(kind, listener) {
    return this.#listen(kind, listener);
  }

  /**
   * The present state if it fits, or else the next that does. It rejects once the table is closed.
   * @param {(state: TableState<G>) => unknown} fits
   * @returns {Promise<TableState<G>>}
   */
  async until(fits) {
    let unsubscribe = () => {};
    return new Promise((resolve, reject) => {
      const check = () => {
        const state = this.#state;
        try {
          if (fits(state)) resolve(state);
          else if (state.connection === "closed") throw state.error ?? errorOf(CLOSED);
        } catch (error) {
          reject(error);
        }
      };
      unsubscribe = this.subscribe(check);
      check();
    }).finally(() => unsubscribe());
  }

  /**
   * Play a move exactly once, whatever becomes of the connection. It settles once the move is
   * stored, and rejects if it is refused.
   * @param {G["action"]} action
   * @returns {Promise<void>}
   */
  async act(action) {
    const { awaited, seat, seq } = this.#state;
    const request = { type: "act", action };
    // Sent again later, a move must not land on another position.
    const again = { ...request, seq };
    if (awaited.length !== 1 || awaited[0] !== seat) return void (await this.#ask(request, again));
    // A second click while the first is on its way is the same move.
    const key = JSON.stringify(again);
    const outcome = this.#underway.get(key) ?? this.#ask(again, again);
    this.#underway.set(key, outcome);
    await outcome.finally(() => this.#underway.delete(key));
  }

  /**
   * What follows these values in a move of several choices: a choice, or the action to play.
   * @param {G["action"]["type"]} type
   * @param {unknown[]} chosen
   * @returns {Promise<{choice?: protocol.Choice, action?: G["action"]}>}
   */
  choose(type, chosen) {
    const request = { type: "choose", action: type, chosen };
    return this.#ask(request, request);
  }

  /**
   * This and the three below give false if there is no connection to send on.
   * @param {string} text
   */
  say(text) {
    return this.#send({ type: "chat", text });
  }

  /** @param {number} seat */
  mute(seat, muted = true) {
    return this.#send({ type: "mute", seat, muted });
  }

  /** @param {number} emote */
  emote(emote) {
    return this.#present({ emote });
  }

  /** @param {Partial<protocol.MouseInfo>} pointing What is left out is -1, for nothing. */
  point({ hover_card = -1, held_card = -1, arrow_origin = -1 }) {
    return this.#present({ mouse_info: { hover_card, held_card, arrow_origin } });
  }

  /** Disconnect for good. The seat stays the player's. */
  close() {
    this.#end(null);
  }

  /** @param {object} message */
  #send(message) {
    return this.#connection?.send(message) ?? false;
  }

  /** @param {object} body */
  #present(body) {
    const user_ui = { playerID: this.#state.seat, ...body };
    return user_ui.playerID !== null && this.#send({ type: "kettle:types/user_ui", user_ui });
  }

  /**
   * @param {object} request
   * @param {object} again
   * @returns {Promise<any>}
   */
  async #ask(request, again) {
    if (!this.#connection) throw errorOf(NOT_SENT);
    const answer = await this.#connection.ask(request, again);
    if (answer?.type === "error" || !answer) throw errorOf(answer ?? CLOSED);
    return answer;
  }

  /**
   * @param {string} kind
   * @param {(detail: any) => void} hear
   */
  #listen(kind, hear) {
    if (!this.#connection && this.#state.connection !== "closed") this.#connect();
    const listener = { kind, hear };
    this.#listeners.add(listener);
    return () => {
      if (!this.#listeners.delete(listener) || this.#listeners.size || !this.#connection) return;
      this.#connection.close();
      this.#connection = null;
      this.#update({ connection: "offline", ...NO_MOVES });
    };
  }

  #connect() {
    const listener = {
      hear: this.#hear.bind(this),
      connection: (/** @type {boolean} */ online) =>
        online || this.#update({ connection: "offline", ...NO_MOVES, pointing: {} }),
      refused: (/** @type {protocol.Error} */ refusal) => this.#end(errorOf(refusal)),
      signedOut: (/** @type {protocol.Error} */ refusal) => this.#end(errorOf(refusal)),
    };
    this.#connection = new Connection(this.#tavola, this.id, listener, this.#state.seq);
  }

  /** @param {ApiError | null} error */
  #end(error) {
    this.#connection?.close();
    this.#connection = null;
    this.#update({ connection: "closed", error, ...NO_MOVES });
  }

  /**
   * @param {protocol.Message} message
   * @param {boolean} greeting
   */
  #hear(message, greeting) {
    switch (message.type) {
      case "state":
        return this.#hearState(message, greeting);
      case "table":
        return this.#update({ table: message.table });
      case "muted":
        return this.#update({ muted: message.seats });
      case "chat":
        return this.#hearChat(message);
      case "kettle:types/user_ui": {
        const { playerID: seat, emote, mouse_info } = message.user_ui;
        if (!mouse_info) return this.#tell("emote", { seat, emote });
        return this.#update({ pointing: { ...this.#state.pointing, [seat]: mouse_info } });
      }
      case "error":
        if (!message.id) this.#tell("refusal", errorOf(message));
    }
  }

  /**
   * @param {protocol.State} state
   * @param {boolean} greeting
   */
  #hearState(state, greeting) {
    const before = this.#state;
    if (before.seq && state.seat !== before.seat) {
      // Another seat has heard other things.
      this.#connection?.startOver();
      return this.#update(EMPTY);
    }
    const { status, seq, seat, view, legal, awaited, result } = state;
    const { open = [], choices = {}, clocks = [], timers = {}, table = before.table } = state;
    // A state comes again, at the same `seq`, when only seats or the pause have changed.
    const news = seq > before.seq ? state.events : [];
    const events = news.length ? [...before.events, ...news].slice(-KEPT_EVENTS) : before.events;
    this.#update({
      ...{ connection: "online", table, status, seq, seat, view, legal, open, choices, awaited },
      ...{ clocks, timers, at: Date.now(), result, events },
      // A new connection is told these afresh, without what a moderator has removed meanwhile.
      ...(greeting && { chat: [], muted: [] }),
    });
    for (const event of news) this.#tell("event", event);
  }

  /** @param {protocol.Chat} chat */
  #hearChat({ lines, removed = [] }) {
    const replaced = new Set([...removed, ...lines.map((line) => line.number)]);
    const kept = this.#state.chat.filter((line) => !replaced.has(line.number));
    const chat = [...kept, ...lines].sort((a, b) => a.number - b.number);
    this.#update({ chat: chat.slice(-KEPT_LINES) });
  }

  /** @param {Partial<TableState<G>>} change */
  #update(change) {
    this.#state = { ...this.#state, ...change };
    this.#tell("state", this.#state);
  }

  /**
   * A listener's fault is thrown apart, so that the others still hear and moves still settle.
   * @param {string} kind
   * @param {unknown} detail
   */
  #tell(kind, detail) {
    for (const listener of [...this.#listeners]) {
      try {
        if (listener.kind === kind && this.#listeners.has(listener)) listener.hear(detail);
      } catch (error) {
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}

/** @param {{code: string, message: string}} refusal */
const errorOf = ({ code, message }) => new ApiError(code, message);
