// The board of a game that is made of parts.

import { html } from "../dom.js";
import { Controls } from "../generic/controls.js";
import { placesIn } from "../glide.js";
import { steerWithArrows } from "../keys.js";
import { t } from "../language.js";
import { Panes } from "../panes.js";
import { patch } from "../patch.js";
import { setText } from "../widgets.js";
import { drawSpread, titleOf } from "./areas.js";
import { BACK, Chooser, CONFIRM } from "./chooser.js";
import { allowDragging } from "./drag.js";
import { hasBoard, layOut } from "./layout.js";
import { LogWriter } from "./log.js";
import { Painter } from "./painter.js";
import { Motion, pauseAfter, runsOf, viewAfter } from "./playback.js";
import { spokenOptions, Tray } from "./tray.js";
import { Values } from "./values.js";

/** @import { Schema } from "../fields.js" */
/** @import { Scene } from "../protocol" */
/** @import { Extras, GameUi, Snapshot, Table } from "../types" */
/** @import { PartEvent } from "./playback.js" */
/** @import { View } from "./view.js" */

const MOST_RUNS = 6;

/**
 * @param {Scene} scene
 * @param {Record<string, Schema>} schemas Of the game's actions, by type.
 * @param {Extras} extras What the game draws or says itself.
 * @returns {GameUi}
 */
export function tabletopUi(scene, schemas, extras) {
  /** @type {WeakMap<Table, LogWriter>} */
  const logWriters = new WeakMap();
  return {
    mount(root, table) {
      const values = new Values(scene, table.name);
      logWriters.set(table, new LogWriter(values, table));
      return new Tabletop(root, { values, table, extras }, schemas);
    },
    describe(event, table) {
      const usual = logWriters.get(table)?.tell(event) ?? null;
      const own = extras.describe?.(event, table);
      return own === undefined ? usual : own;
    },
    rules: extras.rules ?? (() => scene.rules),
    summary: extras.summary,
  };
}

class Tabletop {
  #buttons = html("div", { class: "tt-buttons" });
  #layer = html("div", { class: "tt-layer", "aria-hidden": "true" });
  #options = html("p", { class: "visually-hidden", "aria-live": "polite" });
  /** @type {Snapshot | null} */
  #snapshot = null;
  /** @type {View | null} A position within the last move, while that is being shown. */
  #between = null;
  /** @type {Painter | null} */
  #painter = null;
  /** @type {Animation | null} */
  #pause = null;
  /** @type {Element | null} What the keyboard could have been led to at the last redraw. */
  #focusTarget = null;
  /** @type {Set<string>} */
  #recent = new Set();
  /** @type {string[]} */
  #news = [];

  /**
   * @param {HTMLElement} root
   * @param {{values: Values, table: Table, extras: Extras}} game
   * @param {Record<string, Schema>} schemas
   */
  constructor(root, game, schemas) {
    const { values, table } = game;
    this.game = game;
    this.scene = values.scene;
    this.logWriter = new LogWriter(values, table);
    this.chooser = new Chooser(this.scene, table, () => this.#between || this.#show([]));
    this.tray = new Tray(this.chooser, values, schemas);
    this.controls = new Controls(table, schemas);
    this.panes = new Panes(root, () => this.#draw());
    this.panes.tray.append(this.#buttons, this.controls.element);
    this.element = this.panes.element;
    this.element.append(this.#layer, this.#options);
    this.element.classList.add("tt-parts");
    this.element.classList.toggle("has-board", hasBoard(this.scene));
    steerWithArrows(this.element);
    allowDragging(this.element, this.#layer, this.chooser, table);
    this.element.addEventListener("click", (event) => this.#click(event));
    this.element.addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && !this.element.querySelector("dialog")) this.chooser.take(BACK);
    });
  }

  /** @param {Snapshot} snapshot */
  async update(snapshot) {
    const { scene } = this;
    const before = this.#snapshot;
    const follows = before !== null && snapshot.events.length > 0;
    this.#snapshot = snapshot;
    this.#pause?.finish();
    this.panes.timers.show(snapshot);
    if (snapshot.seq !== before?.seq) this.#hear(snapshot.events);
    const runs = follows ? runsOf(snapshot.events) : [[]];
    const last = runs.pop() ?? [];
    let view = /** @type {View} */ (before?.view);
    for (const run of runs.slice(0, MOST_RUNS)) {
      view = this.#between = run.reduce((now, event) => viewAfter(scene, now, event), view);
      await this.#show(run);
      if (this.#snapshot !== snapshot) return;
      // An animation and no timer, so that a tap or the next snapshot can end it.
      this.#pause = this.element.animate([], pauseAfter(scene, run));
      await this.#pause.finished;
      if (this.#snapshot !== snapshot) return;
    }
    this.#between = null;
    this.chooser.hear(snapshot);
    await this.#show(last);
  }

  destroy() {
    this.#snapshot = null;
    this.panes.destroy();
  }

  /** @param {PartEvent[]} events */
  #hear(events) {
    const lines = events.flatMap((event) => {
      const line = this.logWriter.tell(event);
      // While others decline, the move that they decline to answer is still the news.
      const told =
        event.type === "tavola:said" ||
        (event.type === "tavola:played" && event.move !== "decline");
      return line && told ? line : [];
    });
    if (lines.length || !events.length) this.#news = lines.slice(-2);
    const placed = events.filter(({ type }) => type === "tavola:placed");
    if (placed.length || !events.length) {
      this.#recent = new Set(placed.map(({ part, target }) => `${part}@${target}`));
    }
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const button = /** @type {Element} */ (event.target).closest("button");
    const { target, browse } = button?.dataset ?? {};
    if (target) this.chooser.take(target);
    else if (browse) this.#browse(browse);
    else this.#pause?.finish();
  }

  /** @param {string} name */
  #browse(name) {
    const part = this.#painter?.parts.find((each) => each.name === name);
    if (!part || !this.#painter) return;
    const title = titleOf(this.game.values, part);
    const dialog = html(
      "dialog",
      { class: "tt-spread", "aria-label": title },
      html("h2", {}, title),
      html("div", { class: "cluster" }, drawSpread(this.#painter, part)),
      html("button", { type: "button", class: "button" }, t("Close")),
    );
    dialog.addEventListener("click", () => dialog.close());
    dialog.addEventListener("close", () => dialog.remove());
    this.element.append(dialog);
    dialog.showModal();
  }

  /** @param {PartEvent[]} run What led from the position that is drawn to the next. */
  async #show(run) {
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const before = still || !this.#painter ? null : placesIn(this.element);
    this.#draw();
    if (!before || !this.#painter) return;
    const after = placesIn(this.element);
    await new Motion(this.element, this.#layer, this.#painter, before, after).play(run);
  }

  #draw() {
    const { chooser, element, panes, game } = this;
    const snapshot = this.#snapshot;
    if (!snapshot) return;
    const between = this.#between;
    const view = between ?? chooser.preview();
    const offers = between ? [] : chooser.offers();
    game.table.prompt(between ? null : this.tray.prompt(offers, view, snapshot.seat));
    const lit = new Set(offers.map(({ target }) => target));
    const picked = between ? new Set() : chooser.picked();
    const locked = !chooser.canGoBack && !offers.length;
    const marks = { lit, picked, locked, recent: this.#recent };
    const painter = new Painter(game, snapshot, view, marks);
    this.#painter = painter;

    const news = html("p", { class: "tt-news", "aria-hidden": "true" }, this.#news.join(" "));
    const isGeneric = (/** @type {string} */ type) =>
      !(type in this.scene.moves || type === "decline");
    const legal = snapshot.legal.filter(({ type }) => isGeneric(type));
    panes.redraw((screen) => {
      const { far, near } = layOut(painter, screen, news);
      patch(panes.far, far);
      patch(panes.mine, near);
      patch(this.#buttons, between ? [] : this.tray.draw(offers));
      this.controls.show(legal, { ...snapshot, open: snapshot.open.filter(isGeneric) });
    });
    this.#leadFocus();
    setText(this.#options, spokenOptions(element));
  }

  /** The keyboard goes to a move that waits to be confirmed, and back to the game on one's turn. */
  #leadFocus() {
    const confirm = this.#buttons.querySelector(`[data-target="${CONFIRM}"]`);
    const next = confirm ?? this.element.querySelector("[data-focus]");
    const focused = this.element.querySelector(":focus-visible");
    const due = confirm
      ? confirm !== this.#focusTarget
      : !this.#focusTarget && focused?.matches("[data-browse]");
    if (focused && due && next instanceof HTMLElement) next.focus({ preventScroll: true });
    this.#focusTarget = next;
  }
}
