// The benchmark's game on boardgame.io, with its default in-memory storage.
import { createRequire } from "node:module";
import { announce, CELLS, HAND, isMove, VALUES } from "./common.js";

const require = createRequire(import.meta.url);
const { INVALID_MOVE } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");

const draw = (random) => random.Die(VALUES) - 1;
const deal = (random) => Array.from({ length: HAND }, () => draw(random));

const grid = {
  name: "grid",
  disableUndo: true,
  setup: ({ random }) => ({
    board: Array(CELLS).fill(0),
    hands: [deal(random), deal(random)],
    turn: 0,
  }),
  playerView: ({ G, playerID }) => ({ board: G.board, hand: G.hands[playerID], turn: G.turn }),
  turn: { maxMoves: 1 },
  moves: {
    place: {
      client: false,
      move: ({ G, playerID, random }, cell, card) => {
        if (!isMove(cell, card)) return INVALID_MOVE;
        G.board[cell] = G.hands[playerID][card];
        G.hands[playerID][card] = draw(random);
        G.turn += 1;
      },
    },
  },
};

// `port` goes to Node's `listen` as it is, which is the only way to name an address.
const { appServer } = await Server({ games: [grid], origins: false }).run({
  port: { host: "127.0.0.1", port: 0 },
});
announce(appServer);
