// The game in words: labels, the log and the rules panel.

import { counted, listed } from "/web/words.js";
import { bagOf, cardOf, entries, leaderOf, SECTIONS, signOf, yieldOf } from "./box.js";

/** @import { Bag } from "./box.js" */
/** @import { Card, GameEvent, Leader, Marble, Table, Token, View } from "./types.d.ts" */

const COUNTED = ["servant", "shield"];

/** @param {number} level */
export const numeral = (level) => "I".repeat(level);

/** @param {Bag} bag */
export function bagText(bag) {
  const parts = entries(bag).map(([kind, count]) => {
    if (kind === "any") return `any ${count}`;
    return COUNTED.includes(kind) ? counted(count, kind) : `${count} ${kind}`;
  });
  return listed(parts) || "nothing";
}

/** @param {Marble[]} marbles */
const haulText = (marbles) => bagText(bagOf(marbles.flatMap((one) => signOf(one) ?? [])));

/** @param {Card} card */
export const cardName = (card) =>
  `${card.colour} level ${card.level} card, ${counted(card.points, "point")}`;

/** @param {Card} card */
export const powerText = (card) => `turns ${bagText(card.input)} into ${bagText(yieldOf(card))}`;

/** @param {Leader} leader */
export function abilityText({ ability, resource }) {
  return {
    discount: `cards cost 1 ${resource} less`,
    depot: `stores ${bagText({ [resource]: 2 })}`,
    white: `white marbles give 1 ${resource}`,
    produce: `turns 1 ${resource} into any resource and 1 faith`,
  }[ability];
}

/** @param {Leader} leader */
export function needsText({ needs_resources, needs_cards, needs_level }) {
  const level = needs_level ? ` level ${needs_level}` : "";
  const cards = Object.entries(needs_cards).map(([colour, count]) =>
    counted(count, `${colour}${level} card`),
  );
  return listed(cards) || bagText(needs_resources);
}

/** @param {Token} token */
export function tokenText(token) {
  if (token === "advance") return "moves 2 spaces";
  if (token === "shuffle") return "moves 1 space and shuffles his tokens";
  return `removes two ${token} cards`;
}

/** @param {GameEvent} event @param {Table} table */
export function describe(event, table) {
  const who = "seat" in event ? table.name(event.seat) : "";
  switch (event.type) {
    case "resources_chosen":
      return `${who} starts with ${bagText(bagOf(event.resources))}.`;
    case "leaders_kept":
      return `${who} keeps two leaders.`;
    case "marbles_taken": {
      const whites = event.marbles.filter((marble) => marble === "white").length;
      const line = `${who} takes ${event.line} ${event.index + 1}`;
      if (whites === event.marbles.length) return `${line}: ${whites} white marbles.`;
      return `${line}: ${haulText(event.marbles)}${whites ? `, with ${whites} white` : ""}.`;
    }
    case "resource_discarded": {
      const gainer = table.players === 1 ? "Lorenzo" : "everyone else";
      return `${who} discards 1 ${event.resource}, so ${gainer} gains 1 faith.`;
    }
    case "card_bought":
      return `${who} buys a ${cardName(cardOf(event.card))}.`;
    case "produced":
      return `${who} turns ${bagText(event.input)} into ${bagText(yieldOf(event))}.`;
    case "leader_activated":
      return `${who} activates a leader: ${abilityText(leaderOf(event.leader))}.`;
    case "leader_discarded":
      return `${who} discards a leader for 1 faith.`;
    case "vatican_report": {
      const favoured = listed(event.favoured.map((seat) => table.name(seat))) || "nobody";
      return `Vatican report: ${SECTIONS[event.section].points} points to ${favoured}.`;
    }
    case "last_round":
      return `${who} brings on the last round.`;
    case "token_revealed":
      return `Lorenzo ${tokenText(event.token)}.`;
    default:
      return null;
  }
}

/** @param {View} view @param {number} seat */
export function summary(view, seat) {
  const cards = view.boards[seat].slots.flat().length;
  return `${counted(view.scores[seat].total, "pt")} · ${counted(cards, "card")}`;
}

export function rules() {
  return Object.entries({
    "Your turn":
      "Do one of three things: take marbles, buy a card, or produce. Before or after it you may activate or discard leaders. Then end your turn.",
    Market:
      "Take a row or a column; the spare marble pushes in behind it. Red gives 1 faith, white nothing, and the rest the resource that they show. Your shelves hold 1, 2 and 3, each of a different kind, and are rearranged for you. Every resource that you discard gives the others 1 faith.",
    Cards:
      "Pay the cost at the top of a card. Level I goes on an empty slot, II on a I, and III on a II, whatever the colours. Covered cards still score and count for leaders. You pay from the warehouse first, then from the strongbox.",
    Production:
      "Use any of your top cards, the base power (any 2 for any 1) and your leaders' powers, each once. The output goes to your strongbox, which has no limit, and cannot be spent in the same production.",
    Leaders:
      "Activate one when you hold what it asks for; you pay nothing. Or discard it for 1 faith. Nobody sees a leader before it is active.",
    Faith:
      "When the first marker reaches a pope's space (8, 16, 24), everyone in or past that section wins its tile, and the others lose it.",
    "The end":
      "A seventh card, or space 24, starts the last round. Add up cards, faith track, tiles, active leaders and 1 point for every 5 resources. A tie goes to the most resources.",
    Alone:
      "After each turn Lorenzo reveals a token: he moves on the faith track, or removes two cards. Buy a seventh card or reach 24 before he reaches 24 and before any colour runs out.",
  }).map(([heading, text]) => ({ heading, text }));
}
