// The slate with the score, what was named, and the last trick.

import { html, spoken } from "/web/dom.js";
import { t } from "/web/words.js";
import { suitIcon } from "./art.js";
import { faceUp } from "./cards.js";
import { RANKS, SUITS, struck, together } from "./words.js";

/** @import { Table, View } from "./types.d.ts" */

const TRICKS_TO_WIN = 3;

/** @param {View} view @param {number | null} viewer @param {Table} table */
export function slate(view, viewer, table) {
  const { deal, scores, rounds } = view;
  const pairs = deal.players === 4;
  const count = pairs ? 2 : deal.players;
  const seats = Array.from({ length: count }, (_, step) => ((viewer ?? 0) + step) % count);
  const rows = seats.map((seat, row) => {
    const side = (pairs ? [seat, (seat + 2) % 4] : [seat]).map((one) => table.name(one));
    const names = pairs && viewer !== null ? [[t("We"), t("They")][row]] : side;
    const won = deal.tricks.filter(({ winner }) => together(deal, winner, seat)).length;
    const marks = Array.from({ length: Math.max(won, TRICKS_TO_WIN) }, (_, at) =>
      html("i", { "data-won": at < won }),
    );
    return html(
      "div",
      { class: "wt-row" },
      html(
        "div",
        { class: names.length > 1 && "wt-pair" },
        names.map((name) => html("div", { class: "wt-name" }, name)),
      ),
      html(
        "span",
        { class: "wt-tricks", role: "img", "aria-label": t("Tricks: {won}", { won }) },
        marks,
      ),
      html(
        "b",
        { "data-struck": struck(view, seat) },
        scores[seat],
        struck(view, seat) && spoken(`, ${t("gestrichen")}`),
      ),
    );
  });
  const terms = t("Stake {stake} · to {target}", { ...deal, target: view.rules.target });
  const tally = t("rounds {tally}", { tally: seats.map((seat) => rounds[seat]).join(":") });
  const foot = html("p", {}, terms, rounds.some(Boolean) && ` · ${tally}`);
  return html("section", { class: "wt-slate", "aria-label": t("Score") }, rows, foot);
}

/** @param {View} view @param {number | null} viewer */
export function named({ deal, schlag, trump, shown }, viewer) {
  const secret = deal.named && trump === null;
  const unknown = secret ? "?" : "–";
  /** @param {string} title @param {(Node | string)[]} value @param {number | null} card */
  const entry = (title, value, card) =>
    html(
      "div",
      {},
      card !== null && faceUp(card),
      html("p", {}, html("small", {}, title), html("b", {}, value)),
    );
  return html(
    "section",
    { class: "wt-named", "aria-label": t("Schlag and trump") },
    entry(t("Schlag"), [schlag === null ? unknown : RANKS[schlag]], shown[0]),
    entry(t("Trump"), trump === null ? [unknown] : [suitIcon(trump), SUITS[trump]], shown[1]),
    secret && html("small", {}, viewer === null ? t("Only two players know") : t("You play blind")),
  );
}

/** @param {View} view @param {Table} table */
export function lastTrick({ deal }, table) {
  const trick = deal.tricks.at(-1);
  if (!trick) return null;
  const best = (trick.winner - trick.leader + deal.players) % deal.players;
  return html(
    "section",
    { class: "wt-last", "aria-label": t("Last trick") },
    html(
      "div",
      {},
      trick.cards.map((card, at) => faceUp(card, { "data-best": at === best })),
    ),
    html(
      "p",
      {},
      `${t("Last trick")}: `,
      html("b", { class: "wt-name" }, table.name(trick.winner)),
    ),
  );
}
