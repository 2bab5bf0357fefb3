// Hover, held piece and arrow: this player's go out, and the others' are drawn over the board.

import { html, svg } from "../../sdk/dom.js";
import { patch } from "../../sdk/patch.js";
import { seatColor, token } from "../../sdk/pieces.js";
import { initial } from "./seats.js";

/** @import { MouseInfo } from "../../sdk/protocol" */
/** @import { Pointing } from "../../sdk/types" */

const SEND_EVERY_MS = 100;
/** Pieces move under the marks as the board animates or the window changes. */
const FOLLOW_EVERY_MS = 200;
const NOTHING = JSON.stringify(onTheWire({ arrow: null, held: null, hover: null }));

/**
 * @param {Pointing} pointing
 * @returns {MouseInfo}
 */
function onTheWire({ arrow, held, hover }) {
  return { arrow_origin: arrow ?? -1, held_card: held ?? -1, hover_card: hover ?? -1 };
}

/** @param {EventTarget | null} target */
function pieceAt(target) {
  const id =
    target instanceof Element && target.closest("[data-piece]")?.getAttribute("data-piece");
  return id && /^\d+$/.test(id) ? Number(id) : null;
}

/**
 * Whether a piece is drawn, and its middle is not scrolled out of a part of the board.
 * @param {Element} piece
 * @param {Element} board
 */
function inSight(piece, board) {
  const box = piece.getBoundingClientRect();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  for (let part = piece.parentElement; part && part !== board; part = part.parentElement) {
    if (!/auto|scroll/.test(getComputedStyle(part).overflow)) continue;
    const { left, right, top, bottom } = part.getBoundingClientRect();
    if (x < left || x > right || y < top || y > bottom) return false;
  }
  return box.width > 0;
}

/** Where this player points. */
export class Pointer {
  /** @type {Pointing} */
  #now = { arrow: null, held: null, hover: null };
  #sent = NOTHING;
  #timer = 0;

  /**
   * @param {HTMLElement} board
   * @param {(mouse: MouseInfo) => boolean} send False if it could not go out.
   */
  constructor(board, send) {
    this.send = send;
    for (const kind of ["pointerover", "focusin"]) {
      board.addEventListener(kind, (event) => this.point({ hover: pieceAt(event.target) }));
    }
    for (const kind of ["pointerleave", "focusout"]) {
      board.addEventListener(kind, () => this.point({ hover: null }));
    }
  }

  /** @param {Partial<Pointing>} change */
  point(change) {
    Object.assign(this.#now, change);
    this.#timer ||= setTimeout(() => this.#flush(), SEND_EVERY_MS);
  }

  /** The server forgets where a player pointed when the connection goes. */
  repeat() {
    this.#sent = NOTHING;
    this.point({});
  }

  #flush() {
    this.#timer = 0;
    const mouse = onTheWire(this.#now);
    const text = JSON.stringify(mouse);
    if (text !== this.#sent && this.send(mouse)) this.#sent = text;
  }
}

/** Where the others point. */
export class Marks {
  element = html("div", { class: "marks", "aria-hidden": "true" });
  /** @type {Map<number, MouseInfo>} */
  #bySeat = new Map();
  #follower = 0;

  /**
   * @param {HTMLElement} board
   * @param {(seat: number) => string} name
   */
  constructor(board, name) {
    this.board = board;
    this.name = name;
  }

  /**
   * @param {number} seat
   * @param {MouseInfo} mouse
   */
  set(seat, mouse) {
    if (Object.values(mouse).some((id) => id >= 0)) this.#bySeat.set(seat, mouse);
    else this.#bySeat.delete(seat);
    this.draw();
  }

  clear(seats = [...this.#bySeat.keys()]) {
    for (const seat of seats) this.#bySeat.delete(seat);
    this.draw();
  }

  draw() {
    clearTimeout(this.#follower);
    if (this.#bySeat.size) this.#follower = setTimeout(() => this.draw(), FOLLOW_EVERY_MS);
    const marks = [...this.#bySeat].flatMap(([seat, mouse]) => {
      const { hover_card, held_card, arrow_origin } = mouse;
      const [hover, held, origin] = [hover_card, held_card, arrow_origin].map(this.#find, this);
      return [
        hover && hover.id !== held?.id && this.#outline(seat, "hover", hover),
        held && this.#outline(seat, "held", held),
        origin && hover && origin.id !== hover.id && arrow(seat, origin, hover),
      ].flatMap((element) => element || []);
    });
    patch(this.element, marks);
  }

  /**
   * @typedef {{id: number, x: number, y: number, width: number, height: number}} Place
   * @param {number} id
   * @returns {Place | null}
   */
  #find(id) {
    if (id < 0) return null;
    const pieces = [...this.board.querySelectorAll(`[data-piece="${id}"]`)];
    const box = pieces.find((piece) => inSight(piece, this.board))?.getBoundingClientRect();
    if (!box) return null;
    const layer = this.element.getBoundingClientRect();
    return { id, x: box.x - layer.x, y: box.y - layer.y, width: box.width, height: box.height };
  }

  /**
   * @param {number} seat
   * @param {string} kind
   * @param {Place} place
   */
  #outline(seat, kind, { id, x, y, width, height }) {
    const box = { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
    return html("div", mark(seat, kind, id, box), token(seat, initial(this.name(seat))));
  }
}

/**
 * @param {number} seat
 * @param {string} kind
 * @param {number} target
 * @param {Record<string, string>} [box]
 */
function mark(seat, kind, target, box) {
  const style = { ...box, "--seat": seatColor(seat) };
  return { class: "pointing", "data-kind": kind, "data-seat": seat, "data-target": target, style };
}

/**
 * @param {number} seat
 * @param {Place} from
 * @param {Place} to
 */
function arrow(seat, from, to) {
  const [x, y] = [from.x + from.width / 2, from.y + from.height / 2];
  const [dx, dy] = [to.x + to.width / 2 - x, to.y + to.height / 2 - y];
  const length = Math.hypot(dx, dy);
  const neck = Math.max(0, length - 20);
  const d = `M0 -1.5 L${neck} -4.5 V-12 L${length} 0 L${neck} 12 V4.5 L0 1.5z`;
  const transform = `translate(${x} ${y}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`;
  return svg("svg", mark(seat, "arrow", to.id), svg("path", { d, transform }));
}
