import { fill, html } from "/web/dom.js";
import { keepingFocus } from "/web/pieces.js";
import { t } from "/web/words.js";
import { crowded, LEADERS_KEPT } from "./box.js";
import { hand, setupStep, step } from "./dock.js";
import { estate } from "./estate.js";
import { lorenzoPanel, market } from "./market.js";
import { prepare } from "./motion.js";
import { piece } from "./pieces.js";
import { scores } from "./scores.js";
import { purse, shop } from "./shop.js";
import { track } from "./track.js";

export { describe, rules, summary } from "./words.js";

/** @import { Draft, Scene } from "./scene.js" */
/** @import { Action, Snapshot, Table } from "./types.d.ts" */

/** @param {HTMLElement} root @param {Table} table */
export const mount = (root, table) => new Game(root, table);

class Game {
  #boards = html("div", {
    class: "mr-boards",
    tabindex: 0,
    role: "group",
    "aria-label": t("Boards"),
  });
  #dock = html("div", { class: "mr-dock" });
  #element = html("div", { class: "mr tv-bare" }, this.#boards, this.#dock);
  #root;
  #table;
  /** @type {Snapshot | undefined} */
  #snapshot;
  /** @type {Draft | null} */
  #draft = null;
  #placingAll = false;
  #answer = Promise.resolve(true);

  /** @param {HTMLElement} root @param {Table} table */
  constructor(root, table) {
    this.#root = root;
    this.#table = table;
    this.#element.addEventListener("keydown", (event) => {
      if (event.key === "Escape" && this.#draft) this.#begin(null);
    });
    fill(root, this.#element);
  }

  /** @param {Snapshot} snapshot */
  async update(snapshot) {
    const lasting = this.#draft?.kind === "keep" || this.#draft?.kind === "browse";
    const moved = snapshot.seq !== this.#snapshot?.seq || !snapshot.legal.length;
    if (moved && !lasting) this.#draft = null;
    const fresh = moved || !this.#snapshot?.legal.length;
    this.#snapshot = snapshot;
    const play = prepare(this.#element, snapshot.events);
    this.#draw();
    if (snapshot.result) this.#boards.scrollTop = 0;
    if (fresh) this.#goOn(snapshot);
    await play();
  }

  /** Make the move that needs no choice, if there is one. @param {Snapshot} snapshot */
  async #goOn({ view, legal: [first], seq }) {
    if (!["marbles", "white"].includes(view.phase) || crowded(view)) this.#placingAll = false;
    const placing = this.#placingAll && first?.type === "place_marble";
    if (!placing && !(first?.type === "choose_resources" && !first.resources.length)) return;
    // The frame takes an equal action for a double click until the last one is answered.
    await this.#answer;
    if (seq === this.#snapshot?.seq) this.#act(first);
  }

  /** @param {Action} action */
  async #act(action) {
    this.#answer = this.#table.act(action);
    if (!(await this.#answer)) this.#placingAll = false;
  }

  /** @param {Draft | null} draft */
  #begin(draft) {
    this.#draft = draft;
    keepingFocus(this.#root, () => this.#draw());
    if (draft && draft.kind !== "keep") this.#dock.querySelector("button")?.focus();
  }

  /** @param {Snapshot} snapshot @returns {Scene} */
  #scene({ view, seat, result, legal }) {
    return {
      view,
      seat,
      result,
      draft: this.#draft,
      name: (other) => this.#table.name(other),
      legal: (type) => /** @type {any[]} */ (legal.filter((action) => action.type === type)),
      begin: (draft) => this.#begin(draft),
      act: (action) => this.#act(action),
      placeAll: () => {
        this.#placingAll = true;
        this.#act({ type: "place_marble", index: 0 });
      },
    };
  }

  #draw() {
    if (!this.#snapshot) return;
    const scene = this.#scene(this.#snapshot);
    const { view, seat, result } = scene;
    const choosing = seat !== null && view.hand.length > LEADERS_KEPT && !result;
    const setup = choosing ? setupStep(scene, seat) : null;
    const { prompt, choices } = step(scene);
    const place = seat === null ? 0 : view.order.indexOf(seat);
    const [first, ...others] = [...view.order.slice(place), ...view.order.slice(0, place)];
    fill(
      this.#boards,
      result && scores(scene),
      view.ending && !result && html("p", { class: "mr-last" }, endingText(scene)),
      setup?.dealt,
      track(scene),
      html(
        "div",
        { class: "mr-town" },
        shop(scene),
        html(
          "div",
          { class: "mr-side" },
          seat !== null && purse(view.boards[seat]),
          market(scene),
          view.lorenzo && lorenzoPanel(view.lorenzo),
        ),
      ),
      estate(scene, first),
      others.map((other) => estate(scene, other)),
      !result && scores(scene),
    );
    fill(this.#dock, hand(scene), setup && !prompt ? setup.choices : choices);
    this.#table.prompt(prompt ?? setup?.prompt ?? null);
    const held = this.#heldPiece(scene);
    this.#table.point({ held, arrow: this.#draft?.kind === "buy" ? held : null });
  }

  /** @param {Scene} scene */
  #heldPiece({ draft, seat }) {
    if (draft?.kind === "buy") return piece.pile(draft.pile);
    if (draft?.kind === "leader_power") return piece.activeLeader(draft.leader);
    return draft?.kind === "base" && seat !== null ? piece.basePower(seat) : null;
  }
}

/** @param {Scene} scene */
function endingText({ view, name }) {
  if (view.lorenzo) return t("The game ends with this turn.");
  const last = name(view.order[view.order.length - 1]);
  return t("Last round: the game ends when {name} has played.", { name: last });
}
