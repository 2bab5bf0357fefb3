// Cards, events and positions in words.

/** @import { Deal, GameEvent, Table, TrickWon, View } from "./types.d.ts" */

export const SUITS = ["Schell", "Herz", "Eichel", "Laub"];
export const RANKS = ["7", "8", "9", "10", "Unter", "Ober", "König", "Ass", "Weli"];
export const REQUESTS = { schoenere: "Schönere", schlagtausch: "Schlagtausch" };
export const WELI = 32;

const LEAST_TRUMP = 10;
const LINKER = 20;
const TOP_CLASSES = ["Linker", "Rechter", "Guater", "Spitz", "Belli", "Max"];

/** @param {number} card */
export const suitOf = (card) => (card === WELI ? 0 : card >> 3);
/** @param {number} card */
export const rankOf = (card) => (card === WELI ? 8 : card % 8);
/** @param {number} card */
export const cardName = (card) =>
  card === WELI ? "Weli" : `${SUITS[suitOf(card)]} ${RANKS[rankOf(card)]}`;

/** What a card of this power is called in the present deal. @param {number} power */
export const className = (power) =>
  power < LEAST_TRUMP ? "" : (TOP_CLASSES[power - LINKER] ?? "Trump");

/** @param {Deal} deal @param {number} one @param {number} other */
export function together(deal, one, other) {
  if (deal.players === 4) return one % 2 === other % 2;
  return (one === deal.forehand) === (other === deal.forehand);
}

/** @param {number[]} seats @param {Table} table @param {string} verb */
const they = (seats, table, verb) =>
  `${seats.map((seat) => table.name(seat)).join(" and ")} ${verb}${seats.length > 1 ? "" : "s"}`;

/** Only those who know Schlag and trump are told the best card's power. @param {string} who @param {TrickWon} won */
function trickText(who, { power, cards }) {
  if (typeof power !== "number") return `${who} takes the trick.`;
  if (power < LEAST_TRUMP)
    return `${who} takes the trick with the highest ${SUITS[suitOf(cards[0])]}, the suit led.`;
  if (power < LINKER) return `${who} takes the trick with the highest trump.`;
  if (power === LINKER) return `${who} takes the trick with the first Linker, a Schlag card.`;
  return `${who} takes the trick with the ${className(power)}.`;
}

/** @param {GameEvent} event @param {Table} table */
export function describe(event, table) {
  const who = "seat" in event ? table.name(event.seat) : "";
  switch (event.type) {
    case "dealt":
      return `Deal ${event.number}: ${table.name(event.dealer)} deals.`;
    case "licked":
      return `${who} takes the ${cardName(event.card)} at the cut.`;
    case "asked":
      return `${who} asks for ${REQUESTS[event.request]}.`;
    case "answered":
      return `${who} ${event.agree ? "agrees" : "declines"}.`;
    case "schlag_named":
      return `${who} names ${RANKS[event.schlag]} as Schlag.`;
    case "trump_named":
      return `${who} names ${SUITS[event.trump]} as trump.`;
    case "cards_shown":
      return `The Schlag is ${RANKS[event.schlag]}, and ${SUITS[event.trump]} is trump.`;
    case "named_in_secret":
      return "Forehand and dealer show each other a card.";
    case "stake_demanded":
      return `${who} is gestrichen, and must play for ${event.stake} or fold.`;
    case "raised":
      return `${who} raises to ${event.stake}.`;
    case "held":
      return `${who} holds: the deal is worth ${event.stake}.`;
    case "folded":
      return `${who} folds.`;
    case "card_played":
      return `${who} plays the ${cardName(event.card)}.`;
    case "trick_won":
      return trickText(who, event);
    case "naming_revealed":
      return `The Schlag was ${RANKS[event.schlag]}, and ${SUITS[event.trump]} was trump.`;
    case "maschine_shown":
      return `${who} shows the Maschine: all three Kritische.`;
    case "deal_won":
      return `${they(event.winners, table, "score")} ${event.points}.`;
    case "round_won":
      return `${they(event.winners, table, "win")} the round.`;
    default:
      return null;
  }
}

/** What the event's player says across the table, if anything. @param {GameEvent} event */
export function call(event) {
  switch (event.type) {
    case "licked":
      return `Cut the ${cardName(event.card)}!`;
    case "asked":
      return `${REQUESTS[event.request]}?`;
    case "answered":
      return event.agree ? "Agreed" : "No";
    case "schlag_named":
      return `${RANKS[event.schlag]}!`;
    case "trump_named":
      return `${SUITS[event.trump]}!`;
    case "card_chosen":
      return "Ready";
    case "raised":
      return `Raise to ${event.stake}!`;
    case "held":
      return "Hold!";
    case "folded":
      return "Fold";
    case "maschine_shown":
      return "Maschine!";
    default:
      return null;
  }
}

/** Gestrichen, while that still matters: a winner's score is not crossed out. @param {View} view @param {number} seat */
export const struck = (view, seat) => view.gestrichen[seat] && view.deal.phase !== "over";
