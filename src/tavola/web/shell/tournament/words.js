// What the pages of a tournament say of it.

import { locale, t, tn } from "../../sdk/language.js";
import { clockText, countdown, duration } from "../../sdk/words.js";

/** @import * as protocol from "../../sdk/protocol" */
/** @import { Following } from "./following.js" */

const numbers = new Intl.NumberFormat(locale, { maximumFractionDigits: 2 });

/** @param {number} value */
export const number = (value) => numbers.format(value);

/** @param {number} count */
export const entryCount = (count) => tn("{count} entry", "{count} entries", count);

/**
 * @param {protocol.TournamentFormat} format
 * @param {number} top
 */
export function formatName(format, top) {
  if (top) return t("Swiss, then the top {top} knock out", { top });
  return { swiss: t("Swiss"), round_robin: t("Round robin"), knockout: t("Knockout") }[format];
}

/**
 * A tournament's terms, in a few words each.
 * @param {protocol.TournamentTerms} terms
 */
export function termsText({ format, top, rounds, round_s, clock, deals, mirrored }) {
  return [
    formatName(format, top),
    rounds && tn("{count} round", "{count} rounds", rounds),
    round_s && t("{time} a round", { time: duration(round_s) }),
    clock && clockText(clock),
    deals > 1 && tn("{count} deal", "{count} deals", deals),
    mirrored && t("Sides swapped"),
  ].flatMap((term) => term || []);
}

/** @param {protocol.TournamentTerms} terms */
export function scoringText({ scoring, win_bonus, walkover_points }) {
  if (scoring === "wins") {
    return t(
      "A win gives 1 point, which a draw shares. Ties go by the opponents’ points, then by the " +
        "points of the opponents beaten, then by lot.",
    );
  }
  return t(
    "A game gives its score, and {bonus} more for a win. A bye or a walkover gives {walkover}. " +
      "Ties go by fewer points conceded, then by wins, then by lot.",
    { bonus: number(win_bonus), walkover: number(walkover_points + win_bonus) },
  );
}

/**
 * Where a later tie-break decided, the first is given too, for comparing with the other neighbour.
 * @param {protocol.EntryStanding} standing
 * @param {protocol.Scoring} scoring
 */
function tieBreakTexts({ tie_break, opponents, beaten, conceded, wins }, scoring) {
  if (!tie_break || tie_break === "knockout") return [];
  const first =
    scoring === "points"
      ? `${t("Points conceded")}: ${number(conceded)}`
      : `${t("Opponents’ points")}: ${number(opponents)}`;
  return {
    opponents: [t("Tie broken by opponents’ points: {value}", { value: number(opponents) })],
    conceded: [t("Tie broken by points conceded: {value}", { value: number(conceded) })],
    beaten: [
      first,
      t("Tie broken by beaten opponents’ points: {value}", { value: number(beaten) }),
    ],
    wins: [first, t("Tie broken by wins: {value}", { value: number(wins) })],
    lot: [first, t("Tie broken by lot")],
  }[tie_break];
}

/**
 * Why an entry stands where it does, if its points do not say.
 * @param {protocol.TournamentInfo} info
 * @param {protocol.EntryStanding} standing
 */
export function placeText(info, standing) {
  const last = info.rounds.findLastIndex(
    ({ knockout, pairings }) =>
      knockout && pairings.some((p) => p.entries.includes(standing.entry)),
  );
  const goesOn = info.rounds[last]?.pairings.some((p) => p.advancing.includes(standing.entry));
  const reached = Math.min(last + Number(goesOn), info.planned_rounds - 1);
  return [last >= 0 && roundName(info, reached), ...tieBreakTexts(standing, info.terms.scoring)]
    .filter(Boolean)
    .join(" · ");
}

/** @param {protocol.TableResult} result */
export function endingText({ how, winners }) {
  if (how === "played") return winners.length ? null : t("Drawn");
  return {
    resigned: t("Resigned"),
    absent: t("Absent"),
    stopped: t("Stopped"),
    corrected: t("Corrected"),
  }[how];
}

/**
 * @param {protocol.TournamentInfo} info
 * @param {number} index From 0. The round need not have begun.
 */
export function roundName({ planned_rounds, rounds, seeds, terms, side_size }, index) {
  const isKnockout =
    rounds[index]?.knockout ?? (seeds.length > 0 || index >= (terms.rounds ?? Infinity));
  const names = [t("Final"), t("Semi-finals"), t("Quarter-finals")];
  const named = names.slice(0, terms.players === 2 * side_size ? 3 : 1);
  const name = isKnockout && named[planned_rounds - 1 - index];
  return name || t("Round {number}", { number: index + 1 });
}

/**
 * The one countdown that matters now, if there is one.
 * @param {Following} following
 */
export function countdownText(following) {
  const [next, end] = [following.left("next_round_in_s"), following.left("round_ends_in_s")];
  if (next !== null) return t("Next round in {time}", { time: countdown(next) });
  return end === null ? "" : t("{time} left in this round", { time: countdown(end) });
}
