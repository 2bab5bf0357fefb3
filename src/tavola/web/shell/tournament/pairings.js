// A round's tables, a knockout's bracket, and what the organiser has corrected.

import { html } from "../../sdk/dom.js";
import { icon } from "../../sdk/icons.js";
import { locale, t } from "../../sdk/language.js";
import { urlOf } from "../../sdk/urls.js";
import { button, link, tag } from "../../sdk/widgets.js";
import { openResultForm } from "./organising.js";
import { endingText, number, roundName } from "./words.js";

/** @import { PairingInfo, TableResult, TournamentGame } from "../../sdk/protocol" */
/** @import { Cup } from "./cup.js" */

/**
 * Of one game it shows the game's own score, where that is what counts. Else it shows the points.
 * @param {Cup} cup
 * @param {PairingInfo} pairing
 */
function sides(cup, { entries, games, points, over, advancing }) {
  const [only] = games.length === 1 && cup.info.terms.scoring === "points" ? games : [];
  const figures = only?.result?.scores ?? points;
  const hasResult = games.some((game) => game.result) || (entries.length === 1 && points[0] > 0);
  const ahead = entries.filter((_, side) => points[side] > Math.min(...points));
  const won = advancing.length ? advancing : over ? (only?.result?.winners ?? ahead) : [];
  return entries.map((entry, side) =>
    html(
      "p",
      { class: `side-line ${won.includes(entry) ? "won" : ""}` },
      html("bdi", {}, cup.name(entry)),
      hasResult && html("b", {}, number(figures[side])),
    ),
  );
}

/**
 * @param {Cup} cup
 * @param {TournamentGame} game
 * @param {number | null} nth Its number, where the pairing has several games.
 * @param {boolean} manages
 */
function gameLine(cup, game, nth, manages) {
  const { table, result } = game;
  const own = game.entries.includes(cup.info.your_entry ?? -1);
  const [path, verb] = result ? ["/replay", t("Replay")] : ["", own ? t("Play") : t("Watch")];
  const how = nth && result && endingText(result);
  const look = own && !result ? "small primary" : "small";
  return html(
    "div",
    { class: "game-line" },
    nth && html("span", { class: "muted" }, t("Game {number}", { number: nth })),
    nth && result && html("bdi", { class: "clip" }, result.winners.map(cup.name).join(", ")),
    how && tag(how),
    table && link(verb, `/t/${table}${path}`, look),
    table &&
      manages &&
      button(result ? t("Correct") : t("Set result"), () => openResultForm(cup, game), "small"),
  );
}

/**
 * @param {Cup} cup
 * @param {number} index Of the round.
 * @param {boolean} manages
 */
export function roundTables(cup, index, manages) {
  const ownEntry = cup.info.your_entry ?? -1;
  const cards = cup.info.rounds[index].pairings.flatMap((pairing, place) => {
    const { entries, games, over, by_seed } = pairing;
    if (!entries.length) return [];
    const title = entries.length > 1 ? t("Table {number}", { number: place + 1 }) : t("Bye");
    const how = games.length === 1 && games[0].result && endingText(games[0].result);
    const lines = games.map((game, at) =>
      gameLine(cup, game, games.length > 1 ? at + 1 : null, manages),
    );
    return html(
      "li",
      { class: `pairing panel ${entries.includes(ownEntry) ? "own" : ""}` },
      html(
        "div",
        { class: "pairing-head" },
        html("h3", {}, title),
        !over && games.length > 0 && html("span", { class: "live" }, t("Under way")),
        !over && !games.length && tag(t("Waiting for a table")),
        how && tag(how),
      ),
      sides(cup, pairing),
      by_seed && html("small", { class: "muted" }, t("Level, so the better seed goes on.")),
      lines.length > 0 && html("div", { class: "game-lines" }, lines),
    );
  });
  const isOwn = (/** @type {Element} */ card) => Number(card.matches(".own"));
  return html(
    "ul",
    { class: "pairings" },
    cards.toSorted((a, b) => isOwn(b) - isOwn(a)),
  );
}

/**
 * With two sides to a table, the rounds still to come are drawn too.
 * @param {Cup} cup
 * @param {number} [from] The index of the first round to show.
 * @param {number} [most] Rounds.
 */
export function bracket(cup, from = 0, most = Infinity) {
  const { info } = cup;
  const first = info.rounds.findIndex((round, index) => round.knockout && index >= from);
  const columns = info.rounds.slice(first).map((round) => round.pairings);
  const isTree = info.terms.players === 2 * info.side_size;
  for (let last = columns[columns.length - 1]; isTree && last.length > 1; columns.push(last)) {
    const before = last;
    last = Array.from({ length: before.length / 2 }, (_, at) => {
      const entries = [...before[2 * at].advancing, ...before[2 * at + 1].advancing];
      return { entries, games: [], points: [], over: false, advancing: [], by_seed: false };
    });
  }
  /** @param {PairingInfo} pairing */
  const box = (pairing) => {
    const game = pairing.games.findLast(({ table }) => table);
    const href = game && urlOf(`/t/${game.table}${game.result ? "/replay" : ""}`);
    const gap = () => html("p", { class: "side-line muted" }, pairing.over ? t("Bye") : "…");
    const own = pairing.entries.includes(info.your_entry ?? -1);
    const content = html(
      href ? "a" : "div",
      { class: `panel ${own ? "own" : ""} ${game && !game.result ? "playing" : ""}`, href },
      sides(cup, pairing),
      Array.from({ length: Math.max(0, 2 - pairing.entries.length) }, gap),
    );
    return html("li", {}, content);
  };
  return html(
    "div",
    {
      class: `bracket ${isTree ? "tree" : ""}`,
      tabindex: 0,
      role: "group",
      "aria-label": t("Bracket"),
    },
    columns
      .slice(0, most)
      .map((pairings, at) =>
        html(
          "div",
          {},
          html("h3", {}, roundName(info, first + at)),
          html("ol", {}, pairings.map(box)),
        ),
      ),
  );
}

/** @param {Cup} cup */
export function corrections(cup) {
  /** @param {TableResult | null} result */
  const told = (result) => {
    if (!result) return t("Under way");
    const names = result.winners.map(cup.name).join(", ");
    const scores = cup.info.terms.scoring === "points" && result.scores?.map(number).join(" : ");
    const who = names ? t("Won by {names}", { names }) : t("No winner");
    return scores ? `${who} (${scores})` : who;
  };
  const items = cup.info.corrections.map(({ round, entries, before, after, note, at }) => {
    const time = new Date(at * 1000).toLocaleString(locale, {
      dateStyle: "short",
      timeStyle: "short",
    });
    const where = [roundName(cup.info, round - 1), entries.map(cup.name).join(" – "), time];
    return html(
      "li",
      { class: "panel" },
      html("p", { class: "muted" }, where.join(" · ")),
      html("p", {}, html("s", {}, told(before)), icon("send"), html("b", {}, told(after))),
      note && html("p", {}, html("q", {}, note)),
    );
  });
  return html("ul", { class: "corrections" }, items.reverse());
}
