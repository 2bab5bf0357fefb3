// The client as our own pages use it: a visitor becomes a guest on first doing something.

import "./storage.js";
import { ApiError, hasCode } from "./client/errors.js";
import { Tavola } from "./client/tavola.js";
import { language, t, tc } from "./language.js";
import { ROOT } from "./urls.js";

/** @import { Credentials, Me, ServerInfo } from "./protocol" */

export { ApiError, hasCode };

const NAME_KEY = "tavola.name";

export const client = new Tavola(location.origin + ROOT, { storage: localStorage });

let known = client.player;
client.subscribe(() => {
  if (known === client.player) return;
  known = client.player;
  if (known) client.storage.setItem(NAME_KEY, known.name);
  dispatchEvent(new Event("tavola:player"));
});

/** @param {string} words */
function oneOf(words) {
  const choices = words.split(" ");
  return choices[Math.floor(Math.random() * choices.length)];
}

function madeUpName() {
  const moods = tc(
    "adjectives for a guest's name",
    "Bold Brisk Clever Cosy Daring Gentle Jolly Keen Lucky Merry Nimble Plucky Sly Sunny",
  );
  const animals = tc(
    "animals that go with any of those adjectives",
    "Badger Finch Fox Hare Heron Ibex Lynx Marten Otter Owl Puffin Robin Stoat Wren",
  );
  return t("{adjective} {animal}", { adjective: oneOf(moods), animal: oneOf(animals) });
}

/** The player's name, or the one that a visitor will get on first sitting down. */
export function playerName() {
  const name = client.player?.name ?? client.storage.getItem(NAME_KEY) ?? madeUpName();
  client.storage.setItem(NAME_KEY, name);
  return name;
}

/** @type {Promise<Credentials> | null} */
let registering = null;

/**
 * The stored player, or else a new guest.
 * @param {string} [name] One that the person chose. Without it, any name that is free will do.
 */
export async function ensurePlayer(name) {
  if (client.player) return client.player;
  registering ??= client
    .signInAsGuest(name ?? playerName())
    .catch((error) => {
      if (name !== undefined || !hasCode(error, "name_taken")) throw error;
      return client.signInAsGuest(`${madeUpName()} ${Date.now() % 1000}`);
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
  const player = client.player;
  return client.request("GET", path, undefined, player).catch((error) => {
    if (!player || client.player) throw error;
    return client.request("GET", path);
  });
}

/**
 * Read a list page by page, to its end or until it has more than `enough` items.
 * @param {string} path
 * @param {string} key Where each page has its items.
 */
export async function getList(path, key, enough = Infinity) {
  const url = new URL(path, location.href);
  const items = [];
  for (;;) {
    const page = await get(url.pathname + url.search);
    items.push(...page[key]);
    if (page.next === null || items.length > enough) return items;
    url.searchParams.set("after", page.next);
  }
}

/**
 * Do something as the player, who is a new guest if need be.
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
async function asPlayer(method, path, body) {
  return client.request(method, path, body, await ensurePlayer()).catch(async (error) => {
    if (client.player) throw error;
    return client.request(method, path, body, await ensurePlayer());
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
  const player = client.player;
  if (player?.id === me.id && player.name !== me.name) client.player = { ...player, name: me.name };
  return me;
}

/** The player with their ratings, or null for a visitor. */
export async function whoAmI() {
  if (!client.player) return null;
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

export async function signOut() {
  client.storage.removeItem(NAME_KEY);
  await client.signOut();
}

/** @param {string} password */
export async function deleteAccount(password) {
  await client.request("DELETE", "/api/me", { password });
  client.storage.removeItem(NAME_KEY);
  client.player = null;
}

/** @type {Promise<ServerInfo> | undefined} */
let asked;

/** What this server allows. It is asked once for each page. */
export function serverInfo() {
  asked ??= get("/api/server").catch((error) => {
    asked = undefined;
    throw error;
  });
  return asked;
}

export const allGames = () => client.games(language);

/**
 * A path as an address that other people's devices can reach.
 * @param {string} path
 */
export const publicAddress = async (path) => ((await serverInfo()).public_url ?? client.url) + path;
