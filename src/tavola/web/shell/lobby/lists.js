// Lists of tables, which keep themselves fresh.

import { client, getList } from "../../sdk/api.js";
import { gameOf, withBotsTitles } from "../../sdk/board.js";
import { html } from "../../sdk/dom.js";
import { keepingFocus } from "../../sdk/keys.js";
import { locale, t } from "../../sdk/language.js";
import { patch } from "../../sdk/patch.js";
import { token } from "../../sdk/pieces.js";
import { urlOf } from "../../sdk/urls.js";
import { attempt, button, tag } from "../../sdk/widgets.js";
import { clockText, freeSeats, listed, verdict } from "../../sdk/words.js";
import { cover } from "./cover.js";

/** @import { GameInfo, TableInfo } from "../../sdk/protocol" */

const REFRESH_MS = 4000;
const ROWS_AT_FIRST = 6;
const ROWS_AT_A_TIME = 20;

/** @param {TableInfo} table */
const awaitsMe = ({ your_seat, awaited, paused, set_aside }) =>
  your_seat !== null && awaited.includes(your_seat) && !paused && !set_aside;

/**
 * What a row says of its table, and what following it does.
 * @param {TableInfo} table
 */
function standing(table) {
  const { status, seats, your_seat: own, result } = table;
  if (result) return [verdict(result, (seat) => seats[seat]?.name ?? "", own), t("Look back")];
  if (table.set_aside) return [t("Cannot go on"), t("Open")];
  if (status === "waiting") return [freeSeats(table), own === null ? t("Join") : t("Open")];
  if (awaitsMe(table)) return ["", t("Your move")];
  return [table.paused ? t("Paused") : "", own === null ? t("Watch") : t("Open")];
}

/**
 * The time of day for today's tables, and else the date.
 * @param {number} unixTime
 */
function when(unixTime) {
  const [then, now] = [new Date(unixTime * 1000), new Date()];
  const year = then.getFullYear() === now.getFullYear() ? undefined : "numeric";
  const text =
    then.toDateString() === now.toDateString()
      ? then.toLocaleTimeString(locale, { timeStyle: "short" })
      : then.toLocaleDateString(locale, { day: "numeric", month: "short", year });
  return html("time", { datetime: then.toISOString() }, text);
}

/**
 * @param {TableInfo} table
 * @param {GameInfo} game
 */
function tableRow(table, game) {
  const [state, verb] = standing(table);
  const names = table.seats.flatMap((who, seat) =>
    who && seat !== table.your_seat ? [who.name] : [],
  );
  const nobody = table.your_seat === null ? t("Nobody yet") : t("Only you");
  const tags = [state, table.rated && t("Rated"), table.clock && clockText(table.clock)];
  const chairs = table.seats.map((who, seat) =>
    html("span", { class: !who && "free" }, token(seat)),
  );
  return html(
    "li",
    { "data-key": table.id },
    html(
      "a",
      { class: "table-row panel", href: urlOf(`/t/${table.id}`), "data-key": table.id },
      cover(game),
      html(
        "span",
        { class: "table-text" },
        html(
          "span",
          { class: "cluster" },
          html("b", {}, game.title),
          when(table.created),
          tags.map((text) => text && tag(text)),
        ),
        html("span", { class: "table-names muted" }, chairs, " ", listed(names) || nobody),
      ),
      html("span", { class: `button small ${awaitsMe(table) ? "primary" : ""}` }, verb),
    ),
  );
}

/**
 * @param {object} list
 * @param {HTMLElement} list.heading
 * @param {string} [list.empty] What to say when there are none; without it the list hides.
 * @param {(count: number) => Promise<TableInfo[]>} list.load
 * @param {number} [list.rows]
 * @param {GameInfo[]} games
 * @param {AbortSignal} signal
 */
function liveList({ heading, empty, load, rows = ROWS_AT_FIRST }, games, signal) {
  const body = html("div", { class: "stack" });
  const section = html("section", { class: "tables stack", hidden: !empty }, heading, body);
  const refresh = async () => {
    const tables = await load(rows);
    const items = tables.slice(0, rows).map((table) => {
      const game = gameOf(table, games);
      return tableRow(withBotsTitles(table, game), game);
    });
    section.hidden = !empty && !items.length;
    const list = items.length ? html("ul", {}, items) : html("p", { class: "nothing" }, empty);
    const more = tables.length > rows ? [button(t("Show more"), showMore, "quiet")] : [];
    // Replacing a row that stays would swallow a click.
    keepingFocus(body, () => patch(body, [list, ...more]));
  };
  const showMore = () => {
    rows += ROWS_AT_A_TIME;
    return refresh();
  };
  // While the server is away the list stays as it is, and the next round tries again.
  const quietly = () => document.hidden || attempt(refresh, () => {});
  const timer = setInterval(quietly, REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", quietly, { signal });
  addEventListener("tavola:player", quietly, { signal });
  attempt(refresh);
  return section;
}

/** @param {number} count */
const mine = async (count) => (client.player ? getList("/api/me/tables", "tables", count) : []);

/**
 * @param {GameInfo[]} games
 * @param {"waiting" | "playing"} status
 * @param {AbortSignal} signal
 */
export function publicTables(games, status, signal) {
  const [title, empty] =
    status === "waiting"
      ? [t("Open tables"), t("Nobody is waiting just now. Set a table, and others can join you.")]
      : [t("Being played"), t("No public game is under way.")];
  /** @param {number} count */
  const load = (count) => getList(`/api/tables?status=${status}`, "tables", count);
  return liveList({ heading: html("h2", {}, title), empty, load }, games, signal);
}

/**
 * @param {GameInfo[]} games
 * @param {AbortSignal} signal
 */
export function unfinishedTables(games, signal) {
  /** @param {number} count */
  const load = async (count) => (await mine(count)).filter((table) => table.status !== "finished");
  return liveList({ heading: html("h2", {}, t("Your games")), load, rows: 4 }, games, signal);
}

/**
 * @param {GameInfo[]} games
 * @param {AbortSignal} signal
 */
export function myTables(games, signal) {
  document.title = `${t("My tables")} · Tavola`;
  const heading = html("h1", {}, t("My tables"));
  const empty = t("You have not sat at a table yet.");
  const list = liveList({ heading, empty, load: mine, rows: ROWS_AT_A_TIME }, games, signal);
  return html("div", { class: "lobby narrow" }, list);
}
