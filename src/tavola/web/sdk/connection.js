// One table's socket. It reconnects by itself, and repeats a move that was not acknowledged.

import { storedPlayer, storePlayer } from "./api.js";
import { ROOT } from "./urls.js";

/** @import { Error as Refusal, Message, NextChoice, State } from "./protocol" */
/** @import { Action } from "./types" */

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;
const BUSY_RETRY_MS = 500;
const PING_EVERY_MS = 15000;
const ANSWER_WITHIN_MS = 8000;
const ANSWER_ON_WAKING_MS = 2500;

export const NOT_SENT = { code: "offline", message: "Not sent: there is no connection just now." };

/**
 * @typedef {object} Listener
 * @property {(message: Message, greeting: boolean) => void} hear A greeting is a connection's
 *   first state. Its events are history.
 * @property {(online: boolean) => void} connection
 * @property {(refusal: Refusal) => void} turnedAway The server will not show this table.
 */

/** `crypto.randomUUID` does not exist over plain HTTP. */
const freshId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, {message: object, repeat: boolean, settle: (answer: any) => void}>} */
  #unanswered = new Map();
  /** @type {string | undefined} */
  #token;
  #greeted = false;
  #ended = false;
  #seq = 0;
  #failures = 0;
  #retryTimer = 0;
  #silenceTimer = 0;

  /**
   * @param {string} table
   * @param {Listener} listener
   */
  constructor(table, listener) {
    this.table = table;
    this.listener = listener;
    this.#connect();
    setInterval(() => this.#probe(ANSWER_WITHIN_MS), PING_EVERY_MS);
    addEventListener("online", () => this.#wake());
    addEventListener("offline", () => this.#lost());
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
    for (const change of ["tavola:player", "storage"]) {
      addEventListener(change, () => storedPlayer()?.token !== this.#token && this.#connect());
    }
  }

  /**
   * False if there is no connection to send on.
   * @param {object} message
   */
  send(message) {
    const open = this.#greeted && this.#socket?.readyState === WebSocket.OPEN;
    if (open) this.#socket?.send(JSON.stringify(message));
    return open;
  }

  /**
   * With no connection the action is dropped: the position may have changed by the time it is back.
   * @param {Action} action
   * @param {object} [how]
   * @param {number} [how.seq] The position that it is meant for.
   * @param {boolean} [how.repeat] Whether to send it again if the connection drops on its way.
   * @returns {Promise<boolean>} Whether it is known to be stored.
   */
  async act(action, { seq, repeat = true } = {}) {
    return Boolean(await this.#ask({ type: "act", action, seq }, repeat));
  }

  /**
   * What follows these values in a move of several choices. It is empty if they are refused.
   * @param {string} type
   * @param {unknown[]} chosen
   * @returns {Promise<Partial<NextChoice>>}
   */
  async choose(type, chosen) {
    return (await this.#ask({ type: "choose", action: type, chosen }, false)) ?? {};
  }

  /**
   * @param {object} request
   * @param {boolean} repeat
   * @returns {Promise<any>} The answer, or null.
   */
  async #ask(request, repeat) {
    const message = { ...request, id: freshId() };
    if (!this.send(message)) {
      this.listener.hear({ type: "error", ...NOT_SENT, id: message.id }, false);
      return null;
    }
    if (!this.#silenceTimer) this.#expectAnswer(ANSWER_WITHIN_MS);
    return new Promise((settle) => this.#unanswered.set(message.id, { message, repeat, settle }));
  }

  /** Ask for the whole history again, as another seat has heard other things. */
  startOver() {
    this.#seq = 0;
    this.#connect();
  }

  #connect() {
    this.#hangUp();
    if (this.#ended) return;
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}${ROOT}/api/socket`);
    this.#socket = socket;
    this.#token = storedPlayer()?.token;
    this.#expectAnswer(ANSWER_WITHIN_MS * Math.min(1 + this.#failures, 4));
    socket.onopen = () => {
      const hello = { type: "hello", table: this.table, token: this.#token, since: this.#seq };
      socket.send(JSON.stringify(hello));
    };
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#lost();
  }

  #hangUp() {
    clearTimeout(this.#retryTimer);
    this.#expectAnswer(null);
    this.#greeted = false;
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
  }

  #lost() {
    this.#hangUp();
    for (const [id, { repeat }] of this.#unanswered) if (!repeat) this.#settle(id, null);
    this.listener.connection(false);
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
    // The spread keeps a restarted server from meeting all its players at once.
    this.#retryTimer = setTimeout(() => this.#connect(), wait * (0.5 + Math.random()));
  }

  /** @param {number | null} withinMs */
  #expectAnswer(withinMs) {
    clearTimeout(this.#silenceTimer);
    this.#silenceTimer = withinMs === null ? 0 : setTimeout(() => this.#lost(), withinMs);
  }

  /**
   * A socket can die without closing, as it does while a phone sleeps.
   * @param {number} withinMs
   */
  #probe(withinMs) {
    if (this.send({ type: "ping" })) this.#expectAnswer(withinMs);
  }

  #wake() {
    if (this.#socket) this.#probe(ANSWER_ON_WAKING_MS);
    else this.#connect();
  }

  /** @param {Message} message */
  #receive(message) {
    this.#expectAnswer(null);
    if (message.type === "state") this.#receiveState(message);
    else if (message.type === "choice") this.#settle(message.id, message);
    else if (message.type !== "error") this.listener.hear(message, false);
    else if (this.#greeted) this.#receiveRefusal(message);
    else this.#helloRefused(message);
  }

  /** @param {State} state */
  #receiveState(state) {
    const greeting = !this.#greeted;
    this.#greeted = true;
    this.#failures = 0;
    this.#seq = state.seq;
    if (greeting) {
      for (const { message } of this.#unanswered.values()) this.send(message);
      this.listener.connection(true);
    }
    this.listener.hear(state, greeting);
    if (state.ack) this.#settle(state.ack, state);
  }

  /** @param {Refusal} refusal */
  #receiveRefusal(refusal) {
    const { id = "", code } = refusal;
    const act = this.#unanswered.get(id);
    if (act && code === "retry") {
      setTimeout(() => this.#unanswered.has(id) && this.send(act.message), BUSY_RETRY_MS);
    } else {
      this.listener.hear(refusal, false);
      this.#settle(id, null);
    }
  }

  /** @param {Refusal} refusal */
  #helloRefused(refusal) {
    if (refusal.code === "unauthorized" && this.#token) storePlayer(null);
    else if (["not_found", "bad_request", "rules_fault"].includes(refusal.code)) {
      this.#ended = true;
      this.#hangUp();
      this.listener.turnedAway(refusal);
    } else this.#lost();
  }

  /**
   * @param {string} id
   * @param {Message | null} answer
   */
  #settle(id, answer) {
    this.#unanswered.get(id)?.settle(answer);
    this.#unanswered.delete(id);
  }
}
