// A finished table, step by step, through any seat's eyes.

import { getList } from "../../sdk/api.js";
import { MountedBoard, snapshotOf } from "../../sdk/board.js";
import { fill, html } from "../../sdk/dom.js";
import { picker } from "../../sdk/fields.js";
import { icon } from "../../sdk/icons.js";
import { language, t, tc } from "../../sdk/language.js";
import { urlOf } from "../../sdk/urls.js";
import { attempt, iconButton, link, setText, stepper } from "../../sdk/widgets.js";
import { resultText } from "../../sdk/words.js";
import { showMessagePage, toolLabel } from "../layout.js";
import { Frame } from "./frame.js";

/** @import { ReplayFrame } from "../../sdk/protocol" */

/** Autoplay keeps the game's own pace, within these bounds. */
const SHORTEST_STEP_S = 0.6;
const SHORTEST_REALTIME_STEP_S = 0.05;
const LONGEST_STEP_S = 1.5;

/** @param {string} id */
export async function openReplay(id) {
  const frame = await Frame.load(id);
  const { status, set_aside } = frame.info;
  if (status !== "finished" || set_aside) return location.replace(urlOf(`/t/${id}`));
  if (frame.info.seq === 0)
    return showMessagePage(t("Nothing to replay"), t("This game never started."));
  // The controls come with the frames, so that no early press is lost.
  const frames = await fetchFrames(frame, frame.info.your_seat);
  await new Replay(frame).load(frames, frame.info.your_seat);
}

/**
 * @param {Frame} frame
 * @param {number | null} seat
 */
const fetchFrames = ({ path }, seat) =>
  getList(`${path}/replay${seat === null ? "" : `?seat=${seat}`}`, "frames");

class Replay {
  /** @type {ReplayFrame[]} */
  #frames = [];
  /** @type {MountedBoard | null} */
  #mounted = null;
  /** @type {number | null} */
  #seat = null;
  #position = 0;
  /** @type {object | null} Stands for the autoplay that is running. */
  #run = null;
  #slider = html("input", { type: "range", min: 0, value: 0, "aria-label": t("Position") });
  #counter = html("span", { class: "replay-counter" });
  #toggle = iconButton("play", tc("replay", "Play"), () =>
    this.#run ? this.#setRun(null) : this.#autoplay(),
  );
  #speed = picker(
    [0.5, 1, 2, 4].map((times) => [times, `${times.toLocaleString(language)}×`]),
    1,
  );

  /** @param {Frame} frame */
  constructor(frame) {
    this.frame = frame;
    const { info, game } = frame;
    /** @type {[number | null, string][]} */
    const seats = info.seats.map((_, seat) => [seat, frame.name(seat)]);
    this.viewer = picker([[null, t("A spectator")], ...seats], info.your_seat);
    this.viewer.select.onchange = () => attempt(() => this.#viewAs(this.viewer.read()));
    this.#slider.oninput = () => this.#seek(this.#slider.valueAsNumber);
    this.#toggle.className = "button primary";
    frame.element.classList.add("replay");
    const buttons = stepper((by) => this.#seek(this.#position + by, by === 1), this.#toggle);
    const transport = { class: "transport cluster", role: "group", "aria-label": t("Replay") };
    frame.bar.prepend(html("div", transport, buttons, this.#slider, this.#counter));
    const settings = [
      html("label", { class: "stack" }, t("Seen by"), this.viewer.select),
      html("label", { class: "stack" }, t("Speed"), this.#speed.select),
    ];
    frame.talk.prepend(html("div", { class: "replay-settings" }, settings), frame.prompt);
    frame.seats.describe({ ...info, seats: info.seats.map((w) => w && { ...w, rematch: false }) });
    const file = { download: `${game.name}-${info.id}.json` };
    frame.show(
      t("Replay of {game}", { game: game.title }),
      link(toolLabel("download", t("Record")), `${frame.path}/record`, "quiet", file),
      link(toolLabel("close", t("Close")), `/t/${info.id}`, "quiet"),
    );
  }

  /** @param {number | null} seat */
  async #viewAs(seat) {
    const frames = await fetchFrames(this.frame, seat);
    if (seat === this.viewer.read()) await this.load(frames, seat);
  }

  /**
   * @param {ReplayFrame[]} frames
   * @param {number | null} seat Through whose eyes they are.
   */
  async load(frames, seat) {
    const { board, ui, info, name } = this.frame;
    this.#frames = frames;
    this.#seat = seat;
    this.#slider.max = String(frames.length - 1);
    this.#mounted?.destroy();
    this.#mounted = new MountedBoard(board, ui, {
      players: info.seats.length,
      options: info.options,
      name,
      act: async () => false,
      choose: async () => ({}),
      point() {},
      prompt() {},
    });
    await this.#show(this.#position, false);
  }

  /** @param {number} position */
  #seek(position, stepped = false) {
    this.#setRun(null);
    const last = this.#frames.length - 1;
    if (!stepped || position <= last) this.#show(Math.max(0, Math.min(position, last)), stepped);
  }

  /** @param {object | null} run */
  #setRun(run) {
    this.#run = run;
    this.#toggle.ariaLabel = this.#toggle.title = run
      ? tc("replay", "Pause")
      : tc("replay", "Play");
    fill(this.#toggle, icon(run ? "pause" : "play"));
  }

  async #autoplay() {
    const run = {};
    this.#setRun(run);
    const shortest = this.frame.game.realtime ? SHORTEST_REALTIME_STEP_S : SHORTEST_STEP_S;
    while (this.#run === run) {
      const again = !this.#frames[this.#position + 1];
      const drawing = this.#show(again ? 0 : this.#position + 1, !again);
      const [now, next] = this.#frames.slice(this.#position, this.#position + 2);
      if (!next) return this.#setRun(null);
      const seconds = Math.max(shortest, Math.min(next.at - now.at, LONGEST_STEP_S));
      const speed = this.#speed.read();
      const pause = new Promise((resolve) => setTimeout(resolve, (seconds * 1000) / speed));
      await Promise.all([pause, speed <= 1 && drawing]);
    }
  }

  /**
   * @param {number} position
   * @param {boolean} stepped Whether it follows the position on show, and so is animated.
   */
  async #show(position, stepped) {
    const [frame, mounted, shown] = [this.frame, this.#mounted, this.#frames[position]];
    if (!mounted) return;
    const { result, view, seq } = shown;
    const seat = this.#seat;
    this.#position = position;
    this.#slider.valueAsNumber = position;
    setText(this.#counter, `${position} / ${this.#frames.length - 1}`);
    setText(frame.prompt, resultText(result, frame.name));
    frame.seats.showPosition(shown, (each) => mounted.summary(view, each));
    if (!stepped) frame.log.show([]);
    const told = this.#frames.slice(stepped ? position : 0, position + 1).flatMap((f) => f.events);
    frame.log.add(told.map((event) => mounted.describe(event)));
    await mounted.jump(snapshotOf({ ...shown, seat, events: stepped ? shown.events : [] }));
    if (position === this.#position)
      frame.mark({ seq, seat, status: result ? "finished" : "playing" });
  }
}
