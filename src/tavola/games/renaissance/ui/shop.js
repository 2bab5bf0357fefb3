// The grid of development cards.

import { html } from "/web/dom.js";
import { t } from "/web/words.js";
import { amounts, flag } from "./art.js";
import { COLOURS, cardOf, pileOf, priceOf, RESOURCES, shortfall, stockOf } from "./box.js";
import { cardFace, control } from "./cards.js";
import { piece } from "./pieces.js";
import { bagText, COLOUR_NAMES, cardText, numeral } from "./words.js";

/** @import { Scene } from "./scene.js" */
/** @import { Board, Card } from "./types.d.ts" */

/** @param {Scene} scene */
export function shop(scene) {
  const piles = scene.view.grid.map((top, pile) =>
    top === null ? emptyPile(pile) : forSale(scene, top, pile),
  );
  return html("section", { class: "mr-shop", "aria-label": t("Development cards") }, piles);
}

/**
 * The player's warehouse and strongbox added up, beside what they could be spent on.
 * @param {Board} board
 */
export function purse(board) {
  const stock = stockOf(board);
  const totals = RESOURCES.flatMap((kind) => amounts({ [kind]: stock[kind] ?? 0 }));
  const label = t("You have {goods}", { goods: bagText(stock) });
  return control(
    "purse",
    label,
    null,
    { class: "mr-purse" },
    html("span", {}, t("You have")),
    totals,
  );
}

/** @param {number} pile */
function emptyPile(pile) {
  const [colour, level] = [COLOURS[pile % COLOURS.length], Math.floor(pile / COLOURS.length) + 1];
  const label = t("No {colour} level {level} card is left", {
    colour: COLOUR_NAMES[colour],
    level,
  });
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
  const text = cardText(card, price);
  const label = [
    buyable ? t("Buy the {card}", { card: text }) : text,
    board && (why ?? t("You can afford it.")),
    t("{left} in the pile.", { left }),
  ];
  const shopping = scene.legal("take_marbles").length > 0;
  const kind = buyable ? "buy" : view.deal !== null ? "browse" : shopping && "ask";
  return control(
    `pile-${pile}`,
    label.filter(Boolean).join(" "),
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
    if (card.level === 1) return t("It needs an empty slot.");
    return t("It goes on a level {level} card.", { level: card.level - 1 });
  }
  const lacking = shortfall(priceOf(board, card), stockOf(board));
  return Object.keys(lacking).length ? t("You lack {goods}.", { goods: bagText(lacking) }) : null;
}
