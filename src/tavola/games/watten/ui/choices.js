// What the viewer is asked, and the buttons that answer it.

import { html } from "/web/dom.js";
import { suitIcon } from "./art.js";
import { RANKS, REQUESTS, SUITS } from "./words.js";

/** @import { Action, Table, View } from "./types.d.ts" */

const MEANINGS = {
  schoenere: "new cards for all",
  schlagtausch: "swap who gives Schlag and trump",
};

const GISTS = { schoenere: "new cards", schlagtausch: "swap the naming" };

/** For someone who has never played. @type {Partial<Record<Action["type"], string>>} */
const HINTS = {
  name_schlag: "Cards of this rank will beat the trump suit.",
  name_trump: "Cards of this suit will beat the other suits.",
};

/** The line above the board. @param {View} view @param {number | null} seat @param {Action[]} legal @param {Table} table */
export function question({ deal, hand }, seat, legal, table) {
  switch (legal[0]?.type) {
    case "keep":
      return "Keep these cards, or make a request.";
    case "answer": {
      const [asker, request] = deal.requests[deal.requests.length - 1];
      return `${table.name(asker)} asks for ${REQUESTS[request]}.`;
    }
    case "name_schlag":
      return "Name the Schlag.";
    case "name_trump":
      return "Name the trump suit.";
    case "show_card":
      return `Show a card: its ${seat === deal.namers[0] ? "rank is the Schlag" : "suit is trump"}.`;
    case "hold":
      return deal.raiser === null
        ? `You are gestrichen: play for ${deal.offer}, or fold.`
        : `${table.name(deal.raiser)} raises to ${deal.offer}. Hold or fold?`;
    case "play_card": {
      const bound = legal.filter((move) => "card" in move).length < (hand?.length ?? 0);
      if (bound) return "Trump was led: play one of the raised cards.";
      return deal.trick.length ? "Play a card." : "Lead a card.";
    }
    default:
      return null;
  }
}

/** @param {Action} move @param {View} view */
function label(move, { deal }) {
  switch (move.type) {
    case "keep":
      return ["Keep my cards"];
    case "ask":
      return [`${REQUESTS[move.request]}?`, html("small", {}, GISTS[move.request])];
    case "answer":
      return [move.agree ? "Agree" : "Decline"];
    case "name_schlag":
      return [RANKS[move.schlag]];
    case "name_trump":
      return [suitIcon(move.trump), SUITS[move.trump]];
    case "raise":
      return [`Raise to ${deal.stake + 1}`];
    case "hold":
      return [`Hold for ${deal.offer}`];
    case "fold":
      return [`Fold, giving ${deal.stake}`];
    default:
      return null;
  }
}

/**
 * The buttons that lie above the hand, after a hint.
 * @param {View} view @param {number | null} seat @param {Action[]} legal @param {Table} table
 */
export function choices(view, seat, legal, table) {
  const buttons = legal.map((move) => {
    const content = label(move, view);
    const attributes = { type: "button", class: "wt-button", "data-move": move.type };
    return content && html("button", { ...attributes, onclick: () => table.act(move) }, content);
  });
  const request = legal[0]?.type === "answer" && view.deal.requests.at(-1)?.[1];
  const closed = seat !== null && !view.hand && "You pick up your cards after the naming.";
  const hint = request ? `If you agree: ${MEANINGS[request]}.` : (HINTS[legal[0]?.type] ?? closed);
  return [hint && html("p", {}, hint), ...buttons];
}
