// All that the board says in words.

import { t, tn } from "/web/words.js";
import { nameOf } from "./hexes.js";
import { killChance } from "./orders.js";

/** @import { Order } from "./orders.js" */
/** @import { GameEvent, Table, Unit, View } from "./types.d.ts" */

export const ROLES = {
  rider: t("rider"),
  raider: t("raider"),
  guard: t("guard"),
  soldier: t("soldier"),
};

/** A unit looks like what it is best at. The rules know only its numbers. @param {Unit} unit */
export function roleOf({ speed, damage, max_hp }) {
  if (speed >= 7) return "rider";
  if (damage[0] + damage[1] >= 10) return "raider";
  return max_hp >= 7 ? "guard" : "soldier";
}

/** @param {Unit} unit */
export const damageOf = (unit) => unit.damage.join("–");

/** @param {Unit} unit */
export const statsOf = ({ hp, max_hp: full, damage: [least, most], speed }) =>
  t("health {hp} of {full}, damage {least} to {most}, speed {speed}", {
    hp,
    full,
    least,
    most,
    speed,
  });

/** @param {Unit} unit @param {Table} table */
export const titleOf = (unit, table) =>
  t("{name}’s {role}", { name: table.name(unit.seat), role: ROLES[roleOf(unit)] });

/** @param {Unit} unit @param {Unit} target */
export function forecast(unit, target) {
  const chance = killChance(unit, target);
  if (chance === 100) return t("A sure kill");
  if (chance) return t("{chance}% chance to kill", { chance });
  return t("Wounds for {damage}", { damage: damageOf(unit) });
}

/** @param {Unit} unit @param {Order} order */
export function orderInWords(unit, { path, target }) {
  if (!target) return t("Move here");
  return `${path.length > 1 ? t("Move and attack") : t("Attack")}. ${forecast(unit, target)}`;
}

/** @param {GameEvent} event @param {Table} table */
export function describe(event, table) {
  if ("seat" in event) {
    const name = table.name(event.seat);
    if (event.type === "eliminated") return t("{name} has no units left.", { name });
    return event.moved ? null : t("{name} passes.", { name });
  }
  const unit = titleOf(event.unit, table);
  if (event.type === "moved") {
    const [from, to] = [nameOf({ x: event.path[0][0], y: event.path[0][1] }), nameOf(event.unit)];
    return t("{unit} moves from {from} to {to}.", { unit, from, to });
  }
  const blow = { ...event, unit, target: titleOf(event.target, table), hp: event.target.hp };
  if (blow.hp) return t("{unit} hits {target} for {damage}, leaving {hp}.", blow);
  return t("{unit} hits {target} for {damage} and defeats it.", blow);
}

/** @param {View} view @param {number} seat */
export function summary(view, seat) {
  const army = view.units.filter((unit) => unit.seat === seat);
  if (!army.length) return t("Defeated");
  const hp = army.reduce((sum, unit) => sum + unit.hp, 0);
  return tn("{count} unit · {hp}\u00a0hp", "{count} units · {hp}\u00a0hp", army.length, { hp });
}

export const rules = () => ({
  [t("Goal")]: t("Defeat every enemy unit. The last player with units wins."),
  [t("Your turn")]: t(
    "One of your units may move and then attack. You may leave out either, or both.",
  ),
  [t("Moving")]: t(
    "A unit walks up to its speed in hexes, in one go. Rocks and all units block the way.",
  ),
  [t("Attacking")]: t(
    "A unit hits an enemy on a neighbouring hex for a random amount within its damage, and that ends the turn. Nobody hits back or heals. A unit with no health left is removed.",
  ),
  [t("Reading a unit")]: t(
    "The number in its owner’s shape is its health, and the range beside that is its damage. Point at any unit, or tap it, to see how far it can walk. Riders are fast, raiders hit hard and guards last long, but only the numbers count.",
  ),
  [t("Keyboard")]: t(
    "On the field, the arrow keys go from hex to hex and Enter chooses. N goes to your next unit, T to its next target, Escape lets go of it, and E ends the turn.",
  ),
});
