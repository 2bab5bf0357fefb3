import { fill, html } from "/web/dom.js";
import { LEADERS_KEPT } from "./box.js";
import { setupStep, step } from "./dock.js";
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
  #element = html("div", { class: "mr", tabindex: -1 });
  #table;
  /** @type {Snapshot | undefined} */
  #snapshot;
  /** @type {Draft | null} */
  #draft = null;
  #placingAll = false;
  /** The `seq` that an action has been sent from. A second click there would hit the next step. */
  #actedAt = -1;
  #answer = Promise.resolve(true);

  /** @param {HTMLElement} root @param {Table} table */
  constructor(root, table) {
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
    this.#snapshot = snapshot;
    const play = prepare(this.#element, snapshot.events);
    this.#draw();
    const automatic = this.#automaticAction(snapshot);
    if (automatic) this.#actNext(automatic, snapshot.seq);
    await play();
  }

  /** @param {Snapshot} snapshot */
  #automaticAction({ view, legal }) {
    const [first] = legal;
    if (view.phase !== "marbles" && view.phase !== "white") this.#placingAll = false;
    if (first?.type === "choose_resources") return first.resources.length ? null : first;
    return this.#placingAll && first?.type === "place_marble" ? first : null;
  }

  /** @param {Action} action */
  async #act(action) {
    const seq = this.#snapshot?.seq ?? -1;
    if (this.#actedAt === seq) return;
    this.#actedAt = seq;
    this.#answer = this.#table.act(action);
    if (await this.#answer) return;
    this.#actedAt = -1;
    this.#placingAll = false;
  }

  /**
   * The frame would take it for a double click while an equal action still awaits its answer.
   * @param {Action} action
   * @param {number} seq
   */
  async #actNext(action, seq) {
    await this.#answer;
    if (seq === this.#snapshot?.seq) this.#act(action);
  }

  /** @param {Draft | null} draft */
  #begin(draft) {
    this.#draft = draft;
    this.#draw();
    if (draft && draft.kind !== "keep") this.#focus(".mr-dock button");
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
    const focused = this.#element.contains(document.activeElement) && document.activeElement;
    fill(
      this.#element,
      result && scores(scene),
      view.ending && !result && html("p", { class: "mr-last" }, endingText(scene)),
      setup && html("section", { class: "mr-setup", "aria-label": "Setup" }, setup.choices),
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
      !setup && html("div", { class: "mr-dock" }, choices),
      others.map((other) => estate(scene, other)),
      !result && scores(scene),
    );
    if (focused) {
      const same = `button[data-key="${focused.getAttribute("data-key")}"]`;
      this.#focus(same, ".mr-dock .primary", ".mr-dock button");
    }
    this.#table.prompt(prompt ?? setup?.prompt ?? null);
    const held = this.#heldPiece(scene);
    this.#table.point({ held, arrow: this.#draft?.kind === "buy" ? held : null });
  }

  /**
   * Focus the first of these that exists. Failing all, Tab goes on from the top of the board.
   * @param {...string} selectors
   */
  #focus(...selectors) {
    const found = selectors.map((selector) => this.#element.querySelector(selector)).find(Boolean);
    (found instanceof HTMLElement ? found : this.#element).focus({ preventScroll: true });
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
  if (view.lorenzo) return "The game ends with this turn.";
  return `Last round: the game ends when ${name(view.order[view.order.length - 1])} has played.`;
}
