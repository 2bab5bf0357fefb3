// Who has entered, and how they stand.

import { html } from "../../sdk/dom.js";
import { t } from "../../sdk/language.js";
import { iconButton, tag } from "../../sdk/widgets.js";
import { openEntryMenu } from "./organising.js";
import { number, placeText } from "./words.js";

/** @import { EntryInfo } from "../../sdk/protocol" */
/** @import { Cup } from "./cup.js" */

/**
 * @param {Cup} cup
 * @param {EntryInfo} entry
 */
function label(cup, entry) {
  const states = { applied: t("Wants to enter"), withdrawn: t("Withdrawn"), removed: t("Removed") };
  const tags = [
    entry.state !== "in" && states[entry.state],
    cup.lacksPartner(entry) && t("No partner yet"),
    entry.members.every((member) => member.bot) && t("Bot"),
  ];
  return [html("bdi", {}, entry.name), ...tags.flatMap((text) => (text ? [" ", tag(text)] : []))];
}

/**
 * @param {Cup} cup
 * @param {EntryInfo} entry
 */
const menuButton = (cup, entry) =>
  iconButton("dots", t("Manage {name}", { name: entry.name }), () => openEntryMenu(cup, entry));

/**
 * @param {Cup} cup
 * @param {EntryInfo[]} entries
 * @param {boolean} manages
 */
export function entryList(cup, entries, manages) {
  if (!entries.length) return html("p", { class: "nothing" }, t("Nobody has entered yet."));
  const rows = entries.map((entry) =>
    html(
      "li",
      { class: `panel ${entry === cup.own ? "own" : ""}` },
      html("span", {}, label(cup, entry)),
      manages && menuButton(cup, entry),
    ),
  );
  return html("ol", { class: "cup-entries" }, rows);
}

/**
 * @param {Cup} cup
 * @param {boolean} manages
 */
export function standingsTable(cup, manages) {
  const { standings, terms } = cup.info;
  const byPoints = terms.scoring === "points";
  const hasResults = standings.some((each) => each.games);
  const rows = standings.flatMap((standing) => {
    const [entry, why] = [cup.entries.get(standing.entry), placeText(cup.info, standing)];
    if (!entry) return [];
    const place = hasResults ? standing.place : "–";
    return html(
      "tr",
      { class: entry === cup.own && "own" },
      html("td", {}, html("span", { class: "place", "data-place": place }, place)),
      html("th", { scope: "row" }, label(cup, entry), why && html("small", {}, why)),
      html("td", { class: "aside" }, number(byPoints ? standing.wins : standing.games)),
      html("td", { class: "aside" }, number(byPoints ? standing.conceded : standing.opponents)),
      html("td", { class: "points" }, number(standing.points)),
      manages && html("td", { class: "menu" }, menuButton(cup, entry)),
    );
  });
  const asides = byPoints
    ? [t("Wins"), t("Points conceded")]
    : [t("Played"), t("Opponents’ points")];
  const head = html(
    "tr",
    {},
    html("th", { scope: "col" }, "#"),
    html("th", { scope: "col" }, t("Name")),
    asides.map((text) => html("th", { scope: "col", class: "aside" }, text)),
    html("th", { scope: "col" }, t("Points")),
    manages && html("td"),
  );
  return html(
    "table",
    { class: "cup-standings panel" },
    html("thead", {}, head),
    html("tbody", {}, rows),
  );
}
