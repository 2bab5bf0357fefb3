// The rules' timers, counting down.

import { fill, html } from "./dom.js";
import { t } from "./language.js";
import { countdown, named } from "./words.js";

/** @import { Snapshot } from "./types" */

const TICK_MS = 250;

export class Timers {
  element = html("div", { class: "tt-timers cluster" });
  #ticker = 0;

  /** @param {Pick<Snapshot, "timers" | "clocks_stand">} snapshot */
  show({ timers, clocks_stand }) {
    this.stop();
    const since = performance.now();
    const draw = () => {
      const passed = (performance.now() - since) / 1000;
      const faces = Object.entries(timers).map(([name, seconds]) => {
        const left = html("b", {}, countdown(seconds - passed));
        const title = name === "window" ? t("Time left") : named(name);
        return html("p", { role: "timer" }, title, " ", left);
      });
      fill(this.element, faces);
    };
    draw();
    if (!clocks_stand && this.element.firstChild) this.#ticker = setInterval(draw, TICK_MS);
  }

  stop() {
    clearInterval(this.#ticker);
  }
}
