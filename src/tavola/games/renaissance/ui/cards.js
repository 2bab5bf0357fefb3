// The faces of development cards and leaders, and the controls that sit on them.

import { html, spoken } from "/web/dom.js";
import { t, withElements } from "/web/words.js";
import {
  amounts,
  emblem,
  flag,
  marble,
  points,
  portrait,
  power,
  ROBES,
  sign,
  skyline,
} from "./art.js";
import { COLOURS, yieldOf } from "./box.js";
import { abilityText, needsText, numeral, pointsText } from "./words.js";

/** @import { Attributes, Child } from "/web/dom.js" */
/** @import { Bag } from "./box.js" */
/** @import { Card, Leader } from "./types.d.ts" */

/**
 * A button where there is something to do, and otherwise a picture with a label.
 * @param {string} key Keeps the focus on it when the page is redrawn.
 * @param {string} label
 * @param {(() => unknown) | null | undefined | false} onclick
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function control(key, label, onclick, attributes, ...children) {
  const common = { ...attributes, title: label, "data-key": key };
  if (!onclick) {
    const picture = { ...common, role: "img", "aria-label": label, "aria-pressed": null };
    return html("div", picture, ...children);
  }
  const element = html("button", { ...common, type: "button", onclick }, ...children);
  for (const child of element.children) child.setAttribute("aria-hidden", "true");
  element.append(spoken(label));
  return element;
}

/**
 * @param {string} key
 * @param {Child} content
 * @param {() => unknown} onclick
 * @param {{kind?: string, label?: string}} [more]
 */
export function button(key, content, onclick, { kind = "", label } = {}) {
  const attributes = {
    class: `button ${kind}`,
    type: "button",
    "aria-label": label,
    "data-focus": kind === "primary",
  };
  return html("button", { ...attributes, "data-key": key, onclick }, content);
}

/**
 * @param {Card} card
 * @param {Child} [price] Left out once the card is bought.
 */
export function cardFace(card, price) {
  return html(
    "span",
    { class: "mr-card", "data-colour": card.colour, "data-card": card.id },
    cardHead(card),
    skyline(card.level),
    price && html("span", { class: "mr-cost" }, price),
    power(card.input, yieldOf(card)),
  );
}

/**
 * All that shows of a covered card.
 * @param {Card} card
 */
export function cardHead(card) {
  const attributes = { class: "mr-head", "data-colour": card.colour };
  return html("span", attributes, emblem(card.colour), numeral(card.level), points(card.points));
}

/** @param {Leader} leader @param {boolean} active */
export function leaderLabel(leader, active) {
  const needs = needsText(leader);
  const state = active ? t("Active leader") : t("Leader that needs {needs}", { needs });
  return `${state}, ${pointsText(leader.points)}: ${abilityText(leader)}`;
}

/** @param {Leader} leader @param {boolean} active */
export function leaderFace(leader, active) {
  const level = leader.needs_level ? numeral(leader.needs_level) : undefined;
  const flags = COLOURS.flatMap((colour) =>
    Array.from({ length: leader.needs_cards[colour] ?? 0 }, () => flag(colour, level)),
  );
  const needs = active ? [t("Active")] : [...flags, ...amounts(leader.needs_resources)];
  return html(
    "span",
    { class: "mr-leader", style: { "--robe": ROBES[leader.resource] }, "data-active": active },
    html("span", { class: "mr-needs" }, needs),
    html("span", { class: "mr-bust" }, portrait(leader.ability), points(leader.points)),
    html("span", { class: "mr-ability" }, ability(leader)),
  );
}

/** @param {Leader} leader */
function ability({ ability, resource }) {
  /** @type {Bag} */
  const one = { [resource]: 1 };
  switch (ability) {
    case "discount":
      return withElements(t("Pay {goods} less"), { goods: amounts(one) });
    case "depot":
      return [t("Stores"), sign(resource), sign(resource)];
    case "white":
      return [marble("white"), "=", sign(resource)];
    case "produce":
      return [power(one, { any: 1, faith: 1 })];
  }
}
