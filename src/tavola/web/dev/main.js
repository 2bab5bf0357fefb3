// The workbench: every seat side by side, the log to step through, and the state behind it all.

import { ApiError } from "../sdk/client/errors.js";
import { fill, html } from "../sdk/dom.js";
import { labelled, picker, schemaFields } from "../sdk/fields.js";
import { button, formSheet, place, setText, stepper, tag, toast } from "../sdk/widgets.js";
import { inspect } from "./inspector.js";
import { Panel } from "./panel.js";

/** @import { Send } from "./panel.js" */
/** @import { Done, News, Picture } from "./session" */

const RECONNECT_MS = 1000;
const BOT_PAUSE_MS = 400;
const STOPPED = "`tavola dev` has stopped. This page carries on when you start it again.";

/** @type {WebSocket} */
let socket;
/** @type {((done: Partial<Done>) => void)[]} */
const unanswered = [];
/** @type {Picture | null} */
let picture = null;
/** @type {Panel[]} */
let panels = [];
/** The panels are built again when this changes. */
let mounted = "";
let botTimer = 0;
let botTurns = 0;

const players = { bots: /** @type {string[]} */ ([]), changed: wakeBots };
const counter = html("span", { class: "dev-counter" });
const timerButton = button("", () => ask({ type: "fire_timer" }), "small");
const botButton = button("Random move", randomMove, "small");
const endButton = button("Play to the end", () => ask({ type: "play_out" }), "small");

/** @type {Send} */
function send(command) {
  if (socket.readyState !== WebSocket.OPEN) return Promise.resolve({ refusal: STOPPED });
  socket.send(JSON.stringify(command));
  return new Promise((answered) => unanswered.push(answered));
}

/** Like `send`, but a refusal is shown. @type {Send} */
async function ask(command) {
  const done = await send(command);
  if (done.refusal) toast(done.refusal);
  return done;
}

/** @param {number} cursor */
function seek(cursor) {
  if (!picture) return;
  // Set at once, so that a key held down does not ask for the same step twice.
  picture.cursor = Math.max(0, Math.min(cursor, picture.playable));
  ask({ type: "seek", cursor: picture.cursor });
}

/** @param {number} by */
const step = (by) => seek((picture?.cursor ?? 0) + by);

/** @param {(seat: number) => unknown} fits */
function nextToMove(fits) {
  const seats = picture?.position.awaited.filter(fits) ?? [];
  return seats[botTurns++ % seats.length];
}

function randomMove() {
  const movers = picture?.position.viewers.filter((v) => v.legal.length + v.open.length) ?? [];
  const seat = nextToMove((each) => movers.some((viewer) => viewer.seat === each));
  if (seat === undefined) return toast("Nobody has a move.");
  return ask({ type: "bot_move", seat, bot: "random" });
}

/** Bots move only at the end of the log, so that stepping back loses nothing. */
function wakeBots() {
  clearTimeout(botTimer);
  botTimer = setTimeout(() => {
    const atEnd = picture?.cursor === picture?.log.length && place("problem").hidden;
    const seat = atEnd ? nextToMove((each) => players.bots[each]) : undefined;
    if (seat !== undefined) send({ type: "bot_move", seat, bot: players.bots[seat] });
  }, BOT_PAUSE_MS);
}

function newTable() {
  if (!picture) return;
  const { game } = picture;
  const size = picker(
    picture.sizes.map((count) => [count, String(count)]),
    picture.players,
  );
  const seed = html("input", { type: "number", required: true, value: picture.seed + 1 });
  const options = schemaFields(game.options, { fold: true });
  const start = async () => {
    const table = { players: size.read(), options: options.read(), seed: seed.valueAsNumber };
    const { refusal } = await send({ type: "restart", ...table });
    if (refusal) throw new ApiError("bad_request", refusal);
  };
  const fields = [labelled("Players", size.select), labelled("Seed", seed), options.element];
  formSheet("New table", "Start", start, fields);
}

/** @param {string | null} problem */
function showProblem(problem) {
  place("problem").hidden = !problem;
  setText(place("problem"), problem ?? "");
}

/** @param {News} news */
function show(news) {
  showProblem(news.problem);
  place("seats").inert = !news.picture?.position.viewers.length;
  if (!news.picture) return;
  const now = news.picture;
  picture = now;
  const table = JSON.stringify([news.version, now.players, now.options, now.seed]);
  if (table !== mounted) {
    mounted = table;
    const seats = [...Array(now.players).keys(), null];
    panels = seats.map((seat) => new Panel(seat, now, ask, players));
    fill(place("seats"), ...panels.map((panel) => panel.element));
  }
  for (const panel of panels) panel.show(now);
  inspect(now, seek);
  showCommands(now);
  wakeBots();
}

/** @param {Picture} now */
function showCommands({ game, seed, cursor, log, position }) {
  document.title = `${game.title} · Tavola workbench`;
  fill(place("title"), game.title, " ", tag(`seed ${seed}`));
  fill(counter, `${cursor} / ${log.length}`);
  const [timer] = Object.entries(position.timers).sort((one, other) => one[1] - other[1]);
  timerButton.hidden = !timer;
  if (timer) fill(timerButton, `Fire timer: ${timer[0]}`);
  botButton.disabled = endButton.disabled = position.result !== null;
}

function connect() {
  socket = new WebSocket(`ws://${location.host}/dev/socket`);
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.type === "done") unanswered.shift()?.(message);
    else show(message);
  };
  socket.onclose = () => {
    mounted = "";
    for (const answered of unanswered.splice(0)) answered({ refusal: STOPPED });
    showProblem(STOPPED);
    setTimeout(connect, RECONNECT_MS);
  };
}

fill(place("transport"), stepper(step, counter));
timerButton.hidden = true;
fill(place("commands"), timerButton, botButton, endButton, button("New table", newTable, "small"));
connect();
