// Cards, events and positions in words.

import { listed, t, tn } from "/web/words.js";

/** @import { Deal, GameEvent, Table, TrickWon, View } from "./types.d.ts" */

export const SUITS = [t("Schell"), t("Herz"), t("Eichel"), t("Laub")];
export const RANKS = ["7", "8", "9", "10", t("Unter"), t("Ober"), t("König"), t("Ass"), t("Weli")];
export const REQUESTS = { schoenere: t("Schönere"), schlagtausch: t("Schlagtausch") };
export const WELI = 32;

const LEAST_TRUMP = 10;
const [LINKER, RECHTER, GUATER] = [20, 21, 22];
const TOP_CLASSES = [t("Linker"), t("Rechter"), t("Guater"), t("Spitz"), t("Belli"), t("Max")];

/** @param {number} card */
export const suitOf = (card) => (card === WELI ? 0 : card >> 3);
/** @param {number} card */
export const rankOf = (card) => (card === WELI ? 8 : card % 8);
/** @param {number} card */
export const cardName = (card) =>
  card === WELI
    ? t("Weli")
    : t("{suit} {rank}", { suit: SUITS[suitOf(card)], rank: RANKS[rankOf(card)] });

/** What a card of this power is called in the present deal. @param {number} power */
export const className = (power) =>
  power < LEAST_TRUMP ? "" : (TOP_CLASSES[power - LINKER] ?? t("Trump"));

/** @param {Deal} deal @param {number} one @param {number} other */
export function together(deal, one, other) {
  if (deal.players === 4) return one % 2 === other % 2;
  return (one === deal.forehand) === (other === deal.forehand);
}

/** @typedef {Partial<Record<GameEvent["type"], (values: any) => string>>} Sentences */

/** Only those who know Schlag and trump are told the best card's power. @param {TrickWon & {name: string}} won */
function trickText({ name, power, cards }) {
  if (typeof power !== "number") return t("{name} takes the trick.", { name });
  const v = { name, suit: SUITS[suitOf(cards[0])], card: className(power) };
  if (power < LEAST_TRUMP)
    return t("{name} takes the trick with the highest {suit}, the suit led.", v);
  if (power < LINKER) return t("{name} takes the trick with the highest trump.", v);
  if (power === LINKER) return t("{name} takes the trick with the first Linker, a Schlag card.", v);
  if (power === RECHTER) return t("{name} takes the trick with the Rechter.", v);
  if (power === GUATER) return t("{name} takes the trick with the Guater.", v);
  return t("{name} takes the trick with the {card}.", v);
}

/** @type {Sentences} */
const LOG = {
  dealt: (v) => t("Deal {number}: {name} deals.", v),
  licked: (v) => t("{name} takes the {card} at the cut.", v),
  asked: (v) => t("{name} asks for {request}.", v),
  answered: (v) => (v.agree ? t("{name} agrees.", v) : t("{name} declines.", v)),
  schlag_named: (v) => t("{name} names {schlag} as Schlag.", v),
  trump_named: (v) => t("{name} names {trump} as trump.", v),
  cards_shown: (v) => t("The Schlag is {schlag}, and {trump} is trump.", v),
  named_in_secret: () => t("Forehand and dealer show each other a card."),
  stake_demanded: (v) => t("{name} is gestrichen, and must play for {stake} or fold.", v),
  raised: (v) => t("{name} raises to {stake}.", v),
  held: (v) => t("{name} holds: the deal is worth {stake}.", v),
  folded: (v) => t("{name} folds.", v),
  card_played: (v) => t("{name} plays the {card}.", v),
  trick_won: trickText,
  naming_revealed: (v) => t("The Schlag was {schlag}, and {trump} was trump.", v),
  maschine_shown: (v) => t("{name} shows the Maschine: all three Kritische.", v),
  deal_won: (v) => tn("{name} scores {points}.", "{name} score {points}.", v.winners.length, v),
  round_won: (v) => tn("{name} wins the round.", "{name} win the round.", v.winners.length, v),
};

/** What the event's player says across the table. @type {Sentences} */
export const CALLS = {
  licked: (v) => t("Cut the {card}!", v),
  asked: (v) => `${v.request}?`,
  answered: (v) => (v.agree ? t("Agreed") : t("No")),
  schlag_named: (v) => `${v.schlag}!`,
  trump_named: (v) => `${v.trump}!`,
  card_chosen: () => t("Ready"),
  raised: (v) => t("Raise to {stake}!", v),
  held: () => t("Hold!"),
  folded: () => t("Fold"),
  maschine_shown: () => t("Maschine!"),
};

/** @param {GameEvent} event @param {Table} table */
export function describe(event, table, sentences = LOG) {
  const seats = "winners" in event ? event.winners : "dealer" in event ? [event.dealer] : [];
  const inWords = {
    name: "seat" in event ? table.name(event.seat) : listed(seats.map((s) => table.name(s))),
    card: "card" in event && cardName(event.card),
    request: "request" in event && REQUESTS[event.request],
    schlag: "schlag" in event && RANKS[event.schlag],
    trump: "trump" in event && SUITS[event.trump],
  };
  return sentences[event.type]?.({ ...event, ...inWords }) ?? null;
}

/** Gestrichen, while that still matters: a winner's score is not crossed out. @param {View} view @param {number} seat */
export const struck = (view, seat) => view.gestrichen[seat] && view.deal.phase !== "over";
