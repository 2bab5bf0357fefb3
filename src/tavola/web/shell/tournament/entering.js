// The viewer's own part in a tournament: entering, finding a partner, and going to the table.

import { playerName, rename } from "../../sdk/api.js";
import { html } from "../../sdk/dom.js";
import { labelled } from "../../sdk/fields.js";
import { t } from "../../sdk/language.js";
import {
  button,
  confirmFirst,
  form,
  link,
  remark,
  row,
  sheet,
  submitButton,
} from "../../sdk/widgets.js";
import { duration } from "../../sdk/words.js";
import { signInButton } from "../lobby/account.js";
import { notificationsChoice } from "../notifications.js";
import { waysToShareAddress } from "../table/sharing.js";
import { takesEntries } from "./organising.js";
import { number } from "./words.js";

/** @import { EntryInfo } from "../../sdk/protocol" */
/** @import { Cup } from "./cup.js" */

const partnerCode = () => new URLSearchParams(location.hash.slice(1)).get("partner");

export class OwnPart {
  #name = html("input", { value: playerName(), required: true, autocomplete: "nickname" });
  #submit = submitButton("");
  /** It is kept, so that news of the tournament does not wipe what has been typed. */
  #form = form(
    () => rename(this.#name.value.trim()).then(() => this.#enter()),
    labelled(t("Your name"), this.#name),
    // In German, "sign in" is also the word for entering a tournament.
    row(this.#submit, signInButton(t("I have an account"))),
  );

  /** @param {Cup} cup */
  constructor(cup) {
    this.cup = cup;
    addEventListener("tavola:player", () => {
      this.#name.value = playerName();
    });
  }

  /** What there is to say or to offer. It may be nothing. */
  content() {
    const { info, own } = this.cup;
    if (own) {
      const rest = info.status === "finished" ? [] : this.#entered(own);
      return [html("h2", {}, html("bdi", {}, own.name)), this.#place(own), ...rest];
    }
    if (!takesEntries(this.cup) || (info.yours && info.status !== "waiting")) return [];
    if (info.terms.mirrored) {
      const command = `tavola bot FILE.py --join ${location.href.replace(/[?#].*/, "")}`;
      return [html("h2", {}, t("Enter a bot")), html("code", {}, command)];
    }
    const isLate = info.status === "playing";
    this.#submit.textContent = partnerCode() ? t("Enter as their partner") : t("Enter");
    return [
      html("h2", {}, partnerCode() ? t("You are invited as a partner") : t("Play in it")),
      isLate && remark(t("It has begun, so the organiser must admit you.")),
      this.#form,
    ];
  }

  /** @param {EntryInfo} own */
  #place({ id }) {
    const { standings } = this.cup.info;
    const own = standings.find(({ entry, games, points }) => entry === id && (games || points));
    const values = own && { place: own.place, total: standings.length, points: number(own.points) };
    return (
      values &&
      html("p", {}, html("b", {}, t("Place {place} of {total} · Points: {points}", values)))
    );
  }

  async #enter() {
    await this.cup.do("entries", { partner: partnerCode() });
    history.replaceState(null, "", location.pathname + location.search);
    this.cup.onChange();
  }

  /** @param {EntryInfo} own */
  #entered(own) {
    const { cup } = this;
    const [table] = cup.info.your_tables;
    if (own.state === "removed") return [remark(t("The organiser has removed you."))];
    if (own.state === "withdrawn") {
      const back = button(t("Play again"), () => cup.do("entries"), "primary");
      return [remark(t("You are withdrawn, and get no more tables.")), takesEntries(cup) && back];
    }
    if (table) {
      return [
        remark(t("Your game is being played.")),
        link(t("To your table"), `/t/${table}`, "primary"),
      ];
    }
    const code = own.partner_code;
    return [
      remark(this.#state(own)),
      code &&
        partnerCode() &&
        partnerCode() !== code &&
        button(t("Enter as their partner"), () => this.#enter(), "primary"),
      code && button(t("Invite a partner"), () => this.#invite(code), "primary"),
      !this.#isOut(own) && notificationsChoice(),
    ];
  }

  /** @param {EntryInfo} own */
  #isOut({ id }) {
    const { rounds, seeds } = this.cup.info;
    const pairing = rounds.at(-1)?.pairings.find(({ entries }) => entries.includes(id));
    const hasLost = rounds.at(-1)?.over && !pairing?.advancing.includes(id);
    return seeds.length > 0 && (!pairing || hasLost);
  }

  /** @param {EntryInfo} own */
  #state(own) {
    if (own.state === "applied") return t("The organiser has yet to admit you.");
    if (this.cup.lacksPartner(own)) {
      return own.partner_code
        ? t("You are entered. Invite a partner, or you will be drawn one.")
        : t("You are entered, and will be drawn a partner.");
    }
    if (this.#isOut(own)) return t("You are out of the knockout. You can watch every table.");
    return t("Keep this page open: it takes you to your table. You have {time} to come.", {
      time: duration(this.cup.info.terms.no_show_s),
    });
  }

  /** @param {string} code */
  async #invite(code) {
    const { path, info } = this.cup;
    const [page, qr] = [
      `/tournaments/${info.id}#partner=${code}`,
      `${path}/qr.svg?partner=${code}`,
    ];
    sheet(
      t("Invite a partner"),
      html("p", {}, t("Whoever opens this link enters with you.")),
      await waysToShareAddress(page, qr, t("Link for your partner")),
    );
  }
}

/**
 * @param {Cup} cup
 * @param {EntryInfo} own
 */
export function withdraw(cup, own) {
  const consequence =
    cup.info.status === "waiting"
      ? t("You can enter again until it starts.")
      : t("Your entry forfeits a game that it is playing, and keeps its points.");
  confirmFirst(t("Withdraw from the tournament"), consequence, () => cup.remove(own.id));
}
