// What a viewer must know or decide, above the board.

import { post } from "../../sdk/api.js";
import { html } from "../../sdk/dom.js";
import { icon } from "../../sdk/icons.js";
import { fromServer, t } from "../../sdk/language.js";
import { button, link, row, sheet } from "../../sdk/widgets.js";
import { signInButton } from "../lobby/account.js";
import { callOff } from "./menus.js";

/** @import { Child } from "../../sdk/dom.js" */
/** @import { TableInfo } from "../../sdk/protocol" */

/**
 * @param {string} heading
 * @param {string} text
 * @param {...Child} buttons
 */
function notice(heading, text, ...buttons) {
  const words = html("div", {}, html("h2", {}, heading), html("p", {}, text));
  return html("section", { class: "notice panel cluster" }, words, row(...buttons));
}

/**
 * @param {TableInfo} info
 * @param {number | null} own The viewer's seat.
 */
export function notices(info, own) {
  const path = `/api/tables/${info.id}`;
  if (info.set_aside && info.status === "finished") {
    const record = link(t("Record"), `${path}/record`, "", { download: `${info.id}.json` });
    return [notice(t("This game cannot be shown"), fromServer(info.set_aside), record)];
  }
  if (info.set_aside) {
    const end = info.can_call_off && button(t("Call off"), () => callOff(info), "primary");
    return [notice(t("This table is set aside"), fromServer(info.set_aside), end)];
  }
  return info.seats.flatMap((who, seat) => {
    if (own === null || !who?.offer_awaits.includes(own)) return [];
    const answer = (/** @type {boolean} */ agree) => post(`${path}/consent`, { seat, agree });
    return notice(
      t("May someone else play for {name}?", { name: who.name }),
      t("They would see all that {name} can see, and keep the seat.", { name: who.name }),
      button(t("Agree"), () => answer(true), "primary"),
      button(t("Refuse"), () => answer(false)),
    );
  });
}

/** The sign that tells a spectator so, and what it means. */
export function watchingSign() {
  const lines = [
    t(
      "You have no seat here. You see no hidden cards, and players read your chat only at the end.",
    ),
    t("Is a seat yours? Sign in, or go to the browser where you sat down."),
  ].map((text) => html("p", {}, text));
  return button(
    [icon("eye"), t("Watching")],
    () => sheet(t("You are watching"), lines, signInButton()),
    "watching",
  );
}
