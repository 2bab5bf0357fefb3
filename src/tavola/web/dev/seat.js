// Runs in each seat's frame. A game's UI then has a document and a keyboard to itself, as in play.

import { loadUi, Stage } from "../board.js";

/** @import { SeatWindow } from "./dev" */

const own = /** @type {SeatWindow} */ (/** @type {unknown} */ (window));

own.mountBoard = async (game, table) => {
  const root = /** @type {HTMLElement} */ (document.getElementById("board"));
  const stage = new Stage(root, await loadUi(game), table);
  return (snapshot, heard) => {
    if (snapshot.events.length) stage.show(snapshot);
    else stage.jump(snapshot);
    return {
      lines: heard.flatMap((event) => stage.describe(event) ?? []),
      summary: snapshot.seat === null ? "" : stage.summary(snapshot.view, snapshot.seat),
    };
  };
};

// The frame keeps its size, since a UI may size itself by it. Its parent hides what is unused.
new ResizeObserver(() => {
  window.frameElement?.parentElement?.style.setProperty(
    "--used",
    `${document.body.offsetHeight}px`,
  );
}).observe(document.body);
