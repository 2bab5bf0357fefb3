// The front page: the games, and the tables that are open.

import { post } from "../../sdk/api.js";
import { html } from "../../sdk/dom.js";
import { t } from "../../sdk/language.js";
import { urlOf } from "../../sdk/urls.js";
import { button, remark } from "../../sdk/widgets.js";
import { playerRange } from "../../sdk/words.js";
import { myTournaments } from "../tournament/lobby.js";
import { cover } from "./cover.js";
import { publicTables, unfinishedTables } from "./lists.js";
import { openNewTable } from "./new-table.js";
import { openQuickMatch } from "./quick-match.js";

/** @import { GameInfo } from "../../sdk/protocol" */

/**
 * @param {GameInfo[]} games
 * @param {AbortSignal} signal Raised when the view is left.
 */
export function home(games, signal) {
  document.title = "Tavola";
  const welcome = html(
    "div",
    {},
    html("h1", {}, t("Pull up a chair.")),
    html(
      "p",
      {},
      t("Play with friends, strangers or bots."),
      html("br"),
      t("A link is all that anyone needs."),
    ),
  );
  const picture = html("img", {
    src: urlOf("/web/shell/lobby/table.svg"),
    alt: "",
    width: 440,
    height: 200,
  });
  return html(
    "div",
    { class: "lobby" },
    html("div", { class: "hero" }, welcome, picture),
    unfinishedTables(games, signal),
    myTournaments(games, false),
    html("section", { class: "game-list", "aria-label": t("Games") }, games.map(gameBox)),
    html(
      "div",
      { class: "columns" },
      publicTables(games, "waiting", signal),
      publicTables(games, "playing", signal),
    ),
  );
}

/** @param {GameInfo} game */
function gameBox(game) {
  const alone = game.min_players === 1 && game.max_players === 1;
  const bots = game.usual_players - 1;
  const play = [t("Play"), t("Play against a bot")][bots] ?? t("Play with bots");
  return html(
    "article",
    { class: "game panel", "data-game": game.name, "aria-label": game.title },
    cover(game),
    html(
      "div",
      { class: "game-text" },
      html("h2", {}, game.title),
      html("p", { class: "game-size" }, playerRange(game), game.realtime && ` · ${t("real time")}`),
      remark(game.about),
    ),
    html(
      "div",
      { class: "game-buttons" },
      (bots === 0 || game.bots.length > 0) && button(play, () => playBots(game), "primary"),
      button(t("New table"), () => openNewTable(game), "small"),
      !alone && button(t("Quick match"), () => openQuickMatch(game), "small"),
    ),
  );
}

/** @param {GameInfo} game */
async function playBots(game) {
  const players = game.usual_players;
  const { id } = await post("/api/tables", {
    game: game.name,
    players,
    options: game.usual_options,
    public: false,
  });
  await post(`/api/tables/${id}/seats`);
  for (let seat = 1; seat < players; seat++) {
    await post(`/api/tables/${id}/seats`, { bot: game.bots[0].name });
  }
  location.assign(urlOf(`/t/${id}`));
}
