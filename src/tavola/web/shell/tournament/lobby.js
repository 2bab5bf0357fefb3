// Tournaments in the lobby: one's own, and making a new one.

import { client, get } from "../../sdk/api.js";
import { fill, html } from "../../sdk/dom.js";
import { locale, t } from "../../sdk/language.js";
import { urlOf } from "../../sdk/urls.js";
import { attempt, button, remark, tag } from "../../sdk/widgets.js";
import { cover } from "../lobby/cover.js";
import { openNewTournament } from "./form.js";

/** @import { GameInfo, TournamentSummary } from "../../sdk/protocol" */

/**
 * @param {TournamentSummary} tournament
 * @param {GameInfo} game
 */
function row({ id, name, status, created, yours }, game) {
  const state = { waiting: t("Taking entries"), playing: t("Under way"), finished: t("Over") };
  const day = new Date(created * 1000).toLocaleDateString(locale, { dateStyle: "medium" });
  const about = [game.title, day, yours && t("You organise it")].filter(Boolean).join(" · ");
  const text = html(
    "span",
    { class: "table-text" },
    html("span", { class: "cluster" }, html("b", { class: "clip" }, name), tag(state[status])),
    html("span", { class: "table-names muted" }, about),
  );
  const open = html("span", { class: "button small" }, t("Open"));
  const link = { class: "table-row panel", href: urlOf(`/tournaments/${id}`) };
  return html("li", {}, html("a", link, cover(game), text, open));
}

/**
 * It stays hidden if there are none.
 * @param {GameInfo[]} games
 * @param {boolean} withFinished
 */
export function myTournaments(games, withFinished) {
  const section = html("section", { class: "tables stack", hidden: true });
  const load = async () => {
    /** @type {TournamentSummary[]} */
    const all = (await get("/api/me/tournaments")).tournaments;
    const rows = all.flatMap((each) => {
      const game = games.find(({ name }) => name === each.game);
      return game && (withFinished || each.status !== "finished") ? row(each, game) : [];
    });
    fill(section, html("h2", {}, t("Your tournaments")), html("ul", {}, rows));
    section.hidden = !rows.length;
  };
  if (client.player) attempt(load, () => {});
  return section;
}

/** @param {GameInfo[]} games */
export function tournaments(games) {
  document.title = `${t("Tournaments")} · Tavola`;
  /**
   * @param {GameInfo} game
   * @param {string} [preset]
   */
  const offer = (game, preset) => {
    const title = html("b", {}, preset ? game.tournaments[preset].name : game.title);
    return button([cover(game), title], () => openNewTournament(game, preset), "cup-offer");
  };
  const playable = games.filter((game) => game.max_players > 1);
  const presets = playable.flatMap((g) => Object.keys(g.tournaments).map((name) => offer(g, name)));
  return html(
    "div",
    { class: "lobby narrow" },
    html("h1", {}, t("Tournaments")),
    myTournaments(games, true),
    html(
      "section",
      { class: "stack" },
      html("h2", {}, t("Organise one")),
      remark(t("You hand on a link. Tavola seats, pairs and scores everyone.")),
      html(
        "div",
        { class: "cup-offers" },
        presets,
        playable.map((game) => offer(game)),
      ),
    ),
  );
}
