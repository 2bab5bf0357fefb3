// The step that is up to the player now: a line for the prompt, and its choices.

import { html } from "/web/dom.js";
import { t, withElements } from "/web/words.js";
import { amounts, marble, sign } from "./art.js";
import { bagOf, cardOf, crowded, giftsOf, LEADERS_KEPT, leaderOf, pileOf, priceOf } from "./box.js";
import { button, cardFace, control, leaderFace, leaderLabel } from "./cards.js";
import { leaderInHand } from "./estate.js";
import { piece } from "./pieces.js";
import { obstacle } from "./shop.js";
import { abilityText, bagText, COLOUR_NAMES, cardText, marblesText, needsText } from "./words.js";

/** @import { Leaf } from "/web/dom.js" */
/** @import { Draft, Scene } from "./scene.js" */
/** @import { Action, Good, Marble } from "./types.d.ts" */
/** @typedef {{prompt: string | null, choices: Leaf[]}} Step */

/** @param {Leaf | Leaf[]} content */
const caption = (content) => html("span", { class: "mr-caption" }, content);

/** @param {Scene} scene @param {number} pile */
const topOf = (scene, pile) => cardOf(Number(scene.view.grid[pile]));

/** @param {Scene} scene */
const cancel = (scene, text = t("Cancel")) => button("cancel", text, () => scene.begin(null));

const OFFERS = {
  start: t("Start with {goods}"),
  take: t("Take {goods}"),
  pay: t("Pay {goods}"),
  make: t("Make {goods}"),
};

/** @param {keyof typeof OFFERS} verb @param {Good[]} resources @param {() => unknown} onclick */
function offer(verb, resources, onclick) {
  const label = withElements(OFFERS[verb], { goods: bagText(bagOf(resources)) }).join("");
  return button(`${verb}-${resources}`, resources.map(sign), onclick, { kind: "mr-offer", label });
}

/** @param {Scene} scene @returns {Step} */
export function step(scene) {
  const { view, seat, draft } = scene;
  const begun = draft && draftStep(scene, draft);
  if (begun) return begun;
  if (scene.result) return { prompt: null, choices: [] };
  if (scene.legal("place_marble").length) return marbleStep(scene);
  if (scene.legal("convert_white").length) return whiteStep(scene);
  if (scene.legal("take_marbles").length) {
    const hint = html(
      "small",
      {},
      t("Press an arrow at the market, a card with a tick, or Produce."),
    );
    return { prompt: t("Take a line of marbles, buy a card or produce."), choices: [hint] };
  }
  if (scene.legal("end_turn").length) return endStep(scene);
  const name = scene.name(view.turn);
  if (view.marbles.length && view.turn !== seat) {
    const label = t("Marbles in hand: {marbles}", { marbles: marblesText(view.marbles) });
    const marbles = view.marbles.map((one) => marble(one));
    const held = control("held", label, null, { class: "mr-held" }, marbles);
    return { prompt: null, choices: [caption(t("{name} holds", { name })), held] };
  }
  return { prompt: null, choices: [caption(t("{name} to play", { name }))] };
}

/** The player's leaders stay in sight, except while the dock is needed for a choice. @param {Scene} scene */
export function hand(scene) {
  const { view, seat, draft, result } = scene;
  const busy = draft || (view.turn === seat && view.marbles.length) || result;
  if (busy || view.hand.length > LEADERS_KEPT) return [];
  return view.hand.map((id) => leaderInHand(scene, id, { class: "mr-compact" }, `hand-${id}`));
}

/**
 * The four dealt leaders, of which two may be picked while others still choose.
 * @param {Scene} scene
 * @param {number} seat
 * @returns {Step & {dealt: HTMLElement}}
 */
export function setupStep(scene, seat) {
  const { view, draft } = scene;
  const kept = draft?.kind === "keep" ? draft.leaders : [];
  const leaders = view.hand.map((id, place) => {
    const others = kept.filter((other) => other !== id);
    const picked = kept.includes(id) ? others : [...others, id].slice(-LEADERS_KEPT);
    const leader = leaderOf(id);
    const card = control(
      `keep-${id}`,
      leaderLabel(leader, false),
      () => scene.begin({ kind: "keep", leaders: picked }),
      { "aria-pressed": String(kept.includes(id)), "data-piece": piece.inHand(seat, place) },
      leaderFace(leader, false),
      kept.includes(id) && html("span", { class: "mr-affordable" }, "✓"),
    );
    return html("div", {}, card, html("p", { "aria-hidden": "true" }, abilityText(leader)));
  });
  const dealt = html("div", { class: "mr-dealt" }, leaders);
  const starts = scene.legal("choose_resources").filter(({ resources }) => resources.length);
  if (starts.length) {
    const offers = starts.map((one) => offer("start", one.resources, () => scene.act(one)));
    return {
      prompt: t("Choose what you start with."),
      dealt,
      choices: [caption(t("Start with")), ...offers],
    };
  }
  const returns = scene.legal("return_leaders");
  const action =
    kept.length === LEADERS_KEPT &&
    returns.find(({ leaders }) => leaders.every((id) => !kept.includes(id)));
  const confirm = action
    ? button("keep", t("Keep these two"), () => scene.act(action), { kind: "primary" })
    : caption(
        kept.length === LEADERS_KEPT ? t("Confirm on your turn") : t("Pick two leaders to keep"),
      );
  const early = t("Look over your leaders while {name} chooses.", { name: scene.name(view.turn) });
  const prompt = returns.length ? t("Keep two of your four leaders.") : early;
  return { prompt, dealt, choices: [confirm] };
}

/** @param {Scene} scene @returns {Step} */
function marbleStep(scene) {
  const marbles = scene.view.marbles.map((one, index) => marbleInHand(scene, one, index));
  if (crowded(scene.view)) {
    return { prompt: t("Not all of these fit. Take the ones you want first."), choices: marbles };
  }
  const all = button("place-all", t("Take all"), scene.placeAll, { kind: "primary" });
  return { prompt: t("Take your marbles."), choices: [...marbles, all] };
}

/** @param {Scene} scene @param {Marble} colour @param {number} index */
function marbleInHand(scene, colour, index) {
  const { boards, turn, no_room: full } = scene.view;
  const gifts = giftsOf(boards[turn], colour);
  const wasted = gifts.length > 0 && gifts.every((gift) => full.some((kind) => kind === gift));
  const discard = scene.legal("discard_marble").find((action) => action.index === index);
  const goods = gifts.map((gift) => bagText({ [gift]: 1 })).join(" / ") || t("nothing");
  const v = { colour: COLOUR_NAMES[colour], goods };
  const label = t("Discard the {colour} marble", v);
  return html(
    "div",
    { class: "mr-in-hand", "data-wasted": wasted },
    control(
      `place-${index}`,
      wasted ? `${t("No room")}. ${label}` : t("Take the {colour} marble, for {goods}", v),
      () => scene.act({ type: "place_marble", index }),
      {},
      marble(colour, gifts.length > 1 ? "any" : gifts[0]),
    ),
    wasted
      ? html("span", {}, t("No room"))
      : discard &&
          button(`waste-${index}`, t("Discard"), () => scene.act(discard), {
            kind: "quiet",
            label,
          }),
  );
}

/** @param {Scene} scene @returns {Step} */
function whiteStep(scene) {
  const offers = scene.legal("convert_white").flatMap((action) => {
    const { resource } = leaderOf(action.leader);
    const full = scene.view.no_room.includes(resource);
    return [offer("take", [resource], () => scene.act(action)), full && t("(no room)")];
  });
  const becomes = withElements(t("{marble} becomes"), { marble: marble("white") });
  const prompt = t("Choose what your white marble becomes.");
  return { prompt, choices: [caption(becomes), ...offers] };
}

/** @param {Scene} scene @returns {Step} */
function endStep(scene) {
  const end = button("end", t("End turn"), () => scene.act({ type: "end_turn" }), {
    kind: "primary",
  });
  if (canProduce(scene))
    return { prompt: t("Use another power, or end your turn."), choices: [end] };
  const leader = scene.legal("activate_leader").length > 0;
  return {
    prompt: leader ? t("Activate a leader, or end your turn.") : t("End your turn."),
    choices: [end],
  };
}

/** @param {Scene} scene */
const canProduce = ({ legal }) =>
  [legal("produce_card"), legal("produce_base"), legal("produce_leader")].flat().length > 0;

/** @param {Scene} scene @param {number} id @returns {Step} */
function leaderStep(scene, id) {
  const leader = leaderOf(id);
  const activation = scene.legal("activate_leader").find((a) => a.leader === id);
  const discard = () => scene.act({ type: "discard_leader", leader: id });
  const choices = [
    caption(t("Leader: {ability}.", { ability: abilityText(leader) })),
    activation &&
      button("activate", t("Activate"), () => scene.act(activation), { kind: "primary" }),
    button("discard", t("Discard for 1 faith"), discard),
  ];
  let prompt = activation
    ? t("Activate this leader, or discard it for good.")
    : t("It needs {needs}.", { needs: needsText(leader) });
  if (scene.view.phase === "producing" && canProduce(scene)) {
    prompt = t("Playing a leader ends your production. Use your other powers first.");
  }
  return { prompt, choices: [...choices, cancel(scene)] };
}

/** @param {Scene} scene @param {Draft} draft @returns {Step | null} */
function draftStep(scene, draft) {
  switch (draft.kind) {
    case "buy":
      return buyStep(scene, draft.pile);
    case "ask": {
      const why = obstacle(scene.view.boards[scene.view.turn], topOf(scene, draft.pile));
      return { prompt: why, choices: [caption(why), cancel(scene, t("Close"))] };
    }
    case "base":
      return baseStep(scene, draft.inputs);
    case "browse":
      return browseStep(scene, draft.pile);
    case "leader_power": {
      const actions = scene.legal("produce_leader").filter((a) => a.leader === draft.leader);
      return outputStep(scene, [leaderOf(draft.leader).resource], actions);
    }
    case "leader":
      return leaderStep(scene, draft.leader);
    case "keep":
      return null;
  }
}

/** @param {Scene} scene @param {number} pile @returns {Step} */
function buyStep(scene, pile) {
  const { boards, turn } = scene.view;
  const price = priceOf(boards[turn], topOf(scene, pile));
  const slots = scene
    .legal("buy_card")
    .filter((action) => pileOf(action) === pile)
    .map((action) => {
      const name = t("Slot {slot}", { slot: action.slot + 1 });
      return button(`buy-${action.slot}`, name, () => scene.act(action), { kind: "primary" });
    });
  const pay = withElements(t("Pay {price} and put it on"), { price: amounts(price) });
  const prompt = t("Choose a slot and pay {price}.", { price: bagText(price) });
  return { prompt, choices: [caption(pay), ...slots, cancel(scene)] };
}

/** @param {Scene} scene @param {Good[] | undefined} inputs @returns {Step} */
function baseStep(scene, inputs) {
  const actions = scene.legal("produce_base");
  if (inputs) {
    const fitting = actions.filter((action) => `${action.inputs}` === `${inputs}`);
    return outputStep(scene, inputs, fitting);
  }
  const pairs = new Map(actions.map((action) => [`${action.inputs}`, action.inputs]));
  const offers = [...pairs.values()].map((pair) =>
    offer("pay", pair, () => scene.begin({ kind: "base", inputs: pair })),
  );
  const prompt = t("Choose the two resources to pay.");
  return { prompt, choices: [caption(t("Pay")), ...offers, cancel(scene)] };
}

/**
 * @param {Scene} scene
 * @param {Good[]} inputs
 * @param {(Action & {output: Good})[]} actions
 * @returns {Step}
 */
function outputStep(scene, inputs, actions) {
  const offers = actions.map((action) => offer("make", [action.output], () => scene.act(action)));
  const turn = withElements(t("Turn {goods} into"), { goods: inputs.map(sign) });
  const prompt = t("Choose what to make of {goods}.", { goods: bagText(bagOf(inputs)) });
  return { prompt, choices: [caption(turn), ...offers, cancel(scene)] };
}

/** @param {Scene} scene @param {number} pile @returns {Step} */
function browseStep(scene, pile) {
  const { deal, pile_sizes: sizes } = scene.view;
  const cards = (deal?.[pile] ?? []).slice(0, sizes[pile]).reverse().map(cardOf);
  const faces = cards.map((card) => {
    const face = cardFace(card, amounts(card.cost));
    return control(
      `browse-${card.id}`,
      cardText(card, card.cost),
      null,
      { class: "mr-pile" },
      face,
    );
  });
  const fan = html("div", { class: "mr-fan" }, faces);
  return { prompt: null, choices: [caption(t("Top first")), fan, cancel(scene, t("Close"))] };
}
