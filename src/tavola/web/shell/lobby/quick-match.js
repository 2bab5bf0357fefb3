// Waiting in a queue for opponents of about one's own strength.

import { hasCode, post, remove } from "../../sdk/api.js";
import { html } from "../../sdk/dom.js";
import { t, tn } from "../../sdk/language.js";
import { token } from "../../sdk/pieces.js";
import { urlOf } from "../../sdk/urls.js";
import { attempt, button, closeSheet, formSheet, setText, sheet } from "../../sdk/widgets.js";
import { countdown } from "../../sdk/words.js";
import { sizePicker } from "./new-table.js";

/** @import { GameInfo, TableInfo } from "../../sdk/protocol" */

const ASK_EVERY_MS = 1000;
/** Holds the id of the table that the queue last sent this tab to. */
const FOUND_KEY = "tavola.quick-match";

/** @param {GameInfo} game */
export function openQuickMatch(game) {
  const size = sizePicker(game, 2);
  const begin = () => {
    attempt(() => queue(game, size.read()));
  };
  if (!size.field) return begin();
  const about = t("A rated game of {game} against players of your strength.", { game: game.title });
  formSheet(t("Quick match"), t("Find a game"), begin, html("p", {}, about), size.field);
}

/**
 * Go back into the queue from a table that was called off, if that is where this tab came from.
 * @param {TableInfo} table
 * @param {GameInfo} game
 * @param {string} why
 */
export function queueAgain(table, game, why) {
  if (sessionStorage.getItem(FOUND_KEY) !== table.id) return;
  sessionStorage.removeItem(FOUND_KEY);
  attempt(() => queue(game, table.seats.length, why));
}

const leaveQueue = () => remove("/api/queue");

/**
 * Asking again and again is what keeps a player's place.
 * @param {GameInfo} game
 * @param {number} players
 * @param {string} [why]
 */
async function queue(game, players, why) {
  let bots = false;
  const status = html("p", { role: "status" }, t("Looking for players…"));
  const waited = html("p", { class: "muted", role: "timer" }, countdown(0));
  const acceptBots = () => {
    bots = true;
  };
  const offer = button(t("Play with bots instead"), acceptBots, "primary");
  offer.hidden = true;
  const seats = Array.from({ length: players }, (_, seat) => token(seat));
  const dialog = sheet(
    t("Quick match: {game}", { game: game.title }),
    html(
      "div",
      { class: "queue stack" },
      why && html("p", {}, why),
      html("div", { class: "queue-seats cluster" }, seats),
      html("div", {}, status, waited),
      offer,
      button(t("Cancel"), closeSheet),
    ),
  );
  // The server calls off a table that was found meanwhile, so that nobody loses it unseen.
  const waiting = new AbortController();
  addEventListener("pagehide", leaveQueue, { signal: waiting.signal });
  while (dialog.open) {
    try {
      const answer = await post("/api/queue", { game: game.name, players, bots });
      if (!dialog.open) break;
      if (answer.table) {
        waiting.abort();
        sessionStorage.setItem(FOUND_KEY, answer.table);
        return location.assign(urlOf(`/t/${answer.table}`));
      }
      const looking = t("Looking for players…");
      const others = tn(
        "{count} player in the queue.",
        "{count} players in the queue.",
        answer.waiting,
      );
      setText(status, answer.waiting > 1 ? `${looking} ${others}` : looking);
      setText(waited, countdown(answer.waited_s));
      offer.hidden = !answer.offer_bots;
    } catch (error) {
      if (!["offline", "retry", "rate_limited"].some((code) => hasCode(error, code))) {
        dialog.close();
        throw error;
      }
      setText(status, t("Trying to reach the server…"));
    }
    await new Promise((resolve) => {
      setTimeout(resolve, ASK_EVERY_MS);
      dialog.onclose = offer.onclick = resolve;
    });
  }
  waiting.abort();
  await leaveQueue();
}
