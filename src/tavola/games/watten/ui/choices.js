// What the viewer is asked, and the buttons that answer it.

import { html } from "/web/dom.js";
import { t } from "/web/words.js";
import { suitIcon } from "./art.js";
import { RANKS, REQUESTS, SUITS } from "./words.js";

/** @import { Child } from "/web/dom.js" */
/** @import { Action, Ask, Deal, Table, View } from "./types.d.ts" */

const MEANINGS = {
  schoenere: t("If you agree: new cards for all."),
  schlagtausch: t("If you agree: swap who gives Schlag and trump."),
};

const GISTS = { schoenere: t("new cards"), schlagtausch: t("swap the naming") };

/** For someone who has never played. @type {Partial<Record<Action["type"], string>>} */
const HINTS = {
  name_schlag: t("Cards of this rank will beat the trump suit."),
  name_trump: t("Cards of this suit will beat the other suits."),
};

/** The line above the board. @param {View} view @param {number | null} seat @param {Action[]} legal @param {Table} table */
export function question({ deal, hand }, seat, legal, table) {
  switch (legal[0]?.type) {
    case "keep":
      return t("Keep these cards, or make a request.");
    case "answer": {
      const [asker, request] = deal.requests[deal.requests.length - 1];
      return t("{name} asks for {request}.", {
        name: table.name(asker),
        request: REQUESTS[request],
      });
    }
    case "name_schlag":
      return t("Name the Schlag.");
    case "name_trump":
      return t("Name the trump suit.");
    case "show_card":
      if (seat === deal.namers[0]) return t("Show a card: its rank is the Schlag.");
      return t("Show a card: its suit is trump.");
    case "hold":
      if (deal.raiser === null) return t("You are gestrichen: play for {offer}, or fold.", deal);
      return t("{name} raises to {offer}. Hold or fold?", {
        ...deal,
        name: table.name(deal.raiser),
      });
    case "play_card": {
      const bound = legal.filter((move) => "card" in move).length < (hand?.length ?? 0);
      if (bound) return t("Trump was led: play one of the raised cards.");
      return deal.trick.length ? t("Play a card.") : t("Lead a card.");
    }
    default:
      return null;
  }
}

/** A card has no button. @type {Partial<Record<Action["type"], (move: any, deal: Deal) => Child>>} */
const LABELS = {
  keep: () => t("Keep my cards"),
  ask: (/** @type {Ask} */ { request }) => [
    `${REQUESTS[request]}?`,
    html("small", {}, GISTS[request]),
  ],
  answer: ({ agree }) => (agree ? t("Agree") : t("Decline")),
  name_schlag: ({ schlag }) => RANKS[schlag],
  name_trump: ({ trump }) => [suitIcon(trump), SUITS[trump]],
  raise: (_, { stake }) => t("Raise to {stake}", { stake: stake + 1 }),
  hold: (_, deal) => t("Hold for {offer}", deal),
  fold: (_, deal) => t("Fold, giving {stake}", deal),
};

/**
 * The buttons that lie above the hand, after a hint.
 * @param {View} view @param {number | null} seat @param {Action[]} legal @param {Table} table
 */
export function choices(view, seat, legal, table) {
  const buttons = legal.map((move) => {
    const content = LABELS[move.type]?.(move, view.deal);
    const attributes = { type: "button", class: "button wt-button", "data-move": move.type };
    return content && html("button", { ...attributes, onclick: () => table.act(move) }, content);
  });
  const request = legal[0]?.type === "answer" && view.deal.requests.at(-1)?.[1];
  const closed = seat !== null && !view.hand && t("You pick up your cards after the naming.");
  const hint = request ? MEANINGS[request] : (HINTS[legal[0]?.type] ?? closed);
  return [hint && html("p", {}, hint), ...buttons];
}
