// The parts of index.html that our pages fill.

import { fill, html } from "../sdk/dom.js";
import { icon } from "../sdk/icons.js";
import { t } from "../sdk/language.js";
import { link, place } from "../sdk/widgets.js";

/** @import { IconName } from "../sdk/icons.js" */

/**
 * A label for the masthead, where a narrow screen shows the icon alone.
 * @param {IconName} name
 * @param {string} text
 */
export const toolLabel = (name, text) => [icon(name), html("span", { class: "wide-only" }, text)];

/**
 * Fill the page with the reason why there is nothing to show.
 * @param {string} title
 * @param {string} text
 */
export function showMessagePage(title, text) {
  const home = link(t("To the lobby"), "/", "primary");
  fill(place("heading"));
  fill(place("tools"));
  fill(
    place("page"),
    html("div", { class: "message-page stack" }, html("h1", {}, title), html("p", {}, text), home),
  );
}
