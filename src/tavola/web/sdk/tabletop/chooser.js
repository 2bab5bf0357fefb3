// A move in the making: what can be picked next, what has been picked, and the way back.

import { tc } from "../language.js";
import { named } from "../words.js";
import { isPath, Targets } from "./targets.js";
import { fieldsOf } from "./values.js";
import { partsOf, same, withPlaced } from "./view.js";

/** @import { Choice, ChoiceInfo, Scene } from "../protocol" */
/** @import { Action, Snapshot, Table } from "../types" */
/** @import { View } from "./view.js" */

/** @typedef {{name: string, value: unknown, target: string}} Pick */
/**
 * @typedef {object} Draft
 * @property {string} [move] The action's type, once that is settled.
 * @property {Choice} [choice] What is asked now.
 * @property {Pick[]} picks
 * @property {Pick[]} [spaces] The first spaces of a value that has several.
 * @property {string} [aimed] A target for which the player has yet to name the move.
 * @property {Action} [action] The finished move, which waits to be confirmed.
 */
/**
 * @typedef {object} Offer
 * @property {"action" | "move" | "value" | "space"} kind A "space" is part of a value.
 * @property {string} target It starts with "button:" unless it lies on the table.
 * @property {string} move
 * @property {Choice} [choice]
 * @property {unknown} [value]
 * @property {unknown} [space] The space that is picked, in a value of several spaces.
 * @property {Pick[]} [spaces] Those before it.
 * @property {Action} [action]
 * @property {string} [title] Of a button that stands for a whole move.
 */

export const BACK = "button:back";
export const CONFIRM = "button:confirm";

export class Chooser {
  /** @type {Draft[]} The last is the present one. */
  #drafts = [{ picks: [] }];
  /** @type {Snapshot | null} */
  #snapshot = null;
  #question = "";
  /** @type {{seq: number, stored: boolean} | null} */
  #sent = null;
  /** Picks wait for each other, since each may need an answer from the server. */
  #queue = Promise.resolve();

  /**
   * @param {Scene} scene
   * @param {Table} table
   * @param {() => void} changed
   */
  constructor(scene, table, changed) {
    this.scene = scene;
    this.table = table;
    this.changed = changed;
  }

  get draft() {
    return this.#drafts[this.#drafts.length - 1];
  }

  get canGoBack() {
    return this.#drafts.length > 1 && !this.#sent;
  }

  /** True while a move is on its way to the server. */
  get locked() {
    return this.#sent !== null;
  }

  /** @returns {View} */
  get #view() {
    return /** @type {View} */ (this.#snapshot?.view);
  }

  /**
   * A draft outlasts the others' moves for as long as it answers the same question.
   * @param {Snapshot} snapshot
   */
  hear(snapshot) {
    const question = JSON.stringify([snapshot.legal, snapshot.choices]);
    const answered = this.#sent?.stored && snapshot.seq > this.#sent.seq;
    if (answered || question !== this.#question) this.#drafts = [{ picks: [] }];
    if (answered) this.#sent = null;
    this.#question = question;
    this.#snapshot = snapshot;
  }

  /**
   * @param {string} move
   * @param {string} name
   * @returns {ChoiceInfo}
   */
  info(move, name) {
    const { choices } = this.scene.moves[move];
    return choices.find((choice) => choice.name === name) ?? choices[0];
  }

  /**
   * The first choice of each move that can be made now.
   * @returns {[move: string, choice: Choice][]}
   */
  starts() {
    const { legal = [], choices = {} } = this.#snapshot ?? {};
    return Object.entries(this.scene.moves).flatMap(([move, { choices: asked }]) => {
      if (choices[move]) return [[move, choices[move]]];
      const actions = legal.filter((action) => action.type === move && this.#isListed(action));
      if (!actions.length) return [];
      const { name, hint: prompt } = asked[0];
      const values = actions.map((action) => action[name] ?? null);
      return [[move, { name, values, prompt, part: this.#view.question?.parts?.[move] }]];
    });
  }

  /** @param {Action} action */
  #isListed({ type }) {
    return this.scene.moves[type]?.choices.length === 1 && !this.#snapshot?.open.includes(type);
  }

  /** @returns {Offer[]} */
  offers() {
    const { move, choice, aimed, action } = this.draft;
    if (!this.#snapshot || this.#sent || action) return [];
    if (move && choice) return this.#valuesOf(move, choice);
    const starts = this.starts();
    const values = starts.flatMap(([type, first]) => this.#valuesOf(type, first));
    const onTheTable = values.filter(({ target }) => !target.startsWith("button:"));
    /** @param {string} type */
    const titleOf = (type) =>
      this.scene.moves[type]?.title ?? (type === "decline" ? tc("move", "Decline") : named(type));
    if (aimed) {
      const uses = onTheTable.filter(({ target }) => target === aimed);
      return [
        ...uses.map((it) => ({
          ...it,
          target: `button:${it.move}:${aimed}`,
          title: titleOf(it.move),
        })),
        ...onTheTable.filter(({ target }) => target !== aimed),
      ];
    }
    /** @type {Offer[]} */
    const whole = this.#snapshot.legal
      .filter((it) => (it.type in this.scene.moves || it.type === "decline") && !this.#isListed(it))
      .map((it) => {
        const target = `button:${JSON.stringify(it)}`;
        return { kind: "action", target, move: it.type, action: it, title: titleOf(it.type) };
      });
    if (starts.length === 1 && this.#isObvious(starts[0][0], values)) return [...values, ...whole];
    /** @type {Offer[]} */
    const moves = starts.map(([move, choice]) => {
      return { kind: "move", target: `button:${move}`, move, choice, title: titleOf(move) };
    });
    return [...onTheTable, ...moves, ...whole];
  }

  /**
   * Whether a move needs no button of its own: its values are buttons, or nothing else is asked for.
   * @param {string} move
   * @param {Offer[]} values
   */
  #isObvious(move, values) {
    const inButtons = values.every(({ target }) => target.startsWith("button:"));
    return inButtons || this.#rivals(move).length === 0;
  }

  /**
   * The other moves with choices that the question names, whether or not they can be made now.
   * @param {string} move
   */
  #rivals(move) {
    /** @type {string[]} */
    const asked = this.#view.question?.moves ?? [];
    const types = asked.map((name) => name.replace(/^_+|_+$/g, ""));
    return types.filter((type) => type !== move && this.scene.moves[type]?.choices.length);
  }

  /**
   * @param {string} move
   * @param {Choice} choice
   */
  #targets(move, choice, view = this.#view) {
    const parts = partsOf(this.scene, view);
    return new Targets(parts, this.#snapshot?.seat ?? null, this.info(move, choice.name), choice);
  }

  /**
   * @param {string} move
   * @param {Choice} choice
   * @returns {Offer[]}
   */
  #valuesOf(move, choice) {
    if (choice.free) return [];
    const { item, manner } = this.info(move, choice.name);
    const targets = this.#targets(move, choice);
    const button = (/** @type {unknown} */ value) =>
      `button:${move}:${choice.name}:${JSON.stringify(value)}`;
    if (isPath(item)) return this.#nextSpaces(move, choice, targets, button);
    const taken = manner === "several" ? this.draft.picks.map((pick) => pick.target) : [];
    return choice.values.flatMap((value) => {
      const found = targets.of(value).filter((target) => !taken.includes(target));
      const all = found.length ? found : [button(value)];
      return all.map((target) => ({ kind: "value", target, move, choice, value }));
    });
  }

  /**
   * @param {string} move
   * @param {Choice} choice
   * @param {Targets} targets
   * @param {(value: unknown) => string} button
   * @returns {Offer[]}
   */
  #nextSpaces(move, choice, targets, button, spaces = this.draft.spaces ?? []) {
    /** @type {Map<string, Offer>} */
    const offers = new Map();
    for (const value of choice.values) {
      const path = value === null ? [] : fieldsOf(value, targets.type).map(([, space]) => space);
      if (!spaces.every((pick, at) => pick.value === path[at])) continue;
      const space = path[spaces.length] ?? null;
      const [target = button([spaces.length, space])] = targets.of(space);
      const kind = spaces.length + 1 < path.length ? "space" : "value";
      offers.set(target, { kind, target, move, choice, value, space, spaces });
    }
    const [only, ...more] = offers.values();
    // A piece that must come from off the board needs no click to pick it up.
    if (only?.kind !== "space" || more.length || !only.target.startsWith("button:")) {
      return [...offers.values()];
    }
    const first = { name: choice.name, value: only.space, target: only.target };
    return this.#nextSpaces(move, choice, targets, button, [...spaces, first]);
  }

  /** The targets that show as picked. */
  picked() {
    const { move, picks, spaces = [], aimed } = this.draft;
    const kept = picks.filter(({ name }) => move && !isPath(this.info(move, name).item));
    const targets = [...kept, ...spaces].map(({ target }) => target);
    return new Set([...targets, ...(aimed ? [aimed] : []), ...this.#sealed()]);
  }

  /** The viewer's own choice, while the others still choose. */
  #sealed() {
    const action = this.#view.question?.sealed;
    /** @type {string[]} */
    const found = [];
    for (const { name, manner } of this.scene.moves[action?.type]?.choices ?? []) {
      const values = manner === "one" ? [action[name] ?? null] : action[name];
      const targets = this.#targets(action.type, { name, values });
      for (const value of values) {
        const free = targets.of(value).find((it) => !found.includes(it));
        if (free) found.push(free);
      }
    }
    return found;
  }

  /** The view as it would be after the steps from space to space that are picked so far. */
  preview() {
    const { move = "", picks } = this.draft;
    let view = this.#view;
    for (const { name, value } of picks) {
      const { item } = this.info(move, name);
      if (!isPath(item) || value === null) continue;
      const path = /** @type {string[]} */ (fieldsOf(value, item).map(([, space]) => space));
      const [start, end] = [path[0], path[path.length - 1]];
      const targets = this.#targets(move, { name, values: [] }, view);
      const [from, to] = [targets.boardWith(start), targets.boardWith(end)];
      const board = from ?? to;
      const held = from?.area.kind === "track" ? from.value[start]?.at(-1) : from?.value[start];
      const own = board?.area.content.kind === "seat" ? this.#snapshot?.seat : undefined;
      const piece = from ? held : own;
      if (board && piece !== undefined) {
        view = withPlaced(view, board, piece, from ? start : null, to ? end : null);
      }
    }
    return view;
  }

  /**
   * Act on a click. One that is no longer on offer when its turn comes does nothing.
   * @param {string} target
   * @param {{hold?: boolean}} [how] `hold` keeps a finished move back until it is confirmed.
   */
  take(target, { hold = false } = {}) {
    return this.#enqueue(() => this.#take(target, hold));
  }

  /**
   * A value that was typed in, or picked from a list.
   * @param {string} move
   * @param {Choice} choice
   * @param {unknown} value
   */
  enter(move, choice, value) {
    return this.#enqueue(() => this.#pick(move, choice, value, "button:", false));
  }

  /** @param {() => Promise<void>} step */
  #enqueue(step) {
    const question = this.#question;
    const run = () => (question === this.#question && !this.#sent ? step() : undefined);
    this.#queue = this.#queue.then(run).then(this.changed).catch(reportError);
    return this.#queue;
  }

  /**
   * @param {string} target
   * @param {boolean} hold
   */
  async #take(target, hold) {
    const { draft } = this;
    if (target === CONFIRM) return draft.action && this.#send(draft.action);
    if (target === BACK) {
      if (this.canGoBack) this.#drafts.pop();
      return;
    }
    const [offer, ...others] = this.offers().filter((each) => each.target === target);
    if (!offer) return this.#putBack(target);
    const { kind, move, choice, action } = offer;
    if (action || !choice) return action && this.#send(action);
    if (kind === "move") return void this.#drafts.push({ move, choice, picks: [] });
    // With several moves to make, one click on the table is never a whole move.
    const unnamed = !draft.move && !target.startsWith("button:") && this.#rivals(move).length > 0;
    if (unnamed && (others.some((it) => it.move !== move) || this.#isListed({ type: move }))) {
      this.#drafts = [this.#drafts[0], { picks: [], aimed: target }];
      return;
    }
    const place = draft.aimed ?? target;
    if (kind === "value") return this.#pick(move, choice, offer.value, place, hold || unnamed);
    const spaces = [
      ...(offer.spaces ?? []),
      { name: choice.name, value: offer.space, target: place },
    ];
    this.#drafts.push({ move, choice, picks: draft.picks, spaces });
  }

  /**
   * @param {string} move
   * @param {Choice} choice
   * @param {unknown} value
   * @param {string} target
   * @param {boolean} hold
   */
  async #pick(move, choice, value, target, hold) {
    const { draft } = this;
    const picks = [...draft.picks, { name: choice.name, value, target }];
    const listed = this.#snapshot?.legal.find(
      (it) => it.type === move && this.#isListed(it) && same(it[choice.name] ?? null, value),
    );
    const chosen = picks.map((pick) => pick.value);
    const next = listed ? { action: listed } : await this.table.choose(move, chosen);
    if (this.draft !== draft) return;
    if (next.choice) this.#drafts.push({ move, choice: next.choice, picks });
    if (!next.action) return;
    this.#drafts.push({ move, picks, action: next.action });
    // The last of several values may be a slip, so that move is confirmed first.
    const sure = this.info(move, choice.name).manner === "one" || value === null;
    if (sure && !hold) await this.#send(next.action, true);
  }

  /**
   * Go back to before a pick. The others of several stay picked.
   * @param {string} target
   */
  async #putBack(target) {
    const { move, picks } = this.draft;
    const first = this.#drafts.findIndex(({ picks, spaces = [], aimed }) => {
      return aimed === target || [...picks, ...spaces].some((pick) => pick.target === target);
    });
    if (first < 1) return;
    const at = picks.findIndex((pick) => pick.target === target);
    const several = move && at >= 0 && this.info(move, picks[at].name).manner === "several";
    const others = several ? picks.slice(at + 1).filter(({ name }) => name === picks[at].name) : [];
    this.#drafts.length = first;
    for (const { value, target: place } of others) {
      const choice = this.draft.choice ?? this.starts().find(([type]) => type === move)?.[1];
      if (move && choice && value !== null) await this.#pick(move, choice, value, place, true);
    }
  }

  /**
   * @param {Action} action
   * @param {boolean} [unconfirmed] If so, a refusal also takes back the last pick.
   */
  async #send(action, unconfirmed = false) {
    const sent = { seq: this.#snapshot?.seq ?? 0, stored: false };
    this.#sent = sent;
    this.changed();
    sent.stored = await this.table.act(action);
    if (sent.stored) return void (this.#snapshot && this.hear(this.#snapshot));
    this.#sent = null;
    if (unconfirmed && this.canGoBack) this.#drafts.pop();
  }
}
