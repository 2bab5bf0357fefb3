// Taking a move back, and agreeing on a draw.

import { post, remove } from "../../sdk/api.js";
import { html } from "../../sdk/dom.js";
import { t, tc, tn } from "../../sdk/language.js";
import { button, confirmFirst } from "../../sdk/widgets.js";
import { waitingFor } from "../../sdk/words.js";
import { toolLabel } from "../layout.js";

/** @import { TableInfo, Wish } from "../../sdk/protocol" */

/** @param {TableInfo} info */
export function offerDraw({ id }) {
  const outcome = t("If the others agree, the game ends with no winner. Bots always agree.");
  confirmFirst(t("Offer a draw"), outcome, () => post(`/api/tables/${id}/draw`));
}

/**
 * @param {Wish} wish
 * @param {string} name Of whoever made it.
 */
function question({ what, steps }, name) {
  if (what === "draw") return t("{name} offers a draw.", { name });
  return tn(
    "{name} asks to take a move back.",
    "{name} asks to take the last {count} moves back.",
    steps ?? 1,
    { name },
  );
}

/** The Undo button, and the line that shows a wish while it stands. */
export class Wishes {
  element = html("div", { class: "wishes", "aria-live": "polite" });
  #drawn = "";

  /** @param {string} path The table's. */
  constructor(path) {
    this.path = path;
    this.undo = button(
      toolLabel("undo", tc("verb", "Undo")),
      () => post(`${path}/undo`),
      "quiet undo",
    );
    this.undo.title = t("Take back your last move");
    this.undo.hidden = true;
  }

  /**
   * @param {TableInfo} info
   * @param {number | null} own The viewer's seat.
   * @param {number} seq The table's newest.
   */
  update(info, own, seq) {
    const running = info.status === "playing" && !info.set_aside;
    const wish = running && info.wish?.seq === seq ? info.wish : null;
    this.undo.hidden = !running || !info.undo || own === null || !!info.seats[own]?.resigned;
    // Pressing it would agree to another player's wish.
    this.undo.disabled = wish?.what === "undo";
    const drawn = JSON.stringify([wish, own]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    this.element.replaceChildren(wish ? this.#line(wish, info, own) : "");
  }

  /**
   * @param {Wish} wish
   * @param {TableInfo} info
   * @param {number | null} own
   */
  #line(wish, { seats }, own) {
    const name = (/** @type {number} */ seat) => seats[seat]?.name ?? "";
    const path = `${this.path}/${wish.what}`;
    const asked = own !== null && wish.awaits.includes(own);
    const mine =
      wish.what === "draw" ? t("You offer a draw.") : t("You ask to take your move back.");
    return html(
      "section",
      { class: "wish panel" },
      html(
        "p",
        {},
        html("b", {}, wish.by === own ? mine : question(wish, name(wish.by))),
        " ",
        !asked && waitingFor(wish.awaits.map(name)),
      ),
      asked && button(t("Agree"), () => post(path, { seq: wish.seq }), "primary small"),
      asked && button(t("Decline"), () => remove(path), "small"),
      wish.by === own && button(t("Withdraw"), () => remove(path), "small"),
    );
  }
}
