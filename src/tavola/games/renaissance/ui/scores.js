// Where each player's points come from.

import { html } from "/web/dom.js";
import { seatToken } from "./track.js";

/** @import { Scene } from "./scene.js" */
/** @import { Score } from "./types.d.ts" */

/** @type {[keyof Score, string][]} */
const COLUMNS = [
  ["cards", "Cards"],
  ["faith", "Faith"],
  ["tiles", "Tiles"],
  ["leaders", "Leaders"],
  ["resources", "Goods"],
  ["total", "Total"],
];

const SOLO_ENDINGS = {
  seventh_card: "Seven cards: Lorenzo is beaten",
  faith: "The end of the faith track: Lorenzo is beaten",
  lorenzo_faith: "Lorenzo wins: he reached the end of the faith track",
  colour_gone: "Lorenzo wins: a colour of cards ran out",
};

/** @param {Scene} scene */
export function scores(scene) {
  const { view, result } = scene;
  const seats = view.order.toSorted((a, b) => view.scores[b].total - view.scores[a].total);
  const rows = seats.map((seat) =>
    html(
      "tr",
      { "data-won": result?.winners.includes(seat) },
      html("th", { scope: "row" }, seatToken(scene, seat), " ", scene.name(seat)),
      COLUMNS.map(([part]) => html("td", {}, view.scores[seat][part])),
    ),
  );
  const headings = ["Player", ...COLUMNS.map(([, heading]) => heading)];
  const verdict = view.lorenzo && view.ending ? SOLO_ENDINGS[view.ending] : "Final score";
  const head = headings.map((heading) => html("th", { scope: "col" }, heading));
  return html(
    "table",
    { class: "mr-scores" },
    html("caption", {}, result ? verdict : "Score so far"),
    html("thead", {}, html("tr", {}, head)),
    html("tbody", {}, rows),
  );
}
