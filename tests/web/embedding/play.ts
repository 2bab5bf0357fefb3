// A program of someone else's, which has only the packed client and `tavola types`.

import { ApiError, Tavola } from "tavola-client";
import type { Game } from "./pile.js";

declare const process: { argv: string[] };

async function player(name: string) {
  const tavola = new Tavola(process.argv[2]);
  await tavola.signInAsGuest(name);
  return tavola;
}

const codeOf = (error: unknown) => (error instanceof ApiError ? error.code : error);
const [ada, bob] = [await player("Ada"), await player("Bob")];
const { id } = await ada.createTable({ game: "pile", players: 2, options: { stones: 3 } });
const listed = (await bob.tables({ status: "waiting" })).tables.map((table) => table.id === id);
await ada.sit(id);
const first = await ada.connect<Game>(id);
await bob.sit(id);
const second = await bob.connect<Game>(id);
await first.until((state) => state.legal.length);

const emote = new Promise((resolve) => second.on("emote", (e) => e.emote === 2 && resolve(e)));
first.emote(2);
first.say("Good luck");
const { chat } = await second.until((state) => state.chat.length);
const refused = await first.act({ type: "take", stones: 3 }).catch(codeOf);

const take = { type: "take", stones: 1 } as const;
await Promise.all([first.act(take), first.act(take)]);
await second.until((state) => state.legal.length);
await second.act({ type: "take", stones: 2 });
const { result, events } = await first.until((state) => state.result);
const taken = events.flatMap((event) => (event.type === "took" ? [event.stones] : []));

// As React does: nothing happens before the first subscriber, and the last may come back.
const watched = bob.table<Game>(id);
const idle = watched.getSnapshot();
watched.subscribe(() => {})();
const seen = await watched.until((state) => state.result);
const store = [idle.connection, seen.seat, watched.getSnapshot() === watched.getSnapshot()];

const missing = await ada.connect("none").catch(codeOf);
bob.player = { id: "", name: "", token: "forgotten" };
const signedOut = await second.until(() => false).catch(codeOf);

const said = chat.map((line) => `${line.name}: ${line.text}`);
const winners = result?.winners;
console.log(
  JSON.stringify({ listed, emote: await emote, said, refused, taken, winners, store, missing, signedOut }),
);
first.close();
