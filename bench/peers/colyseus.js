// The benchmark's game on Colyseus, as the room that the first argument names.
import { Room, Server } from "@colyseus/core";
import { StateView, schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { announce, CELLS, HAND, isMove, VALUES } from "./common.js";

const draw = () => Math.floor(Math.random() * VALUES);
const deal = () => Array.from({ length: HAND }, draw);

const Hand = schema({ cards: t.array("uint8").view() }, "Hand");
const Grid = schema({ board: t.array("uint8"), hands: t.array(Hand), turn: t.uint32() }, "Grid");

class GridRoom extends Room {
  maxClients = 2;
  // `null` would start a 60 Hz timer in every room.
  patchRate = 2 ** 30;
  seated = 0;

  onJoin(client) {
    client.userData = this.seated++;
  }

  place(game, hand, client, [cell, card]) {
    if (client.userData !== game.turn % 2 || !isMove(cell, card)) {
      client.error(0, "That move is not allowed.");
      return false;
    }
    game.board[cell] = hand[card];
    hand[card] = draw();
    game.turn += 1;
    return true;
  }
}

/** State sync: each player is sent a patch of what it may see, at once. */
class Synced extends GridRoom {
  onCreate() {
    const state = new Grid({ turn: 0 });
    state.board.push(...Array(CELLS).fill(0));
    state.hands.push(new Hand(), new Hand());
    for (const hand of state.hands) hand.cards.push(...deal());
    this.state = state;
    this.onMessage("place", (client, move) => {
      if (this.place(state, state.hands[client.userData].cards, client, move)) this.moved();
    });
  }

  moved() {
    this.broadcastPatch();
  }

  onJoin(client) {
    super.onJoin(client);
    client.view = new StateView();
    client.view.add(this.state.hands[client.userData]);
  }
}

/** State sync as Colyseus has it by default: patches go out every 50 ms. */
class Timed extends Synced {
  moved() {
    // Not before the first move, so that a client can count each patch as one.
    if (this.state.turn === 1) this.patchRate = 50;
  }
}

/** No state sync: each player is sent its view as a plain message. */
class Messages extends GridRoom {
  onCreate() {
    const game = { board: Array(CELLS).fill(0), hands: [deal(), deal()], turn: 0 };
    this.onMessage("place", (mover, move) => {
      if (this.place(game, game.hands[mover.userData], mover, move)) {
        for (const client of this.clients) {
          const hand = game.hands[client.userData];
          client.send("view", { board: game.board, hand, turn: game.turn });
        }
      }
    });
  }
}

// It pings as seldom as Tavola does, in place of every 3 seconds.
const transport = new WebSocketTransport({ pingInterval: 15_000 });
const server = new Server({ transport, greet: false });
server.define("grid", { synced: Synced, timed: Timed, messages: Messages }[process.argv[2]]);
await server.listen(0, "127.0.0.1");
announce(transport.server);
