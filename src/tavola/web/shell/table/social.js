// What passes between people at a table besides moves: chat, emotes, pointing and muting.

import { ApiError, client, ensurePlayer, serverInfo } from "../../sdk/api.js";
import { NOT_SENT } from "../../sdk/client/errors.js";
import { fromServer, t } from "../../sdk/language.js";
import { attempt, iconButton, toast } from "../../sdk/widgets.js";
import { Chat } from "./chat.js";
import { emotePicker, emoteText } from "./emotes.js";
import { Marks, Pointer } from "./pointing.js";
import { openReport } from "./report.js";

/** @import * as protocol from "../../sdk/protocol" */
/** @import { Frame } from "./frame.js" */

export class Social {
  /** @type {number | null} */
  #seat = null;
  /** A visitor's first line waits until the socket has come back with their new token. */
  #firstLine = "";
  /** Until a connection's first pong, chat is history and raises no bubble. */
  caughtUp = false;
  /** @type {number[]} */
  muted = [];
  /** The server forgets a spectator's mutes with the connection, so the tab keeps them. */
  #keepsMutes = false;

  /**
   * @param {Frame} frame
   * @param {(message: object) => boolean} send
   */
  constructor(frame, send) {
    this.frame = frame;
    this.send = send;
    this.mutesKey = `tavola.mutes.${frame.info.id}`;
    this.chat = new Chat((text) => this.#say(text));
    attempt(async () => {
      if (!(await serverInfo()).reports) return;
      const report = () => openReport(frame.info, this.chat.lines, this.#seat);
      this.chat.form.append(iconButton("flag", t("Report a line or a player"), report));
    });
    this.marks = new Marks(frame.board, frame.name);
    this.pointer = new Pointer(frame.board, (mouse_info) => this.#present({ mouse_info }));
    this.picker = emotePicker((emote) => this.#emote(emote));
    frame.talk.append(this.chat.element);
    frame.surface.append(this.marks.element);
  }

  /** @param {number | null} seat The viewer's. */
  update(seat) {
    const { presence, status } = this.frame.info;
    this.#seat = seat;
    this.picker.hidden = seat === null || !presence || status === "waiting";
    this.chat.setAudience(seat === null && status === "playing");
    if (!this.#keepsMutes) return;
    const kept = this.muted.map((muted) => [muted, this.frame.name(muted)]);
    sessionStorage.setItem(this.mutesKey, JSON.stringify(kept));
  }

  /**
   * A new connection is told afresh where the others point and whom its seat has muted.
   * @param {number | null} seat The viewer's.
   */
  connected(seat) {
    this.#keepsMutes = seat === null;
    this.muted = this.#keepsMutes ? this.#keptMutes() : [];
    for (const muted of this.muted) this.send({ type: "mute", seat: muted, muted: true });
    this.caughtUp = false;
    this.send({ type: "ping" });
    this.marks.clear();
    this.pointer.repeat();
    if (this.#firstLine) this.send({ type: "chat", text: this.#firstLine });
    this.#firstLine = "";
  }

  /** Seats move when a table starts short-handed, so the name decides. */
  #keptMutes() {
    const names = this.frame.info.seats.map((who) => who?.name);
    /** @type {[number, string][]} */
    const kept = JSON.parse(sessionStorage.getItem(this.mutesKey) ?? "[]");
    const seats = kept.map(([seat, name]) => (names[seat] === name ? seat : names.indexOf(name)));
    return seats.filter((seat) => seat >= 0);
  }

  /** @param {number[]} seats */
  hearMuted(seats) {
    this.muted = seats;
    this.marks.clear(seats);
  }

  /** @param {protocol.Chat} message */
  hearChat({ lines, removed = [] }) {
    // The history is sent before the server hears of a spectator's mutes.
    const heard = lines.filter(({ seat }) => seat === null || !this.muted.includes(seat));
    for (const { seat, text } of this.chat.update(heard, removed)) {
      if (seat !== null && seat !== this.#seat && this.caughtUp && !removed.length) {
        this.frame.seats.speak(seat, text);
      }
    }
  }

  /** @param {{playerID: number, emote?: number, mouse_info?: protocol.MouseInfo}} presence */
  hearPresence({ playerID, emote, mouse_info }) {
    if (this.muted.includes(playerID)) return;
    if (mouse_info) this.marks.set(playerID, mouse_info);
    else if (emote) this.frame.seats.speak(playerID, emoteText(emote));
  }

  /**
   * @param {number} seat
   * @param {boolean} muted
   */
  mute(seat, muted) {
    if (!this.send({ type: "mute", seat, muted })) toast(fromServer(NOT_SENT.message));
  }

  /** @param {string} text */
  async #say(text) {
    if (!client.player) {
      await ensurePlayer();
      this.#firstLine = text;
    } else if (!this.send({ type: "chat", text })) throw new ApiError("offline", NOT_SENT.message);
  }

  /** @param {number} emote */
  #emote(emote) {
    // The server sends no echo.
    if (this.#seat !== null && this.#present({ emote })) {
      this.frame.seats.speak(this.#seat, emoteText(emote));
    } else toast(fromServer(NOT_SENT.message));
  }

  /** @param {{emote: number} | {mouse_info: protocol.MouseInfo}} body */
  #present(body) {
    if (this.#seat === null || !this.frame.info.presence) return false;
    return this.send({ type: "kettle:types/user_ui", user_ui: { playerID: this.#seat, ...body } });
  }
}
