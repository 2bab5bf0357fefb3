// The board of a game that has no UI: its view laid out, and its actions as controls.

import { fill, html } from "../dom.js";
import { keepingFocus } from "../pieces.js";
import { countdown, titled } from "../words.js";
import { Controls } from "./controls.js";
import { Targets } from "./targets.js";
import { eventText } from "./text.js";
import { layOut } from "./view.js";

/** @import { Schema } from "../fields.js" */
/** @import { Board, GameUi, Table } from "../types" */

const TICK_MS = 250;

/**
 * @param {Record<string, Schema>} schemas Of the game's actions, by type.
 * @returns {GameUi}
 */
export function genericUi(schemas) {
  return {
    mount: (root, table) => mount(root, table, schemas),
    describe: (event, table) => eventText(event, table),
  };
}

/**
 * @param {HTMLElement} root
 * @param {Table} table
 * @param {Record<string, Schema>} schemas
 * @returns {Board}
 */
function mount(root, table, schemas) {
  const timers = html("div", { class: "generic-timers" });
  const cloth = html("div", { class: "generic-view" });
  const controls = new Controls(table, schemas);
  const felt = html("div", { class: "generic-felt" }, timers, cloth);
  fill(root, html("div", { class: "generic" }, felt, controls.element));
  let ticker = 0;
  return {
    update(snapshot) {
      const { view, legal, timers: left, clocks_stand } = snapshot;
      const targets = new Targets(legal, table);
      keepingFocus(root, () => {
        fill(cloth, layOut(view, table, targets));
        controls.show(targets.unplaced(), snapshot);
      });
      clearInterval(ticker);
      ticker = runTimers(timers, left, !clocks_stand);
    },
    destroy: () => clearInterval(ticker),
  };
}

/**
 * @param {HTMLElement} element
 * @param {Record<string, number>} left Seconds, by name.
 * @param {boolean} running
 * @returns {number} The interval that keeps them running.
 */
function runTimers(element, left, running) {
  const since = performance.now();
  const draw = () => {
    const passed = (performance.now() - since) / 1000;
    const faces = Object.entries(left).map(([name, seconds]) =>
      html("p", { role: "timer" }, titled(name), " ", html("b", {}, countdown(seconds - passed))),
    );
    fill(element, faces);
  };
  draw();
  return running && element.firstChild ? setInterval(draw, TICK_MS) : 0;
}
