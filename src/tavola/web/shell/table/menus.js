// What a viewer may do to the table, and to one of its seats.

import { get, post } from "../../sdk/api.js";
import { EMBED, urlOf } from "../../sdk/urls.js";
import { choice, confirmFirst, sheet } from "../../sdk/widgets.js";
import { openAccount } from "../lobby/account.js";
import { notificationsChoice } from "../notifications.js";
import { arrangingChoices } from "./arranging.js";
import { setSound, soundIsOn } from "./chime.js";
import { handOver } from "./handover.js";
import { waysToShare } from "./sharing.js";
import { offerDraw } from "./wishes.js";

/** @import { TableInfo } from "../../sdk/protocol" */

/**
 * Whether the viewer has the powers of a friendly game's creator.
 * @param {TableInfo} info
 */
export const hosts = (info) =>
  info.yours && !info.rated && info.status === "playing" && !info.set_aside;

/** @param {TableInfo} info */
export function callOff({ id, rated }) {
  const outcome = `It ends now for everyone, with no winner${rated ? ", and is not rated" : ""}.`;
  confirmFirst("Call off the game", outcome, () => post(`/api/tables/${id}/abort`));
}

/**
 * What resigning does can change with any move, so it is looked up now, and again on confirming.
 * @param {string} path
 */
async function resign(path) {
  /** @returns {Promise<boolean>} */
  const callsOff = async () => (await get(path)).resigning_calls_off;
  const told = await callsOff();
  const outcome = told
    ? "The game is not under way yet, so it is called off. Nobody wins or loses."
    : "You give the game up, and it counts as lost.";
  confirmFirst("Resign", outcome, async () =>
    (await callsOff()) === told ? post(`${path}/resign`) : resign(path),
  );
}

/**
 * @param {TableInfo} info
 * @param {number | null} own The viewer's seat.
 * @param {boolean} out Whether that seat is out of the game.
 */
export function openTableMenu(info, own, out) {
  const path = `/api/tables/${info.id}`;
  const close = async () => {
    await post(`${path}/abort`);
    location.assign(urlOf("/"));
  };
  const playing =
    own !== null && info.status === "playing" && !info.set_aside && !info.seats[own]?.resigned;
  sheet(
    "This table",
    choice("link", "Share", "Anyone with the link can watch.", () => share(info)),
    soundIsOn()
      ? choice("mute", "Turn sound off", "No chime when your move comes.", () => setSound(false))
      : choice("sound", "Turn sound on", "A chime when your move comes.", () => setSound(true)),
    own !== null && notificationsChoice(),
    EMBED === null && choice("person", "Account", "Change your name, or sign in.", openAccount),
    playing &&
      !info.rated &&
      choice("link", "Move to another device", "Make a link that takes your seat there.", () =>
        handOver(info, own, true),
      ),
    hosts(info) &&
      (info.paused
        ? choice("play", "Resume", "Play and clocks go on.", () => post(`${path}/resume`))
        : choice("pause", "Pause", "Stop play and every clock.", () => post(`${path}/pause`))),
    info.can_call_off &&
      info.status === "playing" &&
      choice("stop", "Call off", "End the game with no winner.", () => callOff(info)),
    info.yours &&
      info.status === "waiting" &&
      choice("stop", "Close the table", "It is cleared away, for everyone.", close),
    playing &&
      !out &&
      info.seats.length > 1 &&
      !info.seats.some((who) => who?.old_client) &&
      choice("equal", "Offer a draw", "End with no winner, if all agree.", () => offerDraw(info)),
    playing && !out && choice("flag", "Resign", "Give the game up.", () => resign(path)),
    EMBED === null &&
      choice(
        "back",
        "To the lobby",
        playing ? "Your seat stays yours." : "See the other tables.",
        () => location.assign(urlOf("/")),
      ),
  );
}

/** @param {TableInfo} info */
async function share(info) {
  sheet("Share this table", await waysToShare(info.id, "Link to this table"));
}

/**
 * The entries of another seat's menu; there may be none.
 * @param {TableInfo} info
 * @param {number} seat
 * @param {{own: number | null, muted: boolean, setMuted: (muted: boolean) => void}} viewer
 */
export function seatChoices(info, seat, { own, muted, setMuted }) {
  const who = info.seats[seat];
  if (!who) return [];
  const path = `/api/tables/${info.id}`;
  const friendly = !info.rated && info.status === "playing" && !info.set_aside;
  const absent = friendly && !who.bot && !who.connected && !who.resigned;
  return [
    ...arrangingChoices(info, seat),
    muted
      ? choice("smile", "Unmute", "See their chat, emotes and pointing again.", () =>
          setMuted(false),
        )
      : choice("mute", "Mute", "Hide their chat, emotes and pointing. They are not told.", () =>
          setMuted(true),
        ),
    absent &&
      info.yours &&
      !who.stand_in &&
      choice("bot", "Let a bot stand in", "It plays until they are back.", () =>
        post(`${path}/stand-in`, { seat }),
      ),
    absent &&
      own !== null &&
      !who.old_client &&
      choice("link", "Give the seat away", "After a long absence, if the others agree.", () =>
        handOver(info, seat, false),
      ),
  ];
}
