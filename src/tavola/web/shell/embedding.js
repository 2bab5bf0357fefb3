// What the page does when another site frames it.

import { client } from "../sdk/api.js";
import { memoryStorage } from "../sdk/client/tavola.js";
import { EMBED } from "../sdk/urls.js";

/** @import { State } from "../sdk/protocol" */

/** @type {MessagePort | null} */
let parentPort = null;
let told = { seq: -1, finished: false };

/** Only a site in `allowed_origins` can be the parent, so it may say who plays. */
export async function connectToParent() {
  document.documentElement.toggleAttribute("data-embedded", EMBED !== null);
  if (EMBED !== "element") return;
  const { port1, port2 } = new MessageChannel();
  parent.postMessage("tavola:ready", "*", [port2]);
  const { data: player } = await new Promise((resolve) => {
    port1.onmessage = resolve;
  });
  parentPort = port1;
  if (!player) return;
  // The site's user must not stay signed in here after signing out there.
  client.storage = memoryStorage();
  client.player = player;
}

/**
 * @param {string} table
 * @param {State} state One that the board has drawn.
 */
export function tellParent(table, { seq, status, seat, awaited, result }) {
  const detail = { table, seq, status, seat, awaited, result };
  if (seq > told.seq) parentPort?.postMessage({ type: "change", detail });
  if (result && !told.finished) parentPort?.postMessage({ type: "finish", detail });
  told = { seq, finished: Boolean(result) };
}
