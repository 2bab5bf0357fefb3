// Runs in each seat's frame. A game's UI then has a document and a keyboard to itself, as in play.

import { loadUi, MountedBoard } from "../sdk/board.js";
import { html } from "../sdk/dom.js";

/** @import { GameEvent, Snapshot, Table } from "../sdk/types" */
/** @typedef {Window & {mountBoard: typeof mountBoard}} SeatWindow */

/**
 * `import()` does not say where a syntax error is, but the same module as a script does.
 * @param {unknown} error
 * @param {string | null | undefined} address
 * @returns {Promise<never>}
 */
function locate(error, address) {
  if (!(error instanceof SyntaxError && address)) throw error;
  return new Promise((_, fail) => {
    /** @param {ErrorEvent} event */
    const note = (event) => {
      const { filename, lineno, colno } = event;
      event.preventDefault(); // the seat's panel shows it
      if (filename) error.stack = `${error}\n    at ${filename}:${lineno}:${colno}`;
    };
    addEventListener("error", note, { once: true });
    const done = () => fail(error);
    document.head.append(
      html("script", { type: "module", src: address, onload: done, onerror: done }),
    );
  });
}

/**
 * Gives a function that draws a snapshot, and puts its events and its seat into words.
 * @param {Parameters<typeof loadUi>[0]} game
 * @param {Table} table
 */
async function mountBoard(game, table) {
  const root = /** @type {HTMLElement} */ (document.getElementById("board"));
  const ui = await loadUi(game).catch((error) => locate(error, game.ui));
  if (!ui.mount) throw new Error("index.js needs `export function mount(root, table)`.");
  const board = new MountedBoard(root, ui, table);
  return (/** @type {Snapshot} */ snapshot, /** @type {GameEvent[]} */ heard) => {
    if (snapshot.events.length) board.show(snapshot);
    else board.jump(snapshot);
    return {
      lines: heard.flatMap((event) => board.describe(event) ?? []),
      summary: snapshot.seat === null ? "" : board.summary(snapshot.view, snapshot.seat),
    };
  };
}

Object.assign(window, { mountBoard });

// The frame keeps its size, since a UI may size itself by it. Its parent hides what is unused.
new ResizeObserver(() => {
  window.frameElement?.parentElement?.style.setProperty(
    "--used",
    `${document.body.offsetHeight}px`,
  );
}).observe(document.body);
