import { get, whoAmI } from "../../sdk/api.js";
import { fill, html } from "../../sdk/dom.js";
import { t, tc, tn } from "../../sdk/language.js";
import { attempt } from "../../sdk/widgets.js";

/** @import { GameInfo, Rating, Standing } from "../../sdk/protocol" */

/**
 * @param {GameInfo[]} games
 * @param {string | undefined} chosen A game's name.
 * @param {AbortSignal} signal Raised when the view is left.
 */
export function leaderboard(games, chosen, signal) {
  document.title = `${t("Leaderboard")} · Tavola`;
  const game = games.find(({ name }) => name === chosen) ?? games.at(0);
  const tabs = games.map(({ name, title }) => {
    const current = name === game?.name;
    const look = `button small ${current ? "primary" : ""}`;
    const href = `#leaderboard/${name}`;
    return html("a", { class: look, href, "aria-current": current && "page" }, title);
  });
  const body = html("div", { class: "stack" });
  const refresh = () => game && attempt(() => load(game, body));
  addEventListener("tavola:player", refresh, { signal });
  refresh();
  return html(
    "div",
    { class: "lobby narrow" },
    html("h1", {}, t("Leaderboard")),
    html("nav", { class: "cluster", "aria-label": t("Games") }, tabs),
    body,
  );
}

/**
 * @param {GameInfo} game
 * @param {HTMLElement} body
 */
async function load(game, body) {
  const [{ players }, me] = await Promise.all([
    get(`/api/leaderboard?game=${game.name}`),
    whoAmI(),
  ]);
  const own = me?.ratings.find((rating) => rating.game === game.name);
  const nobody = t("Nobody is on the leaderboard of {game} yet. Try a quick match.", {
    game: game.title,
  });
  fill(
    body,
    own && html("p", {}, ownStanding(own)),
    players.length ? standings(players) : html("p", { class: "nothing" }, nobody),
  );
}

/** @param {Rating} own */
function ownStanding({ rating, games, opponents_needed: needed }) {
  const rated = tn(
    "You are rated {rating} after {count} game.",
    "You are rated {rating} after {count} games.",
    games,
    { rating: Math.round(rating) },
  );
  if (!needed) return rated;
  const advice = tn(
    "To be listed, play rated games against {count} new opponent.",
    "To be listed, play rated games against {count} new opponents.",
    needed,
  );
  return `${rated} ${advice}`;
}

/** @param {Standing[]} players */
function standings(players) {
  const headings = [tc("rank", "Place"), t("Player"), t("Rating"), tc("played", "Games")].map(
    (text) => html("th", { scope: "col" }, text),
  );
  const rows = players.map(({ name, rating, games }, index) => {
    const cells = [html("span", {}, index + 1), name, Math.round(rating), games];
    return html("tr", {}, ...cells.map((cell) => html("td", {}, cell)));
  });
  return html(
    "table",
    { class: "standings panel" },
    html("thead", {}, html("tr", {}, headings)),
    html("tbody", {}, rows),
  );
}
