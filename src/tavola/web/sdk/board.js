// Loading a game's UI and feeding it snapshots. It needs no socket: the replay uses it too.

import { html } from "./dom.js";
import { roomIn, watchRoom } from "./fit.js";
import { keepingFocus } from "./keys.js";
import { language, loadGameTexts, t } from "./language.js";
import { guardTaps } from "./taps.js";
import { urlOf } from "./urls.js";
import { noticeText, titled } from "./words.js";

/** @import { GameInfo, TableInfo } from "./protocol" */
/** @import { Board, GameEvent, GameUi, Snapshot, Table } from "./types" */

/** With more snapshots than this waiting, animations no longer hold the next one back. */
const LONGEST_BACKLOG = 4;
const LONGEST_ANIMATION_MS = 6000;
const REMEMBER_EVERY_MS = 100;
const NUMBERS = /(?: \d+)*$/;

/**
 * @param {string} href
 * @param {boolean} [ours] It then goes before the game's own, which may override it.
 * @returns {Promise<unknown>}
 */
export function loadStyle(href, ours = false) {
  return new Promise((onload, reject) => {
    const onerror = () => reject(new Error(`${href} could not be loaded.`));
    const link = html("link", { rel: "stylesheet", href, onload, onerror, "data-game": !ours });
    document.head.insertBefore(link, document.querySelector("link[data-game]"));
  });
}

/**
 * A table's game, in the version that the table is played by. A game that the server no longer
 * has is given by its name alone, so that its tables can still be opened and called off.
 * @param {Pick<TableInfo, "game" | "version" | "seats">} table
 * @param {GameInfo[]} games
 * @returns {GameInfo}
 */
export function gameOf({ game: name, version, seats: { length: size } }, games) {
  const today = games.find((game) => game.name === name);
  const exact = today && [today, ...today.older].find((game) => game.version === version);
  if (exact) return { ...exact, cover: today.cover };
  return {
    ...{ name, version, title: today?.title ?? titled(name), cover: today?.cover ?? null },
    ...{ min_players: size, max_players: size, usual_players: size, realtime: false },
    ...{ about: "", options: {}, actions: {}, bots: [], older: [], legacy: false, tournaments: {} },
    ...{ ui: null, style: null, scene: null, safe_to_sample: false, usual_options: {} },
  };
}

/**
 * The server names its bots by their English titles, with a number if several are alike.
 * @param {TableInfo} table
 * @param {GameInfo} game
 * @returns {TableInfo}
 */
export function withBotsTitles(table, game) {
  if (language === "en") return table;
  const seats = table.seats.map((who) => {
    const bot = game.bots.find(({ name }) => name === who?.server_bot);
    if (!who || !bot) return who;
    // A title may end in a number of its own, as "Level 3" does.
    return { ...who, name: bot.title.replace(NUMBERS, "") + who.name.match(NUMBERS) };
  });
  return { ...table, seats };
}

/**
 * The game's own board, or else one of ours, once its stylesheets have loaded.
 * @param {Pick<GameInfo, "name" | "ui" | "style" | "actions" | "scene">} game
 * @returns {Promise<GameUi>}
 */
export async function loadUi({ name, ui, style, actions, scene }) {
  await loadGameTexts(name);
  const [own] = await Promise.all([ui && import(ui), style && loadStyle(style)]);
  if (own?.mount || (own && !scene)) return own;
  const [ours] = await Promise.all([
    scene
      ? import("./tabletop/index.js").then((module) => module.tabletopUi(scene, actions, own ?? {}))
      : import("./generic/index.js").then((module) => module.genericUi(actions)),
    loadStyle(urlOf(`/web/sdk/css/${scene ? "tabletop" : "generic"}.css`), true),
  ]);
  return ours;
}

/**
 * A snapshot from a `state` message or a replay's frame. The table's own notices are left out.
 * @param {Pick<Snapshot, "seq" | "view"> & Partial<Snapshot>} state
 * @returns {Snapshot}
 */
export function snapshotOf(state) {
  return {
    seq: state.seq,
    seat: state.seat ?? null,
    view: state.view,
    legal: state.legal ?? [],
    open: state.open ?? [],
    choices: state.choices ?? {},
    events: (state.events ?? []).filter((event) => event.type !== "tavola:notice"),
    awaited: state.awaited ?? [],
    timers: state.timers ?? {},
    clocks_stand: state.clocks_stand ?? false,
    result: state.result ?? null,
  };
}

/**
 * A fault in a game's UI is reported, and the frame around it carries on.
 * @template T
 * @param {() => T} call
 */
function guarded(call) {
  try {
    return call();
  } catch (error) {
    reportError(error);
    return null;
  }
}

/**
 * @param {HTMLElement} root
 * @returns {Board}
 */
function brokenBoard(root) {
  const message = t("This game’s board failed to start. The browser’s console says why.");
  root.replaceChildren(html("p", { role: "alert" }, message));
  return { update() {} };
}

/** A mounted board. It draws snapshots in order, each after the last one's animation. */
export class MountedBoard {
  /** @type {{snapshot: Snapshot, since: number, begin: () => void, done: () => void}[]} */
  #queue = [];
  #drawing = false;
  #stopWaiting = () => {};
  #mounted = new AbortController();
  #rememberControls;
  #stopFitting;

  /**
   * @param {HTMLElement} root
   * @param {GameUi} ui
   * @param {Table} table
   */
  constructor(root, ui, table) {
    this.root = root;
    this.ui = ui;
    this.table = table;
    this.#rememberControls = guardTaps(root, this.#mounted.signal);
    const fit = () => root.style.setProperty("--room", `${roomIn(root).height}px`);
    this.#stopFitting = watchRoom(fit);
    fit();
    this.board = guarded(() => ui.mount(root, table)) ?? brokenBoard(root);
  }

  /**
   * @param {Snapshot} snapshot
   * @param {() => void} [begin] Called when this snapshot's turn comes.
   * @returns {Promise<void>} Settled once it is drawn.
   */
  show(snapshot, begin = () => {}) {
    return new Promise((done) => {
      this.#queue.push({ snapshot, since: performance.now(), begin, done });
      if (!this.#drawing) this.#drain();
      else if (this.#behind()) this.#stopWaiting();
    });
  }

  /**
   * Like `show`, but at once: what still waits is dropped.
   * @param {Snapshot} snapshot
   */
  jump(snapshot) {
    this.#drop();
    return this.show(snapshot);
  }

  /**
   * The log's sentence for an event of the game or of the table, if it has one.
   * @param {GameEvent} event
   */
  describe(event) {
    if (event.type === "tavola:notice") return noticeText(event, this.table.name);
    return guarded(() => this.ui.describe?.(event, this.table)) ?? null;
  }

  /**
   * @param {unknown} view
   * @param {number} seat
   */
  summary(view, seat) {
    return guarded(() => this.ui.summary?.(view, seat)) ?? "";
  }

  destroy() {
    this.#drop();
    this.#mounted.abort();
    this.#stopFitting();
    guarded(() => this.board.destroy?.());
    this.root.replaceChildren();
  }

  #drop() {
    for (const { done } of this.#queue.splice(0)) done();
    this.#stopWaiting();
  }

  #behind() {
    return this.#queue.length > LONGEST_BACKLOG || document.hidden;
  }

  async #drain() {
    this.#drawing = true;
    for (let next = this.#queue.shift(); next; next = this.#queue.shift()) {
      const waited = next.snapshot.clocks_stand ? 0 : (performance.now() - next.since) / 1000;
      const snapshot = { ...next.snapshot, timers: timersAfter(next.snapshot.timers, waited) };
      this.#rememberControls();
      guarded(next.begin);
      const animation = guarded(() => keepingFocus(this.root, () => this.board.update(snapshot)));
      if (animation && !this.#behind()) await this.#waitFor(animation);
      next.done();
    }
    this.#drawing = false;
  }

  /** @param {Promise<void>} animation */
  async #waitFor(animation) {
    let timer = 0;
    const timeout = new Promise((resolve) => {
      this.#stopWaiting = () => resolve(null);
      timer = setTimeout(resolve, LONGEST_ANIMATION_MS);
    });
    // The board may redraw at any moment of its animation.
    const watch = setInterval(this.#rememberControls, REMEMBER_EVERY_MS);
    await Promise.race([animation, timeout]).catch(reportError);
    clearInterval(watch);
    clearTimeout(timer);
  }
}

/**
 * The rules' timers, so many seconds later.
 * @param {Record<string, number>} timers
 * @param {number} seconds
 */
export function timersAfter(timers, seconds) {
  const later = Object.entries(timers).map(([name, left]) => [name, Math.max(0, left - seconds)]);
  return Object.fromEntries(later);
}
