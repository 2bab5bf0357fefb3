// The game in words: labels, the log and the rules panel.

import { listed, t, tn } from "/web/words.js";
import { bagOf, cardOf, entries, leaderOf, SECTIONS, signOf, yieldOf } from "./box.js";

/** @import { Bag, Sign } from "./box.js" */
/** @import { Card, GameEvent, Leader, Line, Marble, Table, Token, View } from "./types.d.ts" */

/** @type {Record<Sign, (count: number) => string>} */
const AMOUNTS = {
  gold: (count) => t("{count} gold", { count }),
  servant: (count) => tn("{count} servant", "{count} servants", count),
  shield: (count) => tn("{count} shield", "{count} shields", count),
  stone: (count) => tn("{count} stone", "{count} stone", count),
  faith: (count) => tn("{count} faith", "{count} faith", count),
  any: (count) => t("any {count}", { count }),
};

/** Each stands before "card" or "marble". */
export const COLOUR_NAMES = {
  green: t("green"),
  blue: t("blue"),
  yellow: t("yellow"),
  purple: t("purple"),
  red: t("red"),
  grey: t("grey"),
  white: t("white"),
};

/** @param {number} count */
export const pointsText = (count) => tn("{count} point", "{count} points", count);

/** @param {Line} line @param {number} index */
export const lineName = (line, index) =>
  line === "row" ? t("row {n}", { n: index + 1 }) : t("column {n}", { n: index + 1 });

/** @param {Marble[]} marbles */
export const marblesText = (marbles) => marbles.map((one) => COLOUR_NAMES[one]).join(", ");

/** @param {number} level */
export const numeral = (level) => "I".repeat(level);

/** @param {Bag} bag */
export const bagText = (bag) =>
  listed(entries(bag).map(([kind, count]) => AMOUNTS[kind](count))) || t("nothing");

/** @param {{input: Bag, output: Bag, faith: number}} power */
const exchange = (power) => ({ input: bagText(power.input), output: bagText(yieldOf(power)) });

/** @param {Card} card */
export const cardName = ({ colour, level, points }) =>
  `${t("{colour} level {level} card", { colour: COLOUR_NAMES[colour], level })}, ${pointsText(points)}`;

/** What a card is and does, and its price if it is for sale. @param {Card} card @param {Bag} [price] */
export function cardText(card, price) {
  const cost = price ? ` ${t("It costs {price}.", { price: bagText(price) })}` : "";
  return `${cardName(card)}.${cost} ${t("It turns {input} into {output}.", exchange(card))}`;
}

/** @param {Leader} leader */
export function abilityText({ ability, resource }) {
  const goods = AMOUNTS[resource](ability === "depot" ? 2 : 1);
  return {
    discount: t("cards cost {goods} less", { goods }),
    depot: t("stores {goods}", { goods }),
    white: t("white marbles give {goods}", { goods }),
    produce: t("turns {goods} into any resource and 1 faith", { goods }),
  }[ability];
}

/** @param {Leader} leader */
export function needsText({ needs_resources, needs_cards, needs_level: level }) {
  const cards = Object.entries(needs_cards).map(([name, count]) => {
    const v = { colour: Reflect.get(COLOUR_NAMES, name), level };
    if (level) return `${count} ${t("{colour} level {level} card", v)}`;
    return tn("{count} {colour} card", "{count} {colour} cards", count, v);
  });
  return listed(cards) || bagText(needs_resources);
}

/** @param {Token} token */
export function tokenText(token) {
  if (token === "advance") return t("Lorenzo moves 2 spaces.");
  if (token === "shuffle") return t("Lorenzo moves 1 space and shuffles his tokens.");
  return t("Lorenzo removes two {colour} cards.", { colour: COLOUR_NAMES[token] });
}

/** @param {GameEvent} event @param {Table} table */
export function describe(event, table) {
  const name = "seat" in event ? table.name(event.seat) : "";
  switch (event.type) {
    case "resources_chosen":
      return t("{name} starts with {goods}.", { name, goods: bagText(bagOf(event.resources)) });
    case "leaders_kept":
      return t("{name} keeps two leaders.", { name });
    case "marbles_taken": {
      const haul = event.marbles.flatMap((one) => signOf(one) ?? []);
      const whites = event.marbles.length - haul.length;
      const v = {
        name,
        line: lineName(event.line, event.index),
        goods: bagText(bagOf(haul)),
        whites,
      };
      if (!haul.length) return t("{name} takes {line}: {whites} white marbles.", v);
      if (whites) return t("{name} takes {line}: {goods}, with {whites} white.", v);
      return t("{name} takes {line}: {goods}.", v);
    }
    case "resource_discarded": {
      const v = { name, goods: AMOUNTS[event.resource](1) };
      if (table.players === 1) return t("{name} discards {goods}, so Lorenzo gains 1 faith.", v);
      return t("{name} discards {goods}, so everyone else gains 1 faith.", v);
    }
    case "card_bought":
      return t("{name} buys a {card}.", { name, card: cardName(cardOf(event.card)) });
    case "produced":
      return t("{name} turns {input} into {output}.", { name, ...exchange(event) });
    case "leader_activated": {
      const ability = abilityText(leaderOf(event.leader));
      return t("{name} activates a leader: {ability}.", { name, ability });
    }
    case "leader_discarded":
      return t("{name} discards a leader for 1 faith.", { name });
    case "vatican_report": {
      const names = listed(event.favoured.map((seat) => table.name(seat))) || t("nobody");
      const { points } = SECTIONS[event.section];
      return t("Vatican report: {points} points to {names}.", { points, names });
    }
    case "last_round":
      return t("{name} brings on the last round.", { name });
    default:
      return event.type === "token_revealed" ? tokenText(event.token) : null;
  }
}

/** @param {View} view @param {number} seat */
export function summary(view, seat) {
  const cards = tn("{count} card", "{count} cards", view.boards[seat].slots.flat().length);
  return `${tn("{count} pt", "{count} pts", view.scores[seat].total)} · ${cards}`;
}

export const rules = () => ({
  [t("Your turn")]: t(
    "Do one of three things: take marbles, buy a card, or produce. Before or after it you may activate or discard leaders. Then end your turn.",
  ),
  [t("Market")]: t(
    "Take a row or a column; the spare marble pushes in behind it. Red gives 1 faith, white nothing, and the rest the resource that they show. Your shelves hold 1, 2 and 3, each of a different kind, and are rearranged for you. Every resource that you discard gives the others 1 faith.",
  ),
  [t("Cards")]: t(
    "Pay the cost at the top of a card. Level I goes on an empty slot, II on a I, and III on a II, whatever the colours. Covered cards still score and count for leaders. You pay from the warehouse first, then from the strongbox.",
  ),
  [t("Production")]: t(
    "Use any of your top cards, the base power (any 2 for any 1) and your leaders' powers, each once. The output goes to your strongbox, which has no limit, and cannot be spent in the same production.",
  ),
  [t("Leaders")]: t(
    "Activate one when you hold what it asks for; you pay nothing. Or discard it for 1 faith. Nobody sees a leader before it is active.",
  ),
  [t("Faith")]: t(
    "When the first marker reaches a pope's space (8, 16, 24), everyone in or past that section wins its tile, and the others lose it.",
  ),
  [t("The end")]: t(
    "A seventh card, or space 24, starts the last round. Add up cards, faith track, tiles, active leaders and 1 point for every 5 resources. A tie goes to the most resources.",
  ),
  [t("Alone")]: t(
    "After each turn Lorenzo reveals a token: he moves on the faith track, or removes two cards. Buy a seventh card or reach 24 before he reaches 24 and before any colour runs out.",
  ),
});
