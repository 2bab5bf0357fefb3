// The line above a tournament's table, which also leads on to the next round.

import { html } from "../../sdk/dom.js";
import { icon } from "../../sdk/icons.js";
import { t } from "../../sdk/language.js";
import { urlOf } from "../../sdk/urls.js";
import { setText } from "../../sdk/widgets.js";
import { countdown, listed } from "../../sdk/words.js";
import { Following, noteVisit } from "./following.js";
import { countdownText } from "./words.js";

/** @import { Frame } from "../table/frame.js" */

/** Time to read one's own result, where the next round follows at once. */
const LINGER_MS = 4000;

/**
 * @param {Frame} frame
 * @param {string} tournament
 */
export function showStrip(frame, tournament) {
  const [name, news] = [html("b", { class: "clip" }), html("span", { role: "timer" })];
  const href = urlOf(`/tournaments/${tournament}`);
  const strip = html("a", { class: "cup-strip", href }, icon("bracket"), name, news);
  const came = new Set();
  let playingAt = 0;

  function whoIsMissing() {
    const { seats, status } = frame.info;
    for (const [seat, who] of seats.entries()) if (who?.connected) came.add(seat);
    const names = seats.flatMap((who, seat) => (who && !came.has(seat) ? who.name : []));
    const left = following.left("no_show_in_s");
    if (status !== "playing" || !names.length || !left) return "";
    return t("{time} for {names} to come", { time: countdown(left), names: listed(names) });
  }

  function draw() {
    const { progress } = following;
    const { status, your_seat } = frame.info;
    if (status === "playing" && your_seat !== null) playingAt = Date.now();
    if (!progress) return;
    setText(name, progress.name);
    const round = t("Round {number}", { number: progress.round });
    const usual = progress.status === "finished" ? t("The tournament is over") : round;
    setText(news, whoIsMissing() || countdownText(following) || usual);
    if (Date.now() - playingAt > LINGER_MS) following.goToNewTable();
  }

  const following = new Following(tournament, draw, draw);
  if (frame.info.your_seat !== null && frame.info.status === "playing") noteVisit(frame.info.id);
  setText(name, t("Tournament"));
  frame.play.prepend(strip);
  following.ask();
}
