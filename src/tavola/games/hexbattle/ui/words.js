// All that the board says in words.

import { counted } from "/web/words.js";
import { nameOf } from "./hexes.js";
import { killChance } from "./orders.js";

/** @import { Order } from "./orders.js" */
/** @import { GameEvent, Table, Unit, View } from "./types.d.ts" */

/** A unit looks like what it is best at. The rules know only its numbers. @param {Unit} unit */
export function roleOf({ speed, damage, max_hp }) {
  if (speed >= 7) return "rider";
  if (damage[0] + damage[1] >= 10) return "raider";
  return max_hp >= 7 ? "guard" : "soldier";
}

/** @param {Unit} unit */
export const damageOf = (unit) => unit.damage.join("–");

/** @param {Unit} unit */
export const statsOf = (unit) =>
  `health ${unit.hp} of ${unit.max_hp}, damage ${unit.damage.join(" to ")}, speed ${unit.speed}`;

/** @param {Unit} unit @param {Table} table */
export const titleOf = (unit, table) => `${table.name(unit.seat)}’s ${roleOf(unit)}`;

/** @param {Unit} unit @param {Unit} target */
export function forecast(unit, target) {
  const chance = killChance(unit, target);
  if (chance === 100) return "A sure kill";
  return chance ? `${chance}% chance to kill` : `Wounds for ${damageOf(unit)}`;
}

/** @param {Unit} unit @param {Order} order */
export function orderInWords(unit, { path, target }) {
  if (!target) return "Move here";
  return `${path.length > 1 ? "Move and attack" : "Attack"}. ${forecast(unit, target)}`;
}

/** @param {GameEvent} event @param {Table} table */
export function describe(event, table) {
  switch (event.type) {
    case "moved": {
      const [x, y] = event.path[0];
      return `${titleOf(event.unit, table)} moves from ${nameOf({ x, y })} to ${nameOf(event.unit)}.`;
    }
    case "attacked": {
      const { unit, target, damage } = event;
      const blow = `${titleOf(unit, table)} hits ${titleOf(target, table)} for ${damage}`;
      return target.hp ? `${blow}, leaving ${target.hp}.` : `${blow} and defeats it.`;
    }
    case "passed":
      return event.moved ? null : `${table.name(event.seat)} passes.`;
    case "eliminated":
      return `${table.name(event.seat)} has no units left.`;
    default:
      return null;
  }
}

/** @param {View} view @param {number} seat */
export function summary(view, seat) {
  const army = view.units.filter((unit) => unit.seat === seat);
  if (!army.length) return "Defeated";
  const health = army.reduce((sum, unit) => sum + unit.hp, 0);
  return `${counted(army.length, "unit")} · ${health}\u00a0hp`;
}

export const rules = () => [
  { heading: "Goal", text: "Defeat every enemy unit. The last player with units wins." },
  {
    heading: "Your turn",
    text: "One of your units may move and then attack. You may leave out either, or both.",
  },
  {
    heading: "Moving",
    text: "A unit walks up to its speed in hexes, in one go. Rocks and all units block the way.",
  },
  {
    heading: "Attacking",
    text:
      "A unit hits an enemy on a neighbouring hex for a random amount within its damage, and " +
      "that ends the turn. Nobody hits back or heals. A unit with no health left is removed.",
  },
  {
    heading: "Reading a unit",
    text:
      "The number in its owner’s shape is its health, and the range beside that is its damage. " +
      "Point at any unit, or tap it, to see how far it can walk. Riders are fast, raiders hit " +
      "hard and guards last long, but only the numbers count.",
  },
  {
    heading: "Keyboard",
    text:
      "On the field, the arrow keys go from hex to hex and Enter chooses. N goes to your next " +
      "unit, T to its next target, Escape lets go of it, and E ends the turn.",
  },
];
