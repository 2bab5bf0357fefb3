// Putting a table's facts into words.

import { game, language, t, tn } from "./language.js";

/** @import { Clock, GameInfo, TableInfo } from "./protocol" */
/** @import { GameEvent, Result } from "./types" */
/** @typedef {(seat: number) => string} Namer */

const VALUE = "value";
const lists = new Intl.ListFormat(language === "en" ? "en-GB" : language);

/** @param {string[]} items */
export const listed = (items) => lists.format(items);

/**
 * In English only. `tn` is for any language.
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * "play_card" becomes "Play card".
 * @param {string} identifier
 */
export const titled = (identifier) => capitalised(identifier.replaceAll("_", " "));

/**
 * The title of something that a game's author has given only a name.
 * @param {string} identifier
 */
export const named = (identifier) => game.t(titled(identifier));

/**
 * The same within a sentence, where English has no capital.
 * @param {string} identifier
 */
export const noun = (identifier) =>
  named(identifier) === titled(identifier) ? identifier.replaceAll("_", " ") : named(identifier);

/**
 * One of a game's fixed values, such as a role. Never give it what a player may have typed.
 * @param {string} value
 */
export const valueName = (value) => game.tc(VALUE, value);

/** @param {string[]} names */
export const waitingFor = (names) => t("Waiting for {names}…", { names: listed(names) });

/** @param {TableInfo} table */
export const freeSeats = ({ seats }) =>
  tn("{count} seat free", "{count} seats free", seats.filter((who) => !who).length);

/** @param {number} count */
export const playerCount = (count) => tn("{count} player", "{count} players", count);

/** @param {GameInfo} game */
export function playerRange({ min_players: low, max_players: high }) {
  return low === high ? playerCount(low) : t("{low}–{high} players", { low, high });
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds && seconds % 86400 === 0) return tn("{count} day", "{count} days", seconds / 86400);
  if (seconds && seconds % 3600 === 0) return tn("{count} hour", "{count} hours", seconds / 3600);
  if (seconds && seconds % 60 === 0) return t("{minutes} min", { minutes: seconds / 60 });
  return t("{seconds} s", { seconds });
}

/** @param {Clock} clock */
export function clockText({ move_s, initial_s = 0, increment_s }) {
  if (move_s) return t("{time} a turn", { time: duration(move_s) });
  const time = duration(initial_s);
  if (!increment_s) return t("{time} each", { time });
  return t("{time} + {increment} a turn", { time, increment: duration(increment_s) });
}

/**
 * Time left, as a clock's face shows it.
 * @param {number} seconds
 */
export function countdown(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  if (hours >= 24)
    return t("{days}d {hours}h", { days: Math.floor(hours / 24), hours: hours % 24 });
  return hours
    ? t("{hours}h {minutes}m", { hours, minutes })
    : `${minutes}:${String(whole % 60).padStart(2, "0")}`;
}

/** @type {Record<string, (name: string | null) => string>} */
const NOTICES = {
  left: (name) => t("{name} left the table.", { name }),
  returned: (name) => t("{name} is back.", { name }),
  handed_over: (name) => t("A seat was handed over. {name} holds it now.", { name }),
  skipped: (name) => t("{name}’s turn was skipped.", { name }),
  timed_out: (name) => t("{name} ran out of time.", { name }),
  resigned: (name) => t("{name} resigned.", { name }),
  undone: (name) => t("{name} took a move back.", { name }),
  draw: () => t("The players agreed on a draw."),
  aborted: () => t("The game was called off."),
  forfeit: (name) =>
    name ? t("{name} forfeited the game.", { name }) : t("The game was forfeited."),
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
  if (!winners.length && reason === "aborted") return t("Called off");
  if (!winners.length && scores.length === 1)
    return viewer === 0 ? t("You lose") : t("{name} loses", { name: name(0) });
  // With a reason of its own, the ending may be a cooperative game that all have lost.
  if (!winners.length) return !reason || reason === "draw" ? t("A draw") : t("Nobody wins");
  const others = winners.filter((seat) => seat !== viewer).map(name);
  const names = listed(others);
  if (others.length === winners.length)
    return tn("{names} wins", "{names} win", others.length, { names });
  return others.length ? t("You and {names} win!", { names }) : t("You win!");
}

/** @returns {Record<string, string>} */
const reasons = () => ({
  resigned: t("By resignation"),
  timeout: t("Decided on time"),
  forfeit: t("By forfeit"),
  draw: t("By agreement"),
  aborted: "",
});

/**
 * How the game was decided, and the scores if they say more than who won.
 * @param {Result} result
 * @param {Namer} name
 */
export function resultDetail({ winners, scores = [], reason = "" }, name) {
  const telling = scores.some((score, seat) => score !== Number(winners.includes(seat)));
  const tally = telling
    ? scores.map(
        (score, seat) => `${name(seat)}: ${score.toLocaleString(language, { useGrouping: false })}`,
      )
    : [];
  return [reasons()[reason] ?? named(reason), ...tally].filter(Boolean).join(" · ");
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
