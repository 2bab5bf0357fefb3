// How a report, a player, a table, a tournament, a line of chat and a logged act are shown.

import { html } from "../sdk/dom.js";
import { link, row, tag } from "../sdk/widgets.js";
import {
  closeReport,
  closeTable,
  closeTournament,
  deleteLine,
  playerActs,
  undo,
  voidRatings,
} from "./acts.js";

/** @import { Child } from "../sdk/dom.js" */
/**
 * @import { LoggedAct, PlayerSummary, Report, TableSummary, WrittenLine } from "../sdk/protocol"
 */

const KINDS = { guest: "Guest", account: "Account", site: "Your site's user" };
const STATUSES = { waiting: "Waiting", playing: "Playing", finished: "Finished" };
const ACTS = {
  mute: "Muted",
  unmute: "Unmuted",
  ban: "Banned",
  unban: "Unbanned",
  rename: "Renamed",
  password_link: "Password link made",
  delete_player: "Account deleted",
  delete_line: "Line deleted",
  close_table: "Table closed",
  close_tournament: "Tournament closed",
  void_ratings: "Ratings voided",
  close_report: "Report closed",
  undo: "Undone",
};
const LAST_YEAR = 9999;

/** @param {number} unixTime */
const when = (unixTime) =>
  new Date(unixTime * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** @param {number} unixTime */
const isForEver = (unixTime) => new Date(unixTime * 1000).getUTCFullYear() === LAST_YEAR;

/** @param {string} text */
const note = (text) => html("span", { class: "muted" }, text);

/** @param {string} text */
const quote = (text) => text !== "" && html("blockquote", { dir: "auto" }, text);

/**
 * @param {string} label
 * @param {string} href
 */
const view = (label, href) => html("a", { class: "button small quiet", href }, label);

/**
 * @param {string | null} id
 * @param {string} name
 */
const who = (id, name) =>
  html(
    "b",
    {},
    html(id ? "a" : "span", { href: id && `#players?search=${id}`, dir: "auto" }, name),
  );

/**
 * @param {Child[]} heading
 * @param {Child[]} body
 * @param {Child[]} buttons
 */
const entry = (heading, body, buttons) =>
  html("article", { class: "entry panel stack" }, row(...heading), ...body, row(...buttons));

/** @param {Report} report */
export function reportEntry({ id, at, player, name, table, line, reason, ...report }) {
  const acts = player === null ? null : playerActs(player, name);
  const by = report.reporter_name;
  return entry(
    [who(player, name), note(when(at))],
    [quote(report.quote), html("p", {}, reason ? `${by} reports: ${reason}` : `${by} reports it.`)],
    [
      table !== null && line !== null && deleteLine(table, line),
      acts && [acts.mute, acts.ban, acts.rename],
      closeReport(id),
      table !== null && view("Table", `#tables/${table}`),
    ],
  );
}

/** @param {PlayerSummary} player */
export function playerEntry({
  id,
  name,
  kind,
  muted_until: muted,
  banned_until: banned,
  ...player
}) {
  const acts = playerActs(id, name);
  const signIn = player.sub ?? player.sign_in_name;
  return entry(
    [
      who(null, name),
      tag(KINDS[kind]),
      player.bot && tag("Bot"),
      muted && tag(isForEver(muted) ? "Muted" : `Muted until ${when(muted)}`, "bad"),
      banned && tag(isForEver(banned) ? "Banned" : `Banned until ${when(banned)}`, "bad"),
    ],
    [note(id), signIn !== null && note(`Signs in as ${signIn}.`)],
    [
      muted ? acts.unmute : acts.mute,
      banned ? acts.unban : acts.ban,
      acts.rename,
      kind === "account" && acts.passwordLink,
      acts.erase,
      view("Tables", `#tables?player=${id}`),
      view("Tournaments", `#tournaments?player=${id}`),
      view("Log", `#log?player=${id}`),
    ],
  );
}

/** @param {TableSummary & {ratings_void?: boolean | null}} summary */
export function tableEntry({ table, players, ratings_void }) {
  const names = table.seats
    .flatMap((seat, at) => (seat ? [note("·"), who(players[at]?.id ?? null, seat.name)] : []))
    .slice(1);
  const isListed = ratings_void === undefined;
  return entry(
    [
      html("b", {}, table.game),
      tag(STATUSES[table.status]),
      table.rated && tag(ratings_void ? "Ratings voided" : "Rated"),
      !table.public && tag("Private"),
      note(when(table.created)),
    ],
    [row(names)],
    [
      (table.status !== "finished" || table.public) && closeTable(table.id),
      ratings_void === false && voidRatings(table.id),
      isListed && view("Chat and ratings", `#tables/${table.id}`),
      link("Watch", `/t/${table.id}`, "small quiet", { target: "_blank" }),
    ],
  );
}

/** @param {import("../sdk/protocol").ListedTournament} tournament */
export const tournamentEntry = ({ id, name, game, status, created, live_tables, ...by }) =>
  entry(
    [who(null, name), tag(game), tag(STATUSES[status]), note(when(created))],
    [row(note("By"), who(by.organiser, by.organiser_name), note(`Tables in play: ${live_tables}`))],
    [closeTournament(id), link("Watch", `/tournaments/${id}`, "small quiet", { target: "_blank" })],
  );

/** @param {WrittenLine} written */
export const lineEntry = ({ table, player, line }) =>
  entry(
    [who(player, line.name), line.seat === null && tag("Watching"), note(when(line.at))],
    [quote(line.text)],
    [deleteLine(table, line.number)],
  );

/** @param {LoggedAct} logged */
export const logEntry = ({ id, at, act, player, name, table, detail, reason, ...logged }) =>
  entry(
    [tag(ACTS[act]), name !== null && who(player, name), note(when(at)), note(logged.moderator)],
    [quote(detail), reason !== "" && html("p", {}, reason)],
    [logged.can_undo && undo(id), table !== null && view("Table", `#tables/${table}`)],
  );
