// The room before a game: sitting down, inviting, adding bots and starting.

import { playerName, post, remove, rename } from "../../sdk/api.js";
import { fill, html } from "../../sdk/dom.js";
import { labelled, picker } from "../../sdk/fields.js";
import { keepingFocus } from "../../sdk/keys.js";
import { t } from "../../sdk/language.js";
import { token } from "../../sdk/pieces.js";
import { urlOf } from "../../sdk/urls.js";
import { attempt, button, form, row, sheet, submitButton } from "../../sdk/widgets.js";
import { freeSeats } from "../../sdk/words.js";
import { signInButton } from "../lobby/account.js";
import { arrangingChoices } from "./arranging.js";
import { initial } from "./seats.js";
import { waysToShare } from "./sharing.js";

/** @import { Frame } from "./frame.js" */

export class WaitingRoom {
  #chairs = html("div", { class: "round-table" });
  #buttons = row();
  #facts = html("div", { class: "stack" });
  #name = html("input", { value: playerName(), required: true, autocomplete: "nickname" });

  /** @param {Frame} frame */
  constructor(frame) {
    this.frame = frame;
    const bots = picker(frame.game.bots.map((bot) => [bot.name, bot.title]));
    bots.select.setAttribute("aria-label", t("Which bot"));
    this.addingBots = html(
      "div",
      { class: "one-line" },
      frame.game.bots.length > 1 && bots.select,
      button(t("Add a bot"), () => post(`${frame.path}/seats`, { bot: bots.read() })),
    );
    const buttons = html("div", { class: "one-line" });
    this.sitting = form(() => this.#sit(), labelled(t("Your name"), this.#name), buttons);
    const followPlayer = () => {
      this.#name.value = playerName();
      fill(buttons, submitButton(t("Take a seat")), signInButton());
    };
    addEventListener("tavola:player", followPlayer);
    followPlayer();
    const invitation = html("section", { class: "invitation stack" });
    this.element = html(
      "div",
      { class: "waiting panel" },
      this.#chairs,
      html(
        "div",
        { class: "stack" },
        this.sitting,
        invitation,
        this.addingBots,
        this.#buttons,
        this.#facts,
      ),
    );
    frame.play.append(this.element);
    attempt(async () => {
      const ways = await waysToShare(frame.info.id, t("Invitation link"));
      fill(invitation, html("h2", {}, t("Invite your friends")), ways);
    });
  }

  /** @param {number | null} own The viewer's seat. */
  update(own) {
    const { info, game, path } = this.frame;
    const seated = info.seats.filter(Boolean).length;
    const mayAddBots = (info.yours || (info.legacy && own !== null)) && !info.rated;
    const mayStart = info.yours && seated >= game.min_players;
    this.sitting.hidden = own !== null || seated === info.seats.length;
    keepingFocus(this.#chairs, () => this.#drawChairs(own));
    this.addingBots.hidden = !mayAddBots || !game.bots.length;
    const start = t("Start with {count}", { count: seated });
    const buttons = [
      mayStart && button(start, () => post(`${path}/start`), "primary"),
      info.yours && seated > 1 && button(t("Shuffle seats"), () => post(`${path}/arrange`)),
      own !== null && button(t("Leave"), () => this.#leave()),
    ];
    keepingFocus(this.#buttons, () => fill(this.#buttons, buttons));
    fill(this.#facts, this.frame.legacyNotes(), this.frame.terms());
  }

  /** @param {number | null} own */
  #drawChairs(own) {
    const { info } = this.frame;
    const { seats } = info;
    const chairs = seats.map((who, seat) => {
      const style = { "--turn": `${seat / seats.length}turn` };
      const face = token(seat, who ? initial(who.name) : "");
      if (who || own !== null) {
        const name = html("bdi", { class: "clip" }, who?.name ?? t("Free"));
        const role = seat === info.creator_seat && html("small", { class: "muted" }, t("Host"));
        if (!who || !info.yours) {
          return html("div", { class: who ? "chair" : "chair free", style }, face, name, role);
        }
        const onclick = () => sheet(who.name, arrangingChoices(info, seat));
        const title = t("Arrange {name}’s seat", { name: who.name });
        const attributes = { type: "button", class: "chair bare", title, style, onclick };
        return html("button", attributes, face, name, role);
      }
      const onclick = () => attempt(() => this.#sit(seat));
      const label = t("Sit here: seat {number}", { number: seat + 1 });
      const attributes = { type: "button", class: "chair free bare", "aria-label": label, style };
      return html("button", { ...attributes, onclick }, face, html("span", {}, t("Sit here")));
    });
    const cloth = html(
      "p",
      { class: "cloth" },
      html("b", {}, this.frame.game.title),
      freeSeats(info),
    );
    fill(this.#chairs, cloth, chairs);
  }

  /** @param {number} [seat] */
  async #sit(seat) {
    await rename(this.#name.value.trim());
    await post(`${this.frame.path}/seats`, { seat });
  }

  async #leave() {
    await remove(`${this.frame.path}/seats`);
    location.assign(urlOf("/"));
  }
}
