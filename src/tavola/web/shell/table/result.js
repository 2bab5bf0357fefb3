// The result's banner, and the way to the next game.

import { post, whoAmI } from "../../sdk/api.js";
import { fill, html } from "../../sdk/dom.js";
import { icon } from "../../sdk/icons.js";
import { keepingFocus } from "../../sdk/keys.js";
import { t, tn } from "../../sdk/language.js";
import { urlOf } from "../../sdk/urls.js";
import { button, link, row, setText } from "../../sdk/widgets.js";
import { listed, resultDetail, verdict, waitingFor } from "../../sdk/words.js";
import { queueAgain } from "../lobby/quick-match.js";
import { openRematchForm, proposalText } from "./rematch.js";

/** @import { Result } from "../../sdk/types" */
/** @import { Frame } from "./frame.js" */

/** Time to read the result, where the next table follows without this player's asking. */
const LINGER_MS = 3000;
/** A click this soon after new terms appear was meant for the old ones. */
const READING_MS = 1000;
/** The server rates a game after it has told the result, so the page asks again. */
const RATING_PAUSES_MS = [0, 200, 500, 1000, 3000];

/**
 * @param {number[]} absent
 * @param {(seat: number) => string} name
 * @param {number | null} own
 */
function absences(absent, name, own) {
  const others = absent.filter((seat) => seat !== own).map(name);
  const names = listed(others);
  if (!others.length) return absent.length ? t("You did not come.") : "";
  if (others.length < absent.length) return t("You and {names} did not come.", { names });
  return tn("{names} did not come.", "{names} did not come.", others.length, { names });
}

export class ResultBanner {
  #verdict = html("h2");
  #detail = html("p");
  #rating = html("p");
  #terms = html("p");
  #buttons = row();
  element = html(
    "section",
    { id: "result", class: "panel cluster", hidden: true },
    icon("cup"),
    html(
      "div",
      { class: "result-text", role: "status" },
      this.#verdict,
      this.#detail,
      this.#rating,
      this.#terms,
    ),
    this.#buttons,
  );
  #asked = false;
  #leaving = 0;
  #termsAt = -READING_MS;

  /** @param {Frame} frame */
  constructor(frame) {
    this.frame = frame;
    // Someone who opens a game whose rematch was made long ago has come to look at this one.
    this.follows = frame.info.next === null;
    this.witnessed = frame.info.status !== "finished";
    this.ratingBefore = this.witnessed && frame.info.rated ? this.#ownRating() : null;
  }

  /**
   * @param {Result} result
   * @param {number | null} own The viewer's seat.
   */
  show(result, own) {
    const { info, name } = this.frame;
    const justNow = this.witnessed && this.element.hidden;
    this.element.hidden = false;
    if (justNow) this.frame.bar.scrollIntoView({ block: "nearest" });
    if (justNow && info.rated && own !== null && result.reason !== "aborted") this.#showRating();
    this.element.classList.toggle("won", own !== null && result.winners.includes(own));
    setText(this.#verdict, verdict(result, name, own));
    const absent = absences(info.no_shows, name, own);
    const isStopped = info.tournament && result.reason === "aborted";
    const stopped = isStopped && t("The tournament’s page says how it counts.");
    setText(this.#detail, absent || stopped || resultDetail(result, name));
    if (absent && own !== null && !info.no_shows.includes(own)) {
      const why = tn(
        "{names} did not come, so you are back in the queue.",
        "{names} did not come, so you are back in the queue.",
        info.no_shows.length,
        { names: listed(info.no_shows.map(name)) },
      );
      queueAgain(info, this.frame.game, why);
    }
    const proposal = info.rematch_terms && !info.next ? proposalText(this.frame) : "";
    if (proposal !== this.#terms.textContent) this.#termsAt = performance.now();
    setText(this.#terms, proposal);
    const played = info.seq > 0 && !info.set_aside && !absent;
    const replay = link(t("Replay"), `/t/${info.id}/replay`);
    const lobby = link(t("Lobby"), "/");
    const usual = played ? [this.#onward(own), replay, lobby].flat() : [lobby];
    const standings = link(t("Standings"), `/tournaments/${info.tournament}`, "primary");
    const ways = info.tournament ? [standings, played && replay] : usual;
    keepingFocus(this.#buttons, () => fill(this.#buttons, ways));
    if (info.next && own !== null && this.follows) {
      const follow = () => location.assign(urlOf(`/t/${info.next}`));
      this.#leaving ||= setTimeout(follow, this.#asked ? 0 : LINGER_MS);
    }
  }

  async #ownRating() {
    const me = await whoAmI().catch(() => null);
    return me?.ratings.find(({ game }) => game === this.frame.info.game);
  }

  async #showRating() {
    const gamesBefore = (await this.ratingBefore)?.games ?? 0;
    for (const pause of RATING_PAUSES_MS) {
      await new Promise((resolve) => setTimeout(resolve, pause));
      const own = await this.#ownRating();
      if (!own || own.games <= gamesBefore) continue;
      const rating = Math.round(own.rating);
      return setText(this.#rating, t("Your rating is now {rating}.", { rating }));
    }
  }

  /** @param {number | null} own */
  #onward(own) {
    const { id, next, seats, legacy, rematch_terms } = this.frame.info;
    if (next) {
      const label = own === null ? t("Watch the next game") : t("To the next game");
      return link(label, `/t/${next}`, "primary");
    }
    if (own === null) return null;
    const people = seats.flatMap((who) => (who && !who.bot ? [who] : []));
    // An old client that has left cannot come back to agree.
    if (people.some((who) => who.old_client && !who.connected)) return null;
    const asked = () => {
      this.#asked = true;
    };
    const change = !legacy && button(t("Change…"), () => openRematchForm(this.frame, asked));
    if (seats[own]?.rematch) {
      const undecided = people
        .filter((who) => !who.rematch)
        .map((who) => (who.connected ? who.name : t("{name} (not here)", { name: who.name })));
      return [html("span", { class: "muted" }, waitingFor(undecided)), change];
    }
    const ask = () => {
      asked();
      return post(`/api/tables/${id}/rematch`, rematch_terms ?? {});
    };
    const label = people.some((who) => who.rematch) ? t("Accept the rematch") : t("Rematch");
    const agree = button(label, ask, "primary");
    const unread = this.#termsAt + READING_MS - performance.now();
    agree.disabled = unread > 0;
    setTimeout(() => agree.removeAttribute("disabled"), unread);
    return [agree, change];
  }
}
