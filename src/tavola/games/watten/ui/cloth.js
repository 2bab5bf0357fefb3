// The players around the table, and the trick between them.

import { html } from "/web/dom.js";
import { token } from "/web/pieces.js";
import { t } from "/web/words.js";
import { backs, faceUp } from "./cards.js";
import { CALLS, describe } from "./words.js";

/** @import { GameEvent, Table, View } from "./types.d.ts" */

const FIRST_PLAYER = 200;
/** Clockwise from the viewer, by number of players. @type {Record<number, string[]>} */
const PLACES = {
  2: ["south", "north"],
  3: ["south", "west", "east"],
  4: ["south", "west", "north", "east"],
};

/** @param {View} view @param {number | null} viewer @param {number} seat */
function placeOf({ deal: { players } }, viewer, seat) {
  return PLACES[players][(seat - (viewer ?? 0) + players) % players];
}

/** @param {View} view @param {number} seat */
function role({ deal, rules }, seat) {
  if (seat === deal.dealer) return t("Dealer");
  if (seat === deal.forehand) return deal.players === 3 ? t("Alone") : t("Forehand");
  return rules.naming === "aloud" ? "" : t("Blind");
}

/** @param {View} view @param {number | null} viewer @param {Table} table @param {GameEvent[]} events */
export function players(view, viewer, table, events) {
  return view.hand_sizes.map((size, seat) => {
    const place = placeOf(view, viewer, seat);
    const awaited = view.deal.awaited.includes(seat);
    const said = events.findLast((e) => "seat" in e && e.seat === seat && e.type in CALLS);
    const note = said ? describe(said, table, CALLS) : role(view, seat);
    return html(
      "div",
      { class: "wt-player", "data-place": place, "data-seat": seat },
      place !== "south" && backs(seat, size),
      html(
        "div",
        { class: "wt-tag", "data-piece": FIRST_PLAYER + seat, "data-awaited": awaited },
        token(seat),
        html("b", { class: "wt-name" }, table.name(seat)),
        html("small", { class: said && "wt-call" }, note),
      ),
    );
  });
}

/** @param {View} view @param {number | null} viewer @param {number | null} winner */
export function trick(view, viewer, winner) {
  const { deal } = view;
  // The trick that ended the round stays on the table.
  const final = deal.phase === "over" && !deal.trick.length ? deal.tricks.at(-1) : undefined;
  const lying = final ?? { leader: deal.leader, cards: deal.trick, winner };
  const cards = lying.cards.map((card, at) => {
    const seat = (lying.leader + at) % deal.players;
    const marks = { "data-best": seat === lying.winner, "data-kind": at ? "" : t("Led") };
    return faceUp(card, {
      "data-piece": card,
      "data-place": placeOf(view, viewer, seat),
      ...marks,
    });
  });
  return html("div", { class: "wt-trick", role: "group", "aria-label": t("This trick") }, cards);
}
