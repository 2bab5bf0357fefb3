// The ids of what players point at. `rules/pieces.py` counts in the same way.

/** @import { Line } from "./types.d.ts" */

/** @param {number} seat */
const board = (seat) => 100 + 10 * seat;

export const piece = {
  /** @param {number} pile */
  pile: (pile) => pile,
  /** @param {Line} line @param {number} index */
  line: (line, index) => (line === "row" ? 20 : 23) + index,
  /** @param {number} leader */
  activeLeader: (leader) => 30 + leader,
  /** @param {number} seat @param {number} slot */
  slot: (seat, slot) => board(seat) + slot,
  /** @param {number} seat */
  basePower: (seat) => board(seat) + 3,
  /** @param {number} seat @param {number} place */
  inHand: (seat, place) => board(seat) + 4 + place,
};
