// Whom a viewer has muted. The server keeps a seat's list for good, but a spectator's only as
// long as the connection lasts, so the tab keeps that one.

export class Mutes {
  /** @type {number[]} As the server last told it. */
  #ofSeat = [];
  watching = false;
  /** @type {number[]} */
  #ofSpectator;
  #key;

  /** @param {string} table */
  constructor(table) {
    this.#key = `tavola.muted.${table}`;
    this.#ofSpectator = JSON.parse(sessionStorage.getItem(this.#key) ?? "[]");
  }

  get seats() {
    return this.watching ? this.#ofSpectator : this.#ofSeat;
  }

  /**
   * Note what the server has been asked for.
   * @param {number} seat
   * @param {boolean} muted
   */
  asked(seat, muted) {
    if (!this.watching) return;
    const others = this.#ofSpectator.filter((other) => other !== seat);
    this.#ofSpectator = muted ? [...others, seat] : others;
    sessionStorage.setItem(this.#key, JSON.stringify(this.#ofSpectator));
  }

  /** @param {number[]} seats The server's list for this connection. */
  told(seats) {
    this.#ofSeat = this.watching ? [] : seats;
  }
}
