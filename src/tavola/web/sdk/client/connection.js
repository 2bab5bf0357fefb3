// One table's socket. It reconnects by itself, and repeats a move that was not acknowledged.

import { NOT_SENT } from "./errors.js";

/** @import { Error as Refusal, Message, NextChoice, State } from "../protocol.js" */
/** @import { Tavola } from "./tavola.js" */

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;
const BUSY_RETRY_MS = 500;
const PING_EVERY_MS = 15000;
const ANSWER_WITHIN_MS = 8000;
const ANSWER_ON_WAKING_MS = 2500;
const FINAL_REFUSALS = ["not_found", "bad_request", "rules_fault", "banned"];
const NO_WEBSOCKET =
  "There is no WebSocket here. Use Node 22, or --experimental-websocket, or the option `WebSocket`.";

/**
 * @typedef {object} Listener
 * @property {(message: Message, greeting: boolean) => void} hear A greeting is a connection's
 *   first state. Its events are history.
 * @property {(online: boolean) => void} connection
 * @property {(refusal: Refusal) => void} refused The server will not show this table.
 * @property {(refusal: Refusal) => void} [signedOut] The server does not know the token. Unless
 *   it is closed, the connection goes on as a spectator's.
 */

/** `crypto.randomUUID` does not exist over plain HTTP. */
const freshId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, {message: object, again: object | null, settle: (answer: any) => void}>} */
  #unanswered = new Map();
  /** @type {string | undefined} */
  #token;
  #greeted = false;
  #closed = false;
  /** @type {(() => void)[]} */
  #cleanups = [];
  #seq;
  #failures = 0;
  #retryTimer = 0;
  #silenceTimer = 0;

  /**
   * @param {Tavola} tavola
   * @param {string} table
   * @param {Listener} listener
   * @param {number} [since] The last entry whose events are known.
   */
  constructor(tavola, table, listener, since = 0) {
    if (!tavola.WebSocket) throw new Error(NO_WEBSOCKET);
    this.tavola = tavola;
    this.table = table;
    this.listener = listener;
    this.#seq = since;
    this.#connect();
    const pings = setInterval(() => this.#probe(ANSWER_WITHIN_MS), PING_EVERY_MS);
    this.#cleanups = [() => clearInterval(pings), tavola.subscribe(() => this.#followPlayer())];
    const page = globalThis.document;
    this.#listen(globalThis.window, "online", () => this.#wake());
    this.#listen(globalThis.window, "offline", () => this.#lost());
    this.#listen(page, "visibilitychange", () => page.hidden || this.#wake());
    // The browser would go on answering pings, and the server would think that someone is there.
    this.#listen(page, "freeze", () => this.sleep());
  }

  /**
   * @param {EventTarget | undefined} target Node has no window.
   * @param {string} type
   * @param {() => void} hear
   */
  #listen(target, type, hear) {
    target?.addEventListener?.(type, hear);
    this.#cleanups.push(() => target?.removeEventListener?.(type, hear));
  }

  close() {
    this.#closed = true;
    for (const cleanUp of this.#cleanups.splice(0)) cleanUp();
    this.#disconnect();
    for (const id of this.#unanswered.keys()) this.#settle(id, null);
  }

  /** Disconnect until the page is shown again. */
  sleep() {
    this.#lost();
    clearTimeout(this.#retryTimer);
  }

  /**
   * False if there is no connection to send on.
   * @param {object} message
   */
  send(message) {
    const open = this.#greeted && this.#socket?.readyState === this.#socket?.OPEN;
    if (open) this.#socket?.send(JSON.stringify(message));
    return open;
  }

  /**
   * With no connection the action is dropped: the position may have changed by the time it is back.
   * @param {object} action
   * @param {object} [how]
   * @param {number} [how.seq] The position that it is meant for.
   * @param {boolean} [how.repeat] Whether to send it again if the connection drops on its way.
   * @returns {Promise<boolean>} Whether it is known to be stored.
   */
  async act(action, { seq, repeat = true } = {}) {
    const request = { type: "act", action, seq };
    return (await this.ask(request, repeat ? request : null))?.type === "state";
  }

  /**
   * What follows these values in a move of several choices. It is empty if they are refused.
   * @param {string} type
   * @param {unknown[]} chosen
   * @returns {Promise<Partial<NextChoice>>}
   */
  async choose(type, chosen) {
    const answer = await this.ask({ type: "choose", action: type, chosen }, null);
    return answer?.type === "choice" ? answer : {};
  }

  /**
   * @param {object} request
   * @param {object | null} again What to send, under the same id, if the connection drops.
   * @returns {Promise<Message | null>} The answer or the refusal, or null if none will come.
   */
  async ask(request, again) {
    const id = freshId();
    if (!this.#greeted) {
      const refusal = /** @type {const} */ ({ type: "error", ...NOT_SENT, id });
      this.listener.hear(refusal, false);
      return refusal;
    }
    const message = { ...request, id };
    this.send(message);
    if (!this.#silenceTimer) this.#expectAnswer(ANSWER_WITHIN_MS);
    return new Promise((settle) => {
      this.#unanswered.set(id, { message, again: again && { ...again, id }, settle });
    });
  }

  /** Ask for the whole history again, as another seat has heard other things. */
  startOver() {
    this.#seq = 0;
    this.#connect();
  }

  /** One player's moves are not sent again as another's. */
  #followPlayer() {
    if (this.tavola.player?.token === this.#token) return;
    for (const id of this.#unanswered.keys()) this.#settle(id, null);
    this.#connect();
  }

  #connect() {
    this.#disconnect();
    if (this.#closed) return;
    const url = `${this.tavola.url.replace("http", "ws")}/api/socket`;
    const socket = /** @type {WebSocket} */ (new this.tavola.WebSocket(url));
    this.#socket = socket;
    this.#token = this.tavola.player?.token;
    this.#expectAnswer(ANSWER_WITHIN_MS * Math.min(1 + this.#failures, 4));
    socket.onopen = () => {
      const hello = { type: "hello", table: this.table, token: this.#token, since: this.#seq };
      socket.send(JSON.stringify(hello));
    };
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#lost();
    // Node reports a failed connection in this way alone.
    socket.onerror = () => this.#socket === socket && this.#lost();
  }

  #disconnect() {
    clearTimeout(this.#retryTimer);
    this.#expectAnswer(null);
    this.#greeted = false;
    if (!this.#socket) return;
    const socket = Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null });
    this.#socket = null;
    socket.close();
  }

  #lost() {
    this.#disconnect();
    for (const [id, request] of this.#unanswered) {
      if (request.again) request.message = request.again;
      else this.#settle(id, null);
    }
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
    // The spread keeps a restarted server from meeting all its players at once.
    this.#retryTimer = setTimeout(() => this.#connect(), wait * (0.5 + Math.random()));
    this.listener.connection(false);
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
    else if (this.#greeted && message.code !== "banned") this.#receiveRefusal(message);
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
    if (state.ack) this.#settle(state.ack, state);
    this.listener.hear(state, greeting);
  }

  /** @param {Refusal} refusal */
  #receiveRefusal(refusal) {
    const { id = "", code } = refusal;
    const act = this.#unanswered.get(id);
    if (act && code === "retry") {
      setTimeout(() => this.#unanswered.has(id) && this.send(act.message), BUSY_RETRY_MS);
    } else {
      this.#settle(id, refusal);
      this.listener.hear(refusal, false);
    }
  }

  /** @param {Refusal} refusal */
  #helloRefused(refusal) {
    if (refusal.code === "unauthorized" && this.#token) {
      this.listener.signedOut?.(refusal);
      if (this.tavola.player?.token === this.#token) this.tavola.player = null;
      else this.#connect();
    } else if (FINAL_REFUSALS.includes(refusal.code)) {
      this.close();
      this.listener.refused(refusal);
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
