// The sign that tells a spectator so, and what it means.

import { html } from "../../sdk/dom.js";
import { icon } from "../../sdk/icons.js";
import { button, sheet } from "../../sdk/widgets.js";

const EXPLANATION = [
  "You have no seat here. You see no hidden cards, and the players read your chat only once the " +
    "game is over.",
  "Is one of these seats yours? Open the table in the browser where you sat down, or sign in " +
    "from the lobby. At an unrated table, its creator can also send you a link to your seat.",
];

export function watchingSign() {
  const explain = () =>
    sheet(
      "You are watching",
      EXPLANATION.map((text) => html("p", {}, text)),
    );
  return button([icon("eye"), "Watching"], explain, "watching");
}
