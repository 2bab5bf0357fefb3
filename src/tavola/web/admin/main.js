// The moderator's views, chosen by the address's hash, which is also the route that each lists.

import { fill, html } from "../sdk/dom.js";
import { labelled } from "../sdk/fields.js";
import { attempt, button, form, place, plainForm, remark, submitButton } from "../sdk/widgets.js";
import { ask, moderator } from "./acts.js";
import {
  lineEntry,
  logEntry,
  playerEntry,
  reportEntry,
  tableEntry,
  tournamentEntry,
} from "./entries.js";

/** @type {Record<string, {title: string, empty: string, entry: (item: any) => HTMLElement}>} */
const VIEWS = {
  reports: { title: "Reports", empty: "No report is open.", entry: reportEntry },
  players: { title: "Players", empty: "No player was found.", entry: playerEntry },
  tables: { title: "Tables", empty: "No table was found.", entry: tableEntry },
  tournaments: { title: "Tournaments", empty: "No tournament was found.", entry: tournamentEntry },
  log: { title: "Log", empty: "Nothing has been done yet.", entry: logEntry },
};

/**
 * @param {string} view
 * @param {URLSearchParams} query
 * @returns {Promise<HTMLElement[]>}
 */
async function page(view, query) {
  const { items, next } = await ask("GET", `${view}?${query}`);
  if (!items.length) return [remark(VIEWS[view].empty)];
  const more = button("Show more", async () => {
    query.set("after", next);
    more.replaceWith(...(await page(view, query)));
  });
  return [...items.map(VIEWS[view].entry), ...(next ? [more] : [])];
}

/** @param {string} id */
async function oneTable(id) {
  const details = await ask("GET", `tables/${id}`);
  return [tableEntry(details), ...details.lines.map(lineEntry)];
}

/** @param {string} text */
function searchForm(text) {
  const label = "Name or id";
  const input = html("input", {
    type: "search",
    value: text,
    "aria-label": label,
    placeholder: label,
  });
  const search = () => location.assign(`#players?${new URLSearchParams({ search: input.value })}`);
  return plainForm({ class: "one-line" }, search, input, submitButton("Search"));
}

async function draw() {
  const { hash } = location;
  const [, view = "reports", table, search] =
    hash.match(/^#(reports|players|tables|tournaments|log)(?:\/(\w+))?(?:\?(.*))?$/) ?? [];
  const query = new URLSearchParams(search);
  const entries = await (table ? oneTable(table) : page(view, query));
  if (hash !== location.hash) return;
  const links = Object.entries(VIEWS).map(([name, { title }]) => {
    const attributes = { href: `#${name}`, "aria-current": name === view && "page" };
    return html("a", { class: "button small", ...attributes }, title);
  });
  fill(
    place("page"),
    html("nav", { class: "views cluster", "aria-label": "Lists" }, links),
    view === "players" && searchForm(query.get("search") ?? ""),
    html("div", { class: "stack" }, entries),
  );
}

const token = html("input", {
  type: "password",
  required: true,
  pattern: "[ -~]+",
  autofocus: true,
});
const name = html("input", { maxlength: 100, autocomplete: "name" });

async function enter() {
  Object.assign(moderator, { token: token.value.trim(), name: name.value.trim() });
  await draw();
  for (const event of ["hashchange", "tavola:moderated"]) {
    addEventListener(event, () => attempt(draw));
  }
}

const fields = [labelled("Admin token", token), labelled("Your name", name, "It goes in the log.")];
fill(place("page"), html("div", { class: "sign-in" }, form(enter, fields, submitButton("Enter"))));
