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
 * Choices that the game waits for go in a dialog on the cloth; optional ones lie by the hand.
 * @param {View} view
 * @param {Action[]} legal
 * @param {string | null} asked
 * @param {(move: Action) => void} act
 */
export function choices(view, legal, asked, act) {
  /** @param {Action} move */
  const button = (move) => {
    const content = label(move, view);
    const title = move.type === "ask" ? `If both agree: ${MEANINGS[move.request]}` : null;
    const attributes = { type: "button", class: "wt-button", "data-move": move.type, title };
    return content ? [html("button", { ...attributes, onclick: () => act(move) }, content)] : [];
  };
  const optional = (/** @type {Action} */ move) => move.type === "ask" || move.type === "raise";
  const answers = legal.filter((move) => !optional(move)).flatMap(button);
  const frame = { class: "wt-dialog", role: "group", "aria-label": asked };
  const request = legal[0]?.type === "answer" && view.deal.requests.at(-1)?.[1];
  const hint = request ? `If you agree: ${MEANINGS[request]}.` : HINTS[legal[0]?.type];
  return {
    dialog: answers.length
      ? html(
          "div",
          frame,
          html("p", {}, asked),
          hint && html("small", {}, hint),
          html("div", {}, answers),
        )
      : null,
    extras: legal.filter(optional).flatMap(button),
  };
}
