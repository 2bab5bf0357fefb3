// The log, the last move's events with their audiences, and the whole state.

import { fill, html } from "../sdk/dom.js";
import { keepingFocus } from "../sdk/keys.js";
import { place, tag } from "../sdk/widgets.js";
import { resultText } from "../sdk/words.js";
import { seatName } from "./panel.js";
import { tree } from "./tree.js";

/** @import { Picture, Position } from "./session" */

/** @type {Position[]} The position on show, and the different one before it. */
let shown = [];

/**
 * @param {Picture} picture
 * @param {(cursor: number) => void} seek
 */
export function inspect({ position, log, cursor, playable }, seek) {
  const { result, told } = position;
  const before = shown[0]?.seq === position.seq ? shown[1] : shown[0];
  shown = [position, before];
  fill(place("result"), resultText(result, seatName));
  fill(place("state"), tree(position.state, "state", (before ?? position).state));
  const events = told.map(({ event: { type, ...fields }, to }) => {
    const audience = to ? to.map(seatName).join(", ") : "Everyone";
    const values = Object.entries(fields).map(([key, value]) => ` ${key}=${JSON.stringify(value)}`);
    return html("li", {}, tag(audience), " ", type, values);
  });
  fill(place("events"), events.length ? events : html("li", { class: "muted" }, "None"));

  const rows = ["Start", ...log].map((text, at) => {
    const attributes = {
      type: "button",
      class: "bare",
      disabled: at > playable,
      "aria-current": at === cursor && "step",
      onclick: () => seek(at),
    };
    return html("li", {}, html("button", attributes, html("span", {}, at), text));
  });
  const list = place("log");
  keepingFocus(list, () => fill(list, rows));
  list.scrollTop = rows[cursor].offsetTop - list.clientHeight / 2;
}
