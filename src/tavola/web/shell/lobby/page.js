// The lobby's views, chosen by the address's hash.

import { allGames, client, playerName, serverInfo } from "../../sdk/api.js";
import { fill, html } from "../../sdk/dom.js";
import { icon } from "../../sdk/icons.js";
import { t } from "../../sdk/language.js";
import { button, iconButton, link, place } from "../../sdk/widgets.js";
import { openLanguageMenu } from "../language-menu.js";
import { toolLabel } from "../layout.js";
import { tournaments } from "../tournament/lobby.js";
import { openAccount } from "./account.js";
import { home } from "./home.js";
import { leaderboard } from "./leaderboard.js";
import { myTables } from "./lists.js";
import { openRecovery } from "./passwords.js";

export async function openLobby() {
  const [games, { guests }] = await Promise.all([allGames(), serverInfo()]);
  let leaving = new AbortController();
  const route = () => {
    leaving.abort();
    leaving = new AbortController();
    const [, code] = location.hash.match(/^#reset=(.+)/) ?? [];
    if (code) {
      history.replaceState(null, "", location.pathname + location.search);
      openRecovery(code);
    }
    const [view, game] = location.hash.slice(1).split("/");
    if (view === "leaderboard") fill(place("page"), leaderboard(games, game, leaving.signal));
    else if (view === "tournaments") fill(place("page"), tournaments(games));
    else if (view === "tables") fill(place("page"), myTables(games, leaving.signal));
    else fill(place("page"), home(games, leaving.signal));
    drawTools(guests);
  };
  addEventListener("hashchange", route);
  addEventListener("tavola:player", () => drawTools(guests));
  route();
}

/** @param {boolean} guests Whether a visitor can become one. */
function drawTools(guests) {
  /**
   * @param {string} hash
   * @param {import("../../sdk/dom.js").Child} label
   */
  const tab = (hash, label) =>
    link(label, `/${hash}`, "quiet", { "aria-current": location.hash.startsWith(hash) && "page" });
  const name = html(
    "bdi",
    { class: "clip" },
    guests || client.player ? playerName() : t("Not signed in"),
  );
  fill(
    place("tools"),
    tab("#tables", toolLabel("cards", t("My tables"))),
    tab("#tournaments", toolLabel("bracket", t("Tournaments"))),
    tab("#leaderboard", toolLabel("cup", t("Leaderboard"))),
    iconButton("globe", t("Language"), openLanguageMenu),
    button([icon("person"), name], openAccount, "small me"),
  );
}
