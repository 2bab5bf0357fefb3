// The result's banner, and the way to the next game.

import { post } from "../api.js";
import { fill, html } from "../dom.js";
import { icon } from "../icons.js";
import { keepingFocus } from "../pieces.js";
import { button, setText } from "../widgets.js";
import { listed, resultDetail, verdict } from "../words.js";

/** @import { Result } from "../types" */
/** @import { Frame } from "./frame.js" */

/** Time to read the result, where the next table follows without this player's asking. */
const LINGER_MS = 3000;

export class Ending {
  #verdict = html("h2");
  #detail = html("p");
  #buttons = html("div", { class: "cluster" });
  element = html(
    "section",
    { id: "result", hidden: true },
    icon("cup"),
    html("div", { class: "result-text", role: "status" }, this.#verdict, this.#detail),
    this.#buttons,
  );
  #asked = false;
  #leaving = 0;

  /** @param {Frame} frame */
  constructor(frame) {
    this.frame = frame;
    // Someone who opens a game whose rematch was made long ago has come to look at this one.
    this.follows = frame.info.next === null;
  }

  /**
   * @param {Result} result
   * @param {number | null} own The viewer's seat.
   */
  show(result, own) {
    const { info, name } = this.frame;
    this.element.hidden = false;
    this.element.classList.toggle("won", own !== null && result.winners.includes(own));
    setText(this.#verdict, verdict(result, name, own));
    setText(this.#detail, resultDetail(result, name));
    const played = info.seq > 0;
    const replay = html("a", { class: "button", href: `/t/${info.id}/replay` }, "Replay");
    keepingFocus(this.#buttons, () => fill(this.#buttons, played && [this.#onward(own), replay]));
    if (info.next && own !== null && this.follows) {
      const follow = () => location.assign(`/t/${info.next}`);
      this.#leaving ||= setTimeout(follow, this.#asked ? 0 : LINGER_MS);
    }
  }

  /** @param {number | null} own */
  #onward(own) {
    const { id, next, seats } = this.frame.info;
    if (next) {
      const label = own === null ? "Watch the next game" : "To the next game";
      return html("a", { class: "button primary", href: `/t/${next}` }, label);
    }
    if (own === null) return null;
    const people = seats.flatMap((who) => (who && !who.bot ? [who] : []));
    // An old client that has left cannot come back to agree.
    if (people.some((who) => who.old_client && !who.connected)) {
      return html("a", { class: "button primary", href: "/" }, "Back to the lobby");
    }
    if (seats[own]?.rematch) {
      const undecided = people.filter((who) => !who.rematch).map((who) => who.name);
      return html("span", { class: "muted" }, `Waiting for ${listed(undecided)}…`);
    }
    const ask = () => {
      this.#asked = true;
      return post(`/api/tables/${id}/rematch`);
    };
    return button(
      people.some((who) => who.rematch) ? "Accept the rematch" : "Rematch",
      ask,
      "primary",
    );
  }
}
