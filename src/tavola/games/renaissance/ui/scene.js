// What each part of the page draws from, and acts through.

/** @import { Action, Good, Snapshot, View } from "./types.d.ts" */

/**
 * A choice that the player has begun and not yet sent.
 * @typedef {{kind: "keep", leaders: number[]}
 *   | {kind: "buy" | "ask" | "browse", pile: number}
 *   | {kind: "base", inputs?: Good[]}
 *   | {kind: "leader_power" | "leader", leader: number}} Draft
 */

/**
 * @typedef {object} Scene
 * @property {View} view
 * @property {number | null} seat
 * @property {Snapshot["result"]} result
 * @property {Draft | null} draft
 * @property {(seat: number) => string} name
 * @property {<T extends Action["type"]>(type: T) => Extract<Action, {type: T}>[]} legal
 * @property {(draft: Draft | null) => void} begin
 * @property {(action: Action) => void} act
 * @property {() => void} placeAll Place the marbles in hand in turn, until a choice comes up.
 */

export {};
