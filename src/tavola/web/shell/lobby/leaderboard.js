import { get, whoAmI } from "../../sdk/api.js";
import { fill, html } from "../../sdk/dom.js";
import { attempt } from "../../sdk/widgets.js";
import { counted } from "../../sdk/words.js";

/** @import { GameInfo, Rating, Standing } from "../../sdk/protocol" */

/**
 * @param {GameInfo[]} games
 * @param {string | undefined} chosen A game's name.
 * @param {AbortSignal} signal Raised when the view is left.
 */
export function leaderboard(games, chosen, signal) {
  document.title = "Leaderboard · Tavola";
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
    html("h1", {}, "Leaderboard"),
    html("nav", { class: "cluster", "aria-label": "Games" }, tabs),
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
  const nobody = `Nobody is on the leaderboard of ${game.title} yet. Try a quick match.`;
  fill(
    body,
    own && html("p", {}, ownStanding(own)),
    players.length ? standings(players) : html("p", { class: "nothing" }, nobody),
  );
}

/** @param {Rating} own */
function ownStanding({ rating, games, opponents_needed: needed }) {
  const rated = `You are rated ${Math.round(rating)} after ${counted(games, "game")}.`;
  if (!needed) return rated;
  return `${rated} To be listed, play rated games against ${counted(needed, "new opponent")}.`;
}

/** @param {Standing[]} players */
function standings(players) {
  const headings = ["Place", "Player", "Rating", "Games"].map((t) =>
    html("th", { scope: "col" }, t),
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
