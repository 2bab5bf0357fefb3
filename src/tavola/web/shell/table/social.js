// What passes between people at a table besides moves: chat, emotes, pointing and muting.

import { ApiError, ensurePlayer, storedPlayer } from "../../sdk/api.js";
import { toast } from "../../sdk/widgets.js";
import { Chat } from "./chat.js";
import { emotePicker, emoteText } from "./emotes.js";
import { Mutes } from "./mutes.js";
import { Marks, Pointer } from "./pointing.js";

/** @import { ChatLine, MouseInfo } from "../../sdk/protocol" */
/** @import { Frame } from "./frame.js" */

const NOT_CONNECTED = "Not sent: there is no connection just now.";

export class Social {
  /** @type {number | null} */
  #seat = null;
  /** A visitor's first line waits until the socket has come back with their new token. */
  #firstLine = "";
  /** Until a connection's first pong, chat is history and raises no bubble. */
  caughtUp = false;

  /**
   * @param {Frame} frame
   * @param {(message: object) => boolean} send
   */
  constructor(frame, send) {
    this.frame = frame;
    this.send = send;
    this.mutes = new Mutes(frame.info.id);
    this.chat = new Chat((text) => this.#say(text));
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
    this.mutes.watching = seat === null;
    this.picker.hidden = seat === null || !presence || status === "waiting";
    this.chat.setAudience(seat === null && status === "playing");
  }

  /**
   * A new connection is told afresh where the others point and whom its seat has muted.
   * @param {number | null} seat The viewer's.
   */
  connected(seat) {
    const { mutes, frame } = this;
    mutes.watching = seat === null;
    mutes.told([]);
    for (const muted of mutes.seats) {
      // A table that starts short-handed has fewer seats than it had.
      if (muted < frame.info.seats.length) this.send({ type: "mute", seat: muted, muted: true });
    }
    this.caughtUp = false;
    this.send({ type: "ping" });
    this.marks.clear();
    this.pointer.repeat();
    if (this.#firstLine) this.send({ type: "chat", text: this.#firstLine });
    this.#firstLine = "";
  }

  /** @param {ChatLine[]} lines */
  hearChat(lines) {
    // The history is sent before the server hears of a spectator's mutes.
    const heard = lines.filter(({ seat }) => seat === null || !this.mutes.seats.includes(seat));
    for (const { seat, text } of this.chat.add(heard)) {
      if (seat !== null && seat !== this.#seat && this.caughtUp) {
        this.frame.seats.speak(seat, text);
      }
    }
  }

  /** @param {{playerID: number, emote?: number, mouse_info?: MouseInfo}} presence */
  hearPresence({ playerID, emote, mouse_info }) {
    if (mouse_info) this.marks.set(playerID, mouse_info);
    else if (emote) this.frame.seats.speak(playerID, emoteText(emote));
  }

  /**
   * @param {number} seat
   * @param {boolean} muted
   */
  mute(seat, muted) {
    if (this.send({ type: "mute", seat, muted })) this.mutes.asked(seat, muted);
    else toast(NOT_CONNECTED);
  }

  /** @param {string} text */
  async #say(text) {
    if (!storedPlayer()) {
      await ensurePlayer();
      this.#firstLine = text;
    } else if (!this.send({ type: "chat", text })) throw new ApiError("offline", NOT_CONNECTED);
  }

  /** @param {number} emote */
  #emote(emote) {
    // The server sends no echo.
    if (this.#seat !== null && this.#present({ emote })) {
      this.frame.seats.speak(this.#seat, emoteText(emote));
    } else toast(NOT_CONNECTED);
  }

  /** @param {{emote: number} | {mouse_info: MouseInfo}} body */
  #present(body) {
    if (this.#seat === null || !this.frame.info.presence) return false;
    return this.send({ type: "kettle:types/user_ui", user_ui: { playerID: this.#seat, ...body } });
  }
}
