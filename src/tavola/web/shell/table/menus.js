// What a viewer may do to the table, and to one of its seats.

import { post, publicAddress } from "../../sdk/api.js";
import { html } from "../../sdk/dom.js";
import { choice, confirmFirst, copyable, sheet } from "../../sdk/widgets.js";
import { setSound, soundIsOn } from "./chime.js";
import { waysToShare } from "./sharing.js";

/** @import { TableInfo } from "../../sdk/protocol" */

/**
 * Whether the viewer has the powers of a friendly game's creator.
 * @param {TableInfo} info
 */
export const hosts = (info) => info.yours && !info.rated && info.status === "playing";

/**
 * @param {TableInfo} info
 * @param {number | null} own The viewer's seat.
 */
export function openTableMenu(info, own) {
  const path = `/api/tables/${info.id}`;
  const resign = () =>
    confirmFirst("Resign", "You give the game up, and it counts as lost.", () =>
      post(`${path}/resign`),
    );
  const abort = () =>
    confirmFirst("Call off the game", "It ends now for everyone, with no winner.", () =>
      post(`${path}/abort`),
    );
  const close = async () => {
    await post(`${path}/abort`);
    location.assign("/");
  };
  const playing = own !== null && info.status === "playing" && !info.seats[own]?.resigned;
  sheet(
    "This table",
    choice("link", "Share", "Anyone with the link can watch.", () => share(info)),
    soundIsOn()
      ? choice("mute", "Turn sound off", "No chime when your move comes.", () => setSound(false))
      : choice("sound", "Turn sound on", "A chime when your move comes.", () => setSound(true)),
    hosts(info) && [
      info.paused
        ? choice("play", "Resume", "Play and clocks go on.", () => post(`${path}/resume`))
        : choice("pause", "Pause", "Stop play and every clock.", () => post(`${path}/pause`)),
      choice("stop", "Call off", "End the game with no winner.", abort),
    ],
    info.yours &&
      info.status === "waiting" &&
      choice("stop", "Close the table", "It is cleared away, for everyone.", close),
    playing && choice("flag", "Resign", "Give the game up.", resign),
    choice(
      "back",
      "To the lobby",
      playing ? "Your seat stays yours." : "See the other tables.",
      () => location.assign("/"),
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
 * @param {{muted: boolean, setMuted: (muted: boolean) => void}} hearing
 */
export function seatChoices(info, seat, { muted, setMuted }) {
  const who = info.seats[seat];
  if (!who) return [];
  const path = `/api/tables/${info.id}`;
  const absent = hosts(info) && !who.bot && !who.connected && !who.resigned;
  return [
    muted
      ? choice("smile", "Unmute", "Hear their emotes and chat again.", () => setMuted(false))
      : choice("mute", "Mute", "Hide their emotes and chat. They are not told.", () =>
          setMuted(true),
        ),
    absent &&
      !who.stand_in &&
      choice("bot", "Let a bot stand in", "It plays until they are back.", () =>
        post(`${path}/stand-in`, { seat }),
      ),
    absent &&
      !who.old_client &&
      choice("link", "Move to a new device", "Make a link that gives this seat back.", () =>
        handOver(info, seat),
      ),
  ];
}

/**
 * @param {TableInfo} info
 * @param {number} seat
 */
async function handOver(info, seat) {
  const { code } = await post(`/api/tables/${info.id}/handover`, { seat });
  const address = await publicAddress(`/t/${info.id}#claim=${encodeURIComponent(code)}`);
  const name = info.seats[seat]?.name;
  sheet(
    "A link to the seat",
    html("p", {}, `Send this to ${name} alone. It works once, for whoever opens it first.`),
    copyable("Link to the seat", address),
  );
}
