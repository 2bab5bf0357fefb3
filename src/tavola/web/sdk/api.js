// The HTTP API, and who this browser plays as.

import { ROOT } from "./urls.js";

/** @import { Credentials, GameInfo, Me } from "./protocol" */

const PLAYER_KEY = `tavola.player${ROOT}`;
const NAME_KEY = "tavola.name";
const MOODS = "Bold Brisk Clever Cosy Daring Gentle Jolly Keen Lucky Merry Nimble Plucky Sly Sunny";
const ANIMALS = "Badger Finch Fox Hare Heron Ibex Lynx Marten Otter Owl Puffin Robin Stoat Wren";

export class ApiError extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** @returns {Credentials | null} */
export function storedPlayer() {
  return JSON.parse(localStorage.getItem(PLAYER_KEY) ?? "null");
}

/** @param {Credentials | null} player */
export function storePlayer(player) {
  if (player) {
    localStorage.setItem(PLAYER_KEY, JSON.stringify(player));
    localStorage.setItem(NAME_KEY, player.name);
  } else localStorage.removeItem(PLAYER_KEY);
  dispatchEvent(new Event("tavola:player"));
}

/** @param {string} words */
function oneOf(words) {
  const choices = words.split(" ");
  return choices[Math.floor(Math.random() * choices.length)];
}

const madeUpName = () => `${oneOf(MOODS)} ${oneOf(ANIMALS)}`;

/** The player's name, or the one that a visitor will get on first sitting down. */
export function playerName() {
  const name = storedPlayer()?.name ?? localStorage.getItem(NAME_KEY) ?? madeUpName();
  localStorage.setItem(NAME_KEY, name);
  return name;
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {Credentials | null} [player]
 * @returns {Promise<any>}
 */
async function send(method, path, body, player) {
  const headers = new Headers(body && { "Content-Type": "application/json" });
  if (player) headers.set("Authorization", `Bearer ${player.token}`);
  const unreachable = () => {
    throw new ApiError("offline", "The server cannot be reached. Try again in a moment.");
  };
  // A DELETE gives something up, and is also sent as the page closes.
  const request = { method, headers, body: JSON.stringify(body), keepalive: method === "DELETE" };
  const reply = await fetch(ROOT + path, request).catch(unreachable);
  // What is not JSON came from a proxy in front of a server that is down.
  const answer = await reply.json().catch(unreachable);
  if (reply.ok) return answer;
  if (reply.status === 401 && player && player.token === storedPlayer()?.token) storePlayer(null);
  throw new ApiError(answer.code, answer.message);
}

/**
 * @param {unknown} error
 * @param {string} code
 */
export const hasCode = (error, code) => error instanceof ApiError && error.code === code;

/** @type {Promise<Credentials> | null} */
let registering = null;

/**
 * The stored player, or else a new guest.
 * @param {string} [name] One that the person chose. Without it, any name that is free will do.
 */
export async function ensurePlayer(name) {
  const known = storedPlayer();
  if (known) return known;
  registering ??= send("POST", "/api/players", { name: name ?? playerName() })
    .catch((error) => {
      if (name !== undefined || !hasCode(error, "name_taken")) throw error;
      return send("POST", "/api/players", { name: `${madeUpName()} ${Date.now() % 1000}` });
    })
    .then((guest) => {
      storePlayer(guest);
      return guest;
    })
    .finally(() => {
      registering = null;
    });
  return registering;
}

/**
 * Read something, as a visitor if the server no longer knows the stored player.
 * @param {string} path
 */
export async function get(path) {
  const player = storedPlayer();
  return send("GET", path, undefined, player).catch((error) => {
    if (!player || storedPlayer()) throw error;
    return send("GET", path);
  });
}

/**
 * Do something as the player, who is a new guest if need be.
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
async function asPlayer(method, path, body) {
  return send(method, path, body, await ensurePlayer()).catch(async (error) => {
    if (storedPlayer()) throw error;
    return send(method, path, body, await ensurePlayer());
  });
}

/** @param {string} path */
export const post = (path, body = {}) => asPlayer("POST", path, body);

/** @param {string} path */
export const remove = (path) => asPlayer("DELETE", path);

/**
 * The server has the last word on how a name is spelt.
 * @param {Me} me
 */
function noteName(me) {
  const player = storedPlayer();
  if (player?.id === me.id && player.name !== me.name) storePlayer({ ...player, name: me.name });
  return me;
}

/** The player with their ratings, or null for a visitor. */
export async function whoAmI() {
  if (!storedPlayer()) return null;
  return get("/api/me").then(noteName, (error) => {
    if (hasCode(error, "unauthorized")) return null;
    throw error;
  });
}

/**
 * Change the name that others see. An account still signs in by its old one.
 * @param {string} name
 */
export async function rename(name) {
  if (name !== (await ensurePlayer(name)).name) noteName(await post("/api/me", { name }));
}

/**
 * Make the guest an account. If this is refused, the guest keeps the old name.
 * @param {string} name
 * @param {string} password
 */
export async function register(name, password) {
  noteName(await post("/api/accounts", { name, password }));
}

/**
 * @param {string} name
 * @param {string} password
 */
export async function signIn(name, password) {
  storePlayer(await send("POST", "/api/sessions", { name, password }));
}

export async function signOut() {
  await remove("/api/sessions");
  localStorage.removeItem(NAME_KEY);
  storePlayer(null);
}

/** @returns {Promise<GameInfo[]>} */
export async function allGames() {
  return (await get("/api/games")).games;
}

/**
 * A path as an address that other people's devices can reach.
 * @param {string} path
 */
export async function publicAddress(path) {
  const { public_url } = await get("/api/server");
  return (public_url ?? location.origin + ROOT) + path;
}
