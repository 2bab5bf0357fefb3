// Where each player's points come from.

import { html } from "/web/dom.js";
import { t } from "/web/words.js";
import { seatToken } from "./track.js";

/** @import { Scene } from "./scene.js" */
/** @import { Score } from "./types.d.ts" */

/** @type {[keyof Score, string][]} */
const COLUMNS = [
  ["cards", t("Cards")],
  ["faith", t("Faith")],
  ["tiles", t("Tiles")],
  ["leaders", t("Leaders")],
  ["resources", t("Goods")],
  ["total", t("Total")],
];

const SOLO_ENDINGS = {
  seventh_card: t("Seven cards: Lorenzo is beaten"),
  faith: t("The end of the faith track: Lorenzo is beaten"),
  lorenzo_faith: t("Lorenzo wins: he reached the end of the faith track"),
  colour_gone: t("Lorenzo wins: a colour of cards ran out"),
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
  const headings = [t("Player"), ...COLUMNS.map(([, heading]) => heading)];
  const verdict = view.lorenzo && view.ending ? SOLO_ENDINGS[view.ending] : t("Final score");
  const head = headings.map((heading) => html("th", { scope: "col" }, heading));
  return html(
    "table",
    { class: "mr-scores" },
    html("caption", {}, result ? verdict : t("Score so far")),
    html("thead", {}, html("tr", {}, head)),
    html("tbody", {}, rows),
  );
}
