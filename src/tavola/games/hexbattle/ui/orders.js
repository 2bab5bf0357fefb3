// From the legal actions to what each hex would do if it were pressed.

import { endOf, nameOf, touches, walks } from "./hexes.js";

/** @import { Point } from "./hexes.js" */
/** @import { Action, Snapshot, Unit } from "./types.d.ts" */

/**
 * What pressing a hex makes the selected unit do: walk, attack, or one and then the other.
 * @typedef {object} Order
 * @property {Point[]} path From the unit's hex to where it will stand.
 * @property {Unit} [target]
 */

/**
 * The unit's orders, by the name of the hex to press. An enemy that needs a walk first is
 * attacked from `approach` if that will do, or else from the nearest hex.
 * @param {Snapshot} snapshot
 * @param {Unit} unit
 * @param {Point | null} approach
 */
export function ordersFor({ view, legal }, unit, approach) {
  /** @type {Map<string, Order>} */
  const orders = new Map();
  const own = legal.filter((action) => "unit" in action && action.unit === unit.id);
  const allowed = new Set(own.filter((action) => action.type === "move").map(nameOf));
  const paths = [...walks(view, unit)].filter(([name]) => allowed.has(name));
  for (const [name, path] of paths) orders.set(name, { path });

  const preferred = approach && orders.get(nameOf(approach))?.path;
  const ways = [...(preferred ? [preferred] : []), ...paths.map(([, path]) => path)];
  for (const target of view.units.filter((other) => other.seat !== unit.seat)) {
    const beside = own.some((action) => action.type === "attack" && action.target === target.id);
    const path = beside ? [unit] : ways.find((way) => touches(endOf(way), target));
    if (path) orders.set(nameOf(target), { path, target });
  }
  return orders;
}

/**
 * The actions that carry out an order. A walk that ends beside no enemy leaves nothing to
 * choose, so it ends the turn too.
 * @param {Snapshot} snapshot
 * @param {Unit} unit
 * @param {Order} order
 */
export function actionsOf({ view }, unit, { path, target }) {
  const { x, y } = endOf(path);
  /** @type {Action[]} */
  const actions = path.length > 1 ? [{ type: "move", unit: unit.id, x, y }] : [];
  if (target) actions.push({ type: "attack", unit: unit.id, target: target.id });
  else if (!view.units.some((other) => other.seat !== unit.seat && touches(other, { x, y }))) {
    actions.push({ type: "end_turn" });
  }
  return actions;
}

/** The chance that one blow kills, in whole percent. @param {Unit} unit @param {Unit} target */
export function killChance({ damage: [least, most] }, target) {
  const deadly = most + 1 - Math.max(target.hp, least);
  return Math.round((100 * Math.max(deadly, 0)) / (most + 1 - least));
}
