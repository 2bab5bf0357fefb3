// One player's board: warehouse, strongbox, production powers and leaders.

import { html } from "/web/dom.js";
import { t } from "/web/words.js";
import { amounts, power, sign } from "./art.js";
import {
  CARDS_TO_END,
  cardOf,
  LEADERS_KEPT,
  leaderOf,
  pileOf,
  RESOURCES,
  SHELVES,
  stockOf,
} from "./box.js";
import { button, cardFace, cardHead, control, leaderFace, leaderLabel } from "./cards.js";
import { piece } from "./pieces.js";
import { seatToken } from "./track.js";
import { abilityText, bagText, cardName, cardText, pointsText } from "./words.js";

/** @import { Attributes, Child } from "/web/dom.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Board, Place } from "./types.d.ts" */

/** @param {Scene} scene @param {number} seat */
export function estate(scene, seat) {
  const { view } = scene;
  const board = view.boards[seat];
  const own = seat === scene.seat;
  // Another's board is drawn by the same code, with nothing to do on it.
  const local = own ? scene : { ...scene, draft: null, legal: () => [] };
  const owner = { name: scene.name(seat), seat: seat + 1 };
  const facts = [
    view.order.length > 1 && view.order[0] === seat && t("First player"),
    t("{count} of {all} cards", { count: board.slots.flat().length, all: CARDS_TO_END }),
    t("Faith {faith}", board),
    pointsText(view.scores[seat].total),
  ];
  return html(
    "section",
    {
      class: "mr-estate",
      "aria-label": own ? t("Your board") : t("The board of {name}, seat {seat}", owner),
      "data-owner": seat,
      "data-turn": view.turn === seat && !scene.result,
    },
    html(
      "header",
      {},
      seatToken(scene, seat),
      html("h2", {}, own ? t("Your board") : scene.name(seat)),
      html("span", { class: "mr-facts" }, facts.filter(Boolean).join(" · ")),
    ),
    html("div", { class: "mr-stores" }, warehouse(board), strongbox(board)),
    html(
      "div",
      { class: "mr-works" },
      basePower(local, seat),
      board.slots.map((_, index) => slot(local, seat, index)),
    ),
    html("div", { class: "mr-court" }, leaders(local, seat)),
  );
}

/** @param {Board} board */
function warehouse(board) {
  const places = board.warehouse.map(shelf);
  const depots = places.slice(SHELVES);
  const label = t("Warehouse: {goods}", { goods: bagText(stockOf({ ...board, strongbox: {} })) });
  const extra = depots.length > 0 && html("span", { class: "mr-depots" }, depots);
  const shelves = places.slice(0, SHELVES).reverse();
  return control("warehouse", label, null, { class: "mr-warehouse" }, shelves, extra);
}

/** @param {Place} place @param {number} index */
function shelf({ size, resource, count }, index) {
  const spots = Array.from({ length: size }, (_, spot) =>
    html(
      "span",
      { "data-empty": spot >= count },
      resource && (spot < count || index >= SHELVES) && sign(resource),
    ),
  );
  return html("span", { class: "mr-shelf", "data-place": index }, spots);
}

/** @param {Board} board */
function strongbox({ strongbox, pending }) {
  const v = { goods: bagText(strongbox), coming: bagText(pending) };
  const label = Object.keys(pending).length
    ? t("Strongbox: {goods}, with {coming} to come", v)
    : t("Strongbox: {goods}", v);
  const kinds = RESOURCES.map((kind) =>
    html(
      "span",
      { "data-empty": !strongbox[kind] && !pending[kind] },
      amounts({ [kind]: strongbox[kind] ?? 0 }),
      pending[kind] && html("ins", {}, `+${pending[kind]}`),
    ),
  );
  return control("strongbox", label, null, { class: "mr-strongbox" }, kinds);
}

/**
 * A card or the like, with what can be done with it underneath.
 * @param {HTMLElement} thing
 * @param {...Child} deeds
 */
const stand = (thing, ...deeds) => html("div", { class: "mr-stand" }, thing, ...deeds);

/** @param {Scene} scene @param {number} seat @param {boolean} used */
const usedMark = (scene, seat, used) =>
  used && scene.view.turn === seat && html("span", { class: "mr-used" }, `✓ ${t("Used")}`);

/** @param {string} key @param {string} label @param {() => unknown} onclick */
const produce = (key, label, onclick) => button(key, t("Produce"), onclick, { label });

/** @param {Scene} scene @param {number} seat */
function basePower(scene, seat) {
  const attributes = { class: "mr-base", "data-piece": piece.basePower(seat) };
  const label = t("Base power: turns any 2 resources into any 1");
  return stand(
    control(`base-${seat}`, label, null, attributes, t("Base"), power({ any: 2 }, { any: 1 })),
    scene.legal("produce_base").length > 0 &&
      produce("produce-base", t("Produce with the base power"), () =>
        scene.begin({ kind: "base" }),
      ),
    usedMark(scene, seat, scene.view.used.base),
  );
}

/** @param {Scene} scene @param {number} seat @param {number} index */
function slot(scene, seat, index) {
  const { draft, view } = scene;
  const [top, ...covered] = view.boards[seat].slots[index].map(cardOf).reverse();
  const purchase =
    draft?.kind === "buy" &&
    scene.legal("buy_card").find((a) => a.slot === index && pileOf(a) === draft.pile);
  const production = scene.legal("produce_card").find((a) => a.slot === index);
  const beneath = covered.map((card) => t("Beneath: {card}.", { card: cardName(card) }));
  const v = { slot: index + 1 };
  const name = purchase ? t("Put it on slot {slot}", v) : t("Slot {slot}", v);
  return stand(
    control(
      `slot-${seat}-${index}`,
      [`${name}:`, top ? cardText(top) : t("empty"), ...beneath].join(" "),
      purchase && (() => scene.act(purchase)),
      { class: "mr-slot", "data-piece": piece.slot(seat, index), "data-ready": Boolean(purchase) },
      top ? cardFace(top) : html("span", { class: "mr-vacant" }, t("Slot {slot}", v)),
      covered.map(cardHead),
    ),
    production &&
      produce(`produce-${index}`, t("Produce with slot {slot}", v), () => scene.act(production)),
    usedMark(scene, seat, view.used.slots.includes(index)),
  );
}

/** @param {Scene} scene @param {number} seat */
function leaders(scene, seat) {
  const { view } = scene;
  const active = view.boards[seat].leaders.map((id) => activeLeader(scene, seat, id));
  const own = seat === scene.seat;
  // One's own four, before two are kept, are shown larger elsewhere.
  const held = own && view.hand.length > LEADERS_KEPT ? 0 : view.hand_sizes[seat];
  const hand = Array.from({ length: Math.min(held, LEADERS_KEPT) }, (_, place) => {
    const id = { "data-piece": piece.inHand(seat, place) };
    if (own) return stand(leaderInHand(scene, view.hand[place], id));
    const attributes = { class: "mr-leader mr-back", ...id };
    return stand(control(`hand-${seat}-${place}`, t("A face-down leader"), null, attributes));
  });
  return [...active, ...hand];
}

/** @param {Scene} scene @param {number} seat @param {number} id */
function activeLeader(scene, seat, id) {
  const leader = leaderOf(id);
  const attributes = { "data-piece": piece.activeLeader(id) };
  const label = t("Produce with the leader that {ability}", { ability: abilityText(leader) });
  return stand(
    control(`leader-${id}`, leaderLabel(leader, true), null, attributes, leaderFace(leader, true)),
    scene.legal("produce_leader").some((action) => action.leader === id) &&
      produce(`produce-leader-${id}`, label, () =>
        scene.begin({ kind: "leader_power", leader: id }),
      ),
    usedMark(scene, seat, scene.view.used.leaders.includes(id)),
  );
}

/** @param {Scene} scene @param {number} id @param {Attributes} attributes */
export function leaderInHand(scene, id, attributes, key = `leader-${id}`) {
  const leader = leaderOf(id);
  const ready = scene.legal("activate_leader").some((action) => action.leader === id);
  const playable = scene.legal("discard_leader").length > 0;
  return control(
    key,
    leaderLabel(leader, false),
    playable && (() => scene.begin({ kind: "leader", leader: id })),
    { ...attributes, "data-ready": ready },
    leaderFace(leader, false),
  );
}
