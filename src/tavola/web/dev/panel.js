// One seat, or the spectator: its board in a frame, what it last heard, and who plays it.

import { snapshotOf } from "../sdk/board.js";
import { fill, html } from "../sdk/dom.js";
import { picker } from "../sdk/fields.js";
import { token } from "../sdk/pieces.js";
import { tree } from "./tree.js";

/** @import { SeatWindow } from "./seat.js" */
/** @import { Done, Picture } from "./session" */
/**
 * @callback Send
 * @param {{type: string, [field: string]: unknown}} command
 * @returns {Promise<Partial<Done>>}
 */

/** @param {number | null} seat */
export const seatName = (seat) => (seat === null ? "Spectator" : `Seat ${seat}`);

/** @type {[string, string][]} */
const TABLE_EVENTS = [
  ["", "What if…"],
  ["timeout", "Time runs out"],
  ["skip", "Turn is skipped"],
  ["leave", "Leaves"],
  ["return", "Returns"],
  ["resign", "Resigns"],
];

export class Panel {
  #status = html("span", { class: "dev-status muted" });
  #prompt = html("span");
  #fault = html("pre", { class: "dev-fault", hidden: true });
  #heard = html("p", { class: "dev-heard muted" });
  #raw = html("div");
  /** @type {number | null} */
  #drawn = null;

  /**
   * @param {number | null} seat
   * @param {Picture} picture
   * @param {Send} send
   * @param {{bots: string[], changed: () => void}} players Which bot plays each seat; "" is you.
   */
  constructor(seat, picture, send, players) {
    this.seat = seat;
    this.send = send;
    const name = seatName(seat);
    const frame = html("iframe", { src: "/web/dev/seat.html", title: `${name}: the board` });
    this.drawer = new Promise((loaded) => frame.addEventListener("load", loaded, { once: true }))
      .then(() => this.#mount(/** @type {SeatWindow} */ (frame.contentWindow), picture))
      .catch((error) => this.#showFault(error));
    this.element = html(
      "section",
      { class: "dev-seat panel", "data-seat": seat ?? "", "aria-label": name },
      html(
        "header",
        {},
        html("h2", {}, seat !== null && token(seat), name),
        seat !== null && this.#controls(seat, picture, players),
      ),
      html("p", { class: "dev-line" }, this.#status, this.#prompt),
      this.#fault,
      html("div", { class: "dev-window" }, frame),
      html(
        "footer",
        {},
        this.#heard,
        html("details", {}, html("summary", {}, "What it is sent"), this.#raw),
      ),
    );
  }

  /** @param {Picture} picture */
  async show({ position }) {
    const viewer = position.viewers.find(({ seat }) => seat === this.seat);
    const draw = await this.drawer;
    if (!viewer) return;
    const { seat, ...sent } = viewer;
    const awaited = seat !== null && position.awaited.includes(seat);
    const events = this.#drawn === position.seq - 1 ? viewer.events : [];
    const words = draw?.(snapshotOf({ ...position, ...viewer, events }), viewer.events);
    const away = seat !== null && position.away.includes(seat);
    const facts = [awaited && "Awaited", away && "Away", words?.summary];
    fill(this.#status, facts.filter(Boolean).join(" · "));
    fill(this.#heard, words?.lines.join(" "));
    fill(this.#raw, tree(sent, `sent ${seat}`));
    this.#drawn = position.seq;
    this.element.dataset.seq = String(position.seq);
    this.element.classList.toggle("awaited", awaited);
  }

  /**
   * @param {SeatWindow} inner
   * @param {Picture} picture
   */
  #mount(inner, { game, players, options }) {
    const { seat, send } = this;
    inner.addEventListener("error", (event) => this.#showFault(event.error ?? event.message));
    return inner.mountBoard(game, {
      players,
      options,
      name: seatName,
      act: async (action) => !(await send({ type: "act", seat, action })).refusal,
      choose: (action, chosen) => send({ type: "choose", seat, action, chosen }),
      point() {},
      prompt: (text) => fill(this.#prompt, text),
    });
  }

  /** @param {Error} error */
  #showFault(error) {
    this.#fault.hidden = false;
    const lines = String(error.stack ?? error).split("\n");
    const own = lines.filter((line) => line.includes("/games/") && !String(error).includes(line));
    const places = own.map((line) => line.replace(/https?:\S*?\/games\/\w+\//, ""));
    fill(this.#fault, [`The UI failed. ${error}`, ...places].join("\n"));
    return null;
  }

  /**
   * @param {number} seat
   * @param {Picture} picture
   * @param {{bots: string[], changed: () => void}} players
   */
  #controls(seat, { game }, players) {
    /** @type {[string, string][]} */
    const bots = game.bots.map(({ name }) => [name, `Bot: ${name}`]);
    const who = picker([["", "You"], ...bots], players.bots[seat] ?? "");
    players.bots[seat] = who.read();
    who.select.ariaLabel = `Who plays seat ${seat}`;
    who.select.onchange = () => {
      players.bots[seat] = who.read();
      players.changed();
    };
    const what = picker(TABLE_EVENTS);
    what.select.ariaLabel = `What happens to seat ${seat}`;
    what.select.onchange = () => {
      this.send({ type: "happen", seat, what: what.read() });
      what.select.selectedIndex = 0;
    };
    return html("div", { class: "dev-controls" }, who.select, what.select);
  }
}
