// What a viewer may do to the table, and to one of its seats.

import { get, post } from "../../sdk/api.js";
import { t, tc } from "../../sdk/language.js";
import { EMBED, urlOf } from "../../sdk/urls.js";
import { choice, confirmFirst, sheet } from "../../sdk/widgets.js";
import { openLanguageMenu } from "../language-menu.js";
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
  const outcome = rated
    ? t("It ends now for everyone, with no winner, and is not rated.")
    : t("It ends now for everyone, with no winner.");
  confirmFirst(t("Call off the game"), outcome, () => post(`/api/tables/${id}/abort`));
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
    ? t("The game is not under way yet, so it is called off. Nobody wins or loses.")
    : t("You give the game up, and it counts as lost.");
  confirmFirst(t("Resign"), outcome, async () =>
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
    t("This table"),
    choice("link", t("Share"), t("Anyone with the link can watch."), () => share(info)),
    soundIsOn()
      ? choice("mute", t("Turn sound off"), t("No chime when your move comes."), () =>
          setSound(false),
        )
      : choice("sound", t("Turn sound on"), t("A chime when your move comes."), () =>
          setSound(true),
        ),
    own !== null && notificationsChoice(),
    choice("globe", t("Language"), t("Read the page in another language."), openLanguageMenu),
    EMBED === null &&
      choice("person", t("Account"), t("Change your name, or sign in."), openAccount),
    playing &&
      !info.rated &&
      !info.tournament &&
      EMBED === null &&
      choice(
        "link",
        t("Move to another device"),
        t("Make a link that takes your seat there."),
        () => handOver(info, own, true),
      ),
    hosts(info) &&
      (info.paused
        ? choice("play", t("Resume"), t("Play and clocks go on."), () => post(`${path}/resume`))
        : choice("pause", tc("verb", "Pause"), t("Stop play and every clock."), () =>
            post(`${path}/pause`),
          )),
    info.can_call_off &&
      info.status === "playing" &&
      choice("stop", t("Call off"), t("End the game with no winner."), () => callOff(info)),
    info.yours &&
      info.status === "waiting" &&
      choice("stop", t("Close the table"), t("It is cleared away, for everyone."), close),
    playing &&
      !out &&
      info.seats.length > 1 &&
      !info.seats.some((who) => who?.old_client) &&
      choice("equal", t("Offer a draw"), t("End with no winner, if all agree."), () =>
        offerDraw(info),
      ),
    playing && !out && choice("flag", t("Resign"), t("Give the game up."), () => resign(path)),
    EMBED === null &&
      choice(
        "back",
        t("To the lobby"),
        playing ? t("Your seat stays yours.") : t("See the other tables."),
        () => location.assign(urlOf("/")),
      ),
  );
}

/** @param {TableInfo} info */
async function share(info) {
  sheet(t("Share this table"), await waysToShare(info.id, t("Link to this table")));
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
      ? choice("smile", t("Unmute"), t("See their chat, emotes and pointing again."), () =>
          setMuted(false),
        )
      : choice(
          "mute",
          t("Mute"),
          t("Hide their chat, emotes and pointing. They are not told."),
          () => setMuted(true),
        ),
    absent &&
      info.yours &&
      !who.stand_in &&
      choice("bot", t("Let a bot stand in"), t("It plays until they are back."), () =>
        post(`${path}/stand-in`, { seat }),
      ),
    absent &&
      own !== null &&
      !info.tournament &&
      !who.old_client &&
      choice("link", t("Give the seat away"), t("After a long absence, if the others agree."), () =>
        handOver(info, seat, false),
      ),
  ];
}
