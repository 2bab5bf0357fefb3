// Putting a table's facts into words.

import { language } from "./language.js";

/** @import { Clock, GameInfo } from "./protocol" */
/** @import { GameEvent, Result } from "./types" */
/** @typedef {(seat: number) => string} Namer */

const lists = new Intl.ListFormat(language === "en" ? "en-GB" : language);

/** @param {string[]} items */
export const listed = (items) => lists.format(items);

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * "play_card" becomes "Play card".
 * @param {string} identifier
 */
export function titled(identifier) {
  const words = identifier.replaceAll("_", " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** @param {GameInfo} game */
export function playerRange({ min_players: low, max_players: high }) {
  return low === high ? counted(low, "player") : `${low}–${high} players`;
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds && seconds % 86400 === 0) return counted(seconds / 86400, "day");
  if (seconds && seconds % 3600 === 0) return counted(seconds / 3600, "hour");
  return seconds && seconds % 60 === 0 ? `${seconds / 60} min` : `${seconds} s`;
}

/** @param {Clock} clock */
export function clockText({ move_s, initial_s = 0, increment_s }) {
  if (move_s) return `${duration(move_s)} a turn`;
  return duration(initial_s) + (increment_s ? ` + ${duration(increment_s)} a turn` : " each");
}

/**
 * Time left, as a clock's face shows it.
 * @param {number} seconds
 */
export function countdown(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  if (hours >= 24) return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  return hours ? `${hours}h ${minutes}m` : `${minutes}:${String(whole % 60).padStart(2, "0")}`;
}

/** @type {Record<string, (who: string | null) => string>} */
const NOTICES = {
  left: (who) => `${who} left the table.`,
  returned: (who) => `${who} is back.`,
  handed_over: (who) => `A seat was handed over. ${who} holds it now.`,
  skipped: (who) => `${who}’s turn was skipped.`,
  timed_out: (who) => `${who} ran out of time.`,
  resigned: (who) => `${who} resigned.`,
  undone: (who) => `${who} took a move back.`,
  draw: () => "The players agreed on a draw.",
  aborted: () => "The game was called off.",
  forfeit: (who) => (who ? `${who} forfeited the game.` : "The game was forfeited."),
};

/**
 * @param {GameEvent} notice An event of the table itself.
 * @param {Namer} name
 */
export function noticeText(notice, name) {
  const who = typeof notice.seat === "number" ? name(notice.seat) : null;
  return NOTICES[String(notice.what)]?.(who) ?? null;
}

/**
 * @param {Result} result
 * @param {Namer} name
 * @param {number | null} viewer
 */
export function verdict({ winners, scores = [], reason }, name, viewer) {
  if (!winners.length && reason === "aborted") return "Called off";
  if (!winners.length && scores.length === 1) return viewer === 0 ? "You lose" : `${name(0)} loses`;
  const lost = reason === "forfeit" || reason === "timeout";
  if (!winners.length && lost) return "Nobody wins";
  if (!winners.length) return "A draw";
  const others = winners.filter((seat) => seat !== viewer).map(name);
  if (others.length < winners.length) return `${listed(["You", ...others])} win!`;
  return `${listed(others)} ${others.length === 1 ? "wins" : "win"}`;
}

/** @type {Record<string, string>} */
const REASONS = {
  resigned: "By resignation",
  timeout: "Decided on time",
  forfeit: "By forfeit",
  draw: "By agreement",
  aborted: "",
};

/**
 * How the game was decided, and the scores if they say more than who won.
 * @param {Result} result
 * @param {Namer} name
 */
export function resultDetail({ winners, scores = [], reason = "" }, name) {
  const telling = scores.some((score, seat) => score !== Number(winners.includes(seat)));
  const tally = telling ? scores.map((score, seat) => `${name(seat)}: ${score}`) : [];
  return [REASONS[reason] ?? titled(reason), ...tally].filter(Boolean).join(" · ");
}

/**
 * The whole result in one line, as a spectator reads it.
 * @param {Result | null} result
 * @param {Namer} name
 */
export function resultText(result, name) {
  const parts = result ? [verdict(result, name, null), resultDetail(result, name)] : [];
  return parts.filter(Boolean).join(" · ");
}
