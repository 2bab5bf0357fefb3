// The two panes of our own boards. They fill the window below the frame, and never scroll it.

import { fill, html } from "./dom.js";
import { roomIn, watchRoom } from "./fit.js";
import { keepingFocus } from "./keys.js";
import { Timers } from "./timers.js";

/** @typedef {"wide" | "narrow" | "low"} Screen */

/** The width of a card, in pixels. */
const [SMALLEST_UNIT, LARGEST_UNIT] = [30, 104];
const SHRINK = 0.92;

/** @param {Element} pane Of one with `data-fit-width`, only the width counts. */
const overflows = (pane) =>
  pane.scrollWidth > pane.clientWidth + 1 ||
  (pane.scrollHeight > pane.clientHeight + 1 && !pane.hasAttribute("data-fit-width"));

export class Panes {
  /** What is on the table. It scrolls only if it does not fit at the smallest size. */
  far = html("div", { class: "tt-far" });
  /** The viewer's own things, which stay in sight with the tray. */
  mine = html("div", { class: "tt-mine" });
  timers = new Timers();
  tray = html("div", { class: "tt-tray cluster" }, this.timers.element);
  #near = html("div", { class: "tt-near" }, this.mine, this.tray);
  element = html("div", { class: "tt tv-felt" }, this.far, this.#near);
  #room = "";
  #unit = LARGEST_UNIT;

  /**
   * @param {HTMLElement} root
   * @param {() => void} resized
   */
  constructor(root, resized) {
    this.root = root;
    fill(root, this.element);
    this.stopWatching = watchRoom(() => JSON.stringify(roomIn(root)) !== this.#room && resized());
  }

  /** @param {(screen: Screen) => void} draw */
  redraw(draw) {
    const room = roomIn(this.root);
    const { width, height } = room;
    const screen = width < 560 ? "narrow" : height < 400 ? "low" : "wide";
    // Within one size of window pieces only ever shrink, or they would pulse from move to move.
    if (JSON.stringify(room) !== this.#room) {
      const fitting = Math.min(width / 5.2, height / (screen === "low" ? 3 : 5));
      this.#unit = Math.max(SMALLEST_UNIT, Math.min(LARGEST_UNIT, Math.floor(fitting)));
    }
    this.#room = JSON.stringify(room);
    keepingFocus(this.root, () => {
      this.element.dataset.screen = screen;
      this.element.style.height = `${height}px`;
      draw(screen);
      this.#fit();
    });
  }

  /** Lower `--unit` until no pane has to scroll. */
  #fit() {
    this.element.style.setProperty("--unit", `${this.#unit}px`);
    // A piece in mid-glide may stick out of its pane, so the measuring waits for it.
    const motions = [this.far, this.#near]
      .flatMap((pane) => pane.getAnimations({ subtree: true }))
      .filter((motion) => !(motion instanceof CSSTransition || motion instanceof CSSAnimation));
    if (motions.length) {
      Promise.allSettled(motions.map((motion) => motion.finished)).then(() => this.#fit());
      return;
    }
    const panes = [this.far, this.#near, ...this.element.querySelectorAll("[data-fit-width]")];
    if (this.#unit <= SMALLEST_UNIT || !panes.some(overflows)) return;
    this.#unit = Math.max(SMALLEST_UNIT, Math.floor(this.#unit * SHRINK));
    this.#fit();
  }

  destroy() {
    this.stopWatching();
    this.timers.stop();
  }
}
