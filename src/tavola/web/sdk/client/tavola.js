// One server's HTTP API, as one player.

import { ApiError } from "./errors.js";
import { LiveTable } from "./live-table.js";

/** @import * as protocol from "../protocol.js" */
/** @import { GameTypes } from "./live-table.js" */

/**
 * @typedef {object} PlayerStorage The part of `localStorage` that is used.
 * @property {(key: string) => string | null} getItem
 * @property {(key: string, value: string) => void} setItem
 * @property {(key: string) => void} removeItem
 */

/** @returns {PlayerStorage} */
export function memoryStorage() {
  const items = new Map();
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
}

/** @param {Record<string, string | null | undefined>} filter */
const query = (filter) =>
  new URLSearchParams(Object.entries(filter).map(([key, value]) => [key, value ?? ""]));

/** @param {string} id */
const tablePath = (id) => `/api/tables/${encodeURIComponent(id)}`;

/** @param {string} id */
const tournamentPath = (id) => `/api/tournaments/${encodeURIComponent(id)}`;

export class Tavola {
  /** @type {Set<() => void>} */
  #subscribers = new Set();
  /** @type {{text: string | null, player: protocol.Credentials | null}} */
  #lastRead = { text: null, player: null };
  #key;

  /**
   * @param {string} url The server's address, with its path if it has one.
   * @param {object} [options]
   * @param {PlayerStorage} [options.storage] Where the player is kept. By default, in memory.
   * @param {new (url: string) => unknown} [options.WebSocket] For a runtime that has none.
   */
  constructor(url, { storage = memoryStorage(), WebSocket = globalThis.WebSocket } = {}) {
    const { origin, pathname } = new URL(url, globalThis.location?.href);
    const path = pathname.replace(/\/$/, "");
    this.url = origin + path;
    this.storage = storage;
    this.WebSocket = WebSocket;
    // A token must go to no server but the one that gave it.
    this.#key = `tavola.player${origin === globalThis.location?.origin ? path : this.url}`;
  }

  /**
   * Who is signed in. It is the same object until it changes.
   * @type {protocol.Credentials | null}
   */
  get player() {
    const text = this.storage.getItem(this.#key);
    if (text !== this.#lastRead.text) this.#lastRead = { text, player: JSON.parse(text ?? "null") };
    return this.#lastRead.player;
  }

  set player(player) {
    if (player) this.storage.setItem(this.#key, JSON.stringify(player));
    else this.storage.removeItem(this.#key);
    for (const subscriber of [...this.#subscribers]) subscriber();
  }

  /**
   * Hear when `player` may have changed, here or in another tab.
   * @param {() => void} subscriber
   * @returns {() => void} Unsubscribes.
   */
  subscribe = (subscriber) => {
    const hear = () => subscriber();
    this.#subscribers.add(hear);
    globalThis.addEventListener?.("storage", hear);
    return () => {
      this.#subscribers.delete(hear);
      globalThis.removeEventListener?.("storage", hear);
    };
  };

  /**
   * Any request of the protocol. A token that the server no longer knows is forgotten.
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   * @param {protocol.Credentials | null} [player]
   * @returns {Promise<any>}
   */
  async request(method, path, body, player = this.player) {
    const headers = new Headers(body && { "Content-Type": "application/json" });
    if (player) headers.set("Authorization", `Bearer ${player.token}`);
    const unreachable = () => {
      throw new ApiError("offline", "The server cannot be reached. Try again in a moment.");
    };
    // A DELETE gives something up, and is also sent as the page closes.
    const request = { method, headers, body: JSON.stringify(body), keepalive: method === "DELETE" };
    const reply = await fetch(this.url + path, request).catch(unreachable);
    // What is not JSON came from a proxy in front of a server that is down.
    const answer = await reply.json().catch(unreachable);
    if (reply.ok) return answer;
    if (answer.code === "unauthorized" && player && player.token === this.player?.token) {
      this.player = null;
    }
    throw new ApiError(answer.code, answer.message);
  }

  /** @param {{jwt: string} | {name: string, password: string}} proof */
  signIn(proof) {
    return this.#become("/api/sessions", proof);
  }

  /** @param {string} name */
  signInAsGuest(name) {
    return this.#become("/api/players", { name });
  }

  /**
   * @param {string} path
   * @param {object} body
   * @returns {Promise<protocol.Credentials>}
   */
  async #become(path, body) {
    const player = await this.request("POST", path, body, null);
    this.player = player;
    return player;
  }

  async signOut() {
    await this.request("DELETE", "/api/sessions").catch((error) => {
      if (this.player) throw error;
    });
    this.player = null;
  }

  /** @returns {Promise<protocol.Me>} */
  me() {
    return this.request("GET", "/api/me");
  }

  /**
   * @param {string} [language] Such as "de", for their titles and other texts.
   * @returns {Promise<protocol.GameInfo[]>}
   */
  async games(language) {
    const path = language ? `/api/games?${query({ language })}` : "/api/games";
    return (await this.request("GET", path, undefined, null)).games;
  }

  /**
   * A page of the public tables.
   * @param {{game?: string, status?: protocol.Status, after?: string | null}} [filter]
   * @returns {Promise<protocol.Tables>}
   */
  tables(filter = {}) {
    return this.request("GET", `/api/tables?${query(filter)}`);
  }

  /**
   * @param {{after?: string | null}} [page]
   * @returns {Promise<protocol.Tables>}
   */
  myTables(page = {}) {
    return this.request("GET", `/api/me/tables?${query(page)}`);
  }

  /**
   * @param {Pick<protocol.NewTable, "game" | "players"> & Partial<protocol.NewTable>} table
   * @returns {Promise<protocol.TableInfo>}
   */
  createTable(table) {
    return this.request("POST", "/api/tables", table);
  }

  /**
   * Take a seat, or with `bot` give one to a bot.
   * @param {string} id
   * @param {{seat?: number, bot?: string}} [how]
   * @returns {Promise<number>} The seat.
   */
  async sit(id, how = {}) {
    return (await this.request("POST", `${tablePath(id)}/seats`, how)).seat;
  }

  /** @param {string} id */
  async leave(id) {
    await this.request("DELETE", `${tablePath(id)}/seats`);
  }

  /** @param {string} id */
  async resign(id) {
    await this.request("POST", `${tablePath(id)}/resign`, {});
  }

  /**
   * Ask in the quick-match queue. Repeat this each second until `table` is set.
   * @param {{game: string, players: number, bots?: boolean}} wish
   * @returns {Promise<protocol.QueueStatus>}
   */
  queue(wish) {
    return this.request("POST", "/api/queue", wish);
  }

  /**
   * @param {protocol.NewTournament} terms
   * @returns {Promise<protocol.TournamentInfo>}
   */
  createTournament(terms) {
    return this.request("POST", "/api/tournaments", terms);
  }

  /**
   * Its entries, rounds and standings, and `your_tables` to connect to.
   * @param {string} id
   * @returns {Promise<protocol.TournamentInfo>}
   */
  tournament(id) {
    return this.request("GET", tournamentPath(id));
  }

  /**
   * Enter a tournament, or with `bot` enter one of the server's.
   * @param {string} id
   * @param {{partner?: string, bot?: string}} [how]
   * @returns {Promise<protocol.EntryInfo>}
   */
  enter(id, how = {}) {
    return this.request("POST", `${tournamentPath(id)}/entries`, how);
  }

  /**
   * Start a tournament that the player organises, or its next round.
   * @param {string} id
   * @returns {Promise<protocol.TournamentInfo>}
   */
  startRound(id) {
    return this.request("POST", `${tournamentPath(id)}/start`, {});
  }

  /**
   * A table's store. It is connected while it has subscribers, so making one costs nothing.
   * @template {GameTypes} [G=GameTypes]
   * @param {string} id
   * @returns {LiveTable<G>}
   */
  table(id) {
    return new LiveTable(this, id);
  }

  /**
   * A table's store with its first state in it. It stays connected until `close`.
   * @template {GameTypes} [G=GameTypes]
   * @param {string} id
   * @returns {Promise<LiveTable<G>>}
   */
  async connect(id) {
    /** @type {LiveTable<G>} */
    const table = this.table(id);
    table.subscribe(() => {});
    await table.until((state) => state.connection === "online");
    return table;
  }
}
