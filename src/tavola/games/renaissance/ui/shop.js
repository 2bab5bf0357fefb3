// The grid of development cards.

import { html } from "/web/dom.js";
import { amounts, flag } from "./art.js";
import { COLOURS, cardOf, pileOf, priceOf, RESOURCES, shortfall, stockOf } from "./box.js";
import { cardFace, control } from "./cards.js";
import { piece } from "./pieces.js";
import { bagText, cardName, numeral, powerText } from "./words.js";

/** @import { Scene } from "./scene.js" */
/** @import { Board, Card } from "./types.d.ts" */

/** @param {Scene} scene */
export function shop(scene) {
  const piles = scene.view.grid.map((top, pile) =>
    top === null ? emptyPile(pile) : forSale(scene, top, pile),
  );
  return html("section", { class: "mr-shop", "aria-label": "Development cards" }, piles);
}

/**
 * The player's warehouse and strongbox added up, beside what they could be spent on.
 * @param {Board} board
 */
export function purse(board) {
  const stock = stockOf(board);
  const totals = RESOURCES.flatMap((kind) => amounts({ [kind]: stock[kind] ?? 0 }));
  const label = `You have ${bagText(stock)}`;
  return control("purse", label, null, { class: "mr-purse" }, html("span", {}, "You have"), totals);
}

/** @param {number} pile */
function emptyPile(pile) {
  const [colour, level] = [COLOURS[pile % COLOURS.length], Math.floor(pile / COLOURS.length) + 1];
  const label = `No ${colour} level ${level} card is left`;
  const attributes = { class: "mr-pile mr-gone", "data-piece": piece.pile(pile) };
  return control(`pile-${pile}`, label, null, attributes, flag(colour, numeral(level)));
}

/** @param {Scene} scene @param {number} top @param {number} pile */
function forSale(scene, top, pile) {
  const { view, seat, draft } = scene;
  const card = cardOf(top);
  const board = seat === null ? null : view.boards[seat];
  const price = board ? priceOf(board, card) : card.cost;
  const lacking = board ? shortfall(price, stockOf(board)) : {};
  const why = board && obstacle(board, card);
  const affordable = board !== null && !why;
  const buyable = scene.legal("buy_card").some((action) => pileOf(action) === pile);
  const chosen = draft !== null && "pile" in draft && draft.pile === pile;
  const left = view.pile_sizes[pile];
  const label = [
    `${buyable ? "Buy the" : "A"} ${cardName(card)}`,
    `It costs ${bagText(price)} and ${powerText(card)}`,
    board && (why ?? "You can afford it"),
    `${left} in the pile`,
  ];
  const shopping = scene.legal("take_marbles").length > 0;
  const kind = buyable ? "buy" : view.deal !== null ? "browse" : shopping && "ask";
  return control(
    `pile-${pile}`,
    label.filter(Boolean).join(". "),
    kind && (() => scene.begin(chosen ? null : { kind, pile })),
    {
      class: "mr-pile",
      "aria-pressed": String(chosen),
      "data-piece": piece.pile(pile),
      "data-ready": buyable,
      style: { "--beneath": left - 1 },
    },
    cardFace(card, amounts(price, lacking)),
    html("span", { class: "mr-left" }, `×${left}`),
    affordable && html("span", { class: "mr-affordable" }, "✓"),
  );
}

/**
 * What keeps this board's owner from buying the card, if anything does.
 * @param {Board} board
 * @param {Card} card
 */
export function obstacle(board, card) {
  if (!board.slots.some((slot) => slot.length === card.level - 1)) {
    return card.level === 1
      ? "It needs an empty slot"
      : `It goes on a level ${card.level - 1} card`;
  }
  const lacking = shortfall(priceOf(board, card), stockOf(board));
  return Object.keys(lacking).length ? `You lack ${bagText(lacking)}` : null;
}
