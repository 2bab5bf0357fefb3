// Showing what a move did. A view holds only its end, so the positions between come from its events.

import { animate } from "../dom.js";
import { fly, GLIDE_MS, glide } from "../glide.js";
import { changed, partsOf, same, splitName, withPlaced } from "./view.js";

/** @import { Places } from "../glide.js" */
/** @import { Scene } from "../protocol" */
/** @import { Painter } from "./painter.js" */
/** @import { View } from "./view.js" */
/** @typedef {Record<string, any>} PartEvent */

const LOOK_MS = 700;
const STUDY_MS = 1900;
const MOST_FLIGHTS = 24;

/**
 * Events in runs that can be shown at once. A run ends before an event that would take away what
 * the run has just put in sight, as a trick does its last card.
 * @param {PartEvent[]} events
 */
export function runsOf(events) {
  /** @type {PartEvent[][]} */
  const runs = [[]];
  const filled = new Set();
  for (const event of events) {
    const moved = event.type === "tavola:moved";
    const mixes = event.type === "tavola:rolled" || event.type === "tavola:shuffled";
    if (filled.has(moved ? event.source : mixes && event.part)) {
      runs.push([]);
      filled.clear();
    }
    runs[runs.length - 1].push(event);
    if (moved && event.target) filled.add(event.target);
    if (event.type === "tavola:shown") filled.add(event.part);
  }
  return runs;
}

/**
 * How long the end of a run stays in sight.
 * @param {Scene} scene
 * @param {PartEvent[]} run
 */
export function pauseAfter(scene, run) {
  const seen = run.filter(({ pieces }) => pieces?.some((/** @type {unknown} */ it) => it !== null));
  if (seen.some(({ type }) => type === "tavola:shown")) return STUDY_MS;
  const open = scene.areas.filter((area) => area.seen_by === "everyone" && !area.hidden);
  const lands = seen.some(({ target }) =>
    open.some(({ name }) => target && name === splitName(target).field),
  );
  return lands ? LOOK_MS : 0;
}

/**
 * The view after an event, as nearly as the event tells.
 * @param {Scene} scene
 * @param {View} view
 * @param {PartEvent} event
 */
export function viewAfter(scene, view, event) {
  const { part, source, target, pieces, positions = [] } = event;
  /** @param {unknown[]} pile Where the event's pieces lie in it. */
  const find = (pile) => {
    /** @type {number[]} */
    const found = [...positions];
    for (const piece of positions.length ? [] : pieces) {
      const free = [...pile.keys()].filter((at) => !found.includes(at));
      const like = (/** @type {unknown} */ it) => free.find((at) => same(pile[at], it));
      found.push(like(piece) ?? like(null) ?? free[0]);
    }
    return found;
  };
  switch (event.type) {
    case "tavola:moved": {
      /** @param {unknown[]} pile */
      const without = (pile, gone = find(pile)) => pile.filter((_, at) => !gone.includes(at));
      const taken = source ? changed(view, source, without) : view;
      return target ? changed(taken, target, (pile) => [...pile, ...pieces]) : taken;
    }
    case "tavola:shown":
      return changed(view, part, (pile) => {
        if (!Array.isArray(pile)) return pieces[0];
        const found = find(pile);
        return pile.map((piece, at) => pieces[found.indexOf(at)] ?? piece);
      });
    case "tavola:rolled":
      return changed(view, part, () => event.faces);
    case "tavola:counted":
      return changed(view, part, (count) => count + event.change);
    case "tavola:placed": {
      const board = partsOf(scene, view).find(({ name }) => name === part);
      return board ? withPlaced(view, board, event.piece, source, target) : view;
    }
    default:
      return view;
  }
}

/** The motion of one redraw. */
export class Motion {
  /**
   * @param {HTMLElement} board
   * @param {HTMLElement} layer Where pieces fly.
   * @param {Painter} painter
   * @param {Places} before
   * @param {Places} after
   */
  constructor(board, layer, painter, before, after) {
    this.board = board;
    this.layer = layer;
    this.painter = painter;
    const slots = [...after].filter(([, { element }]) => element.matches(".tt-slot"));
    this.slides = Promise.all(
      slots.map(([key, { element, box }]) => glide(element, before.get(key)?.box ?? box, box)),
    );
    this.gone = new Map([...before].filter(([key]) => !after.has(key)));
    this.come = new Map([...after].filter(([key]) => !before.has(key)));
  }

  /** @param {PartEvent[]} run */
  play(run) {
    /** @type {Promise<unknown>[]} */
    const all = [this.slides];
    let delay = 0;
    for (const event of run) {
      const { type, part, source, target } = event;
      if (type === "tavola:moved") {
        for (const piece of all.length < MOST_FLIGHTS ? event.pieces.slice(-6) : []) {
          all.push(this.#fly(source ?? target, piece, source, target, delay));
          delay += 35;
        }
      } else if (type === "tavola:placed" && source !== null && target !== null) {
        all.push(this.#fly(part, event.piece, `${part}@${source}`, `${part}@${target}`, delay));
        delay = Math.min(delay + 0.7 * GLIDE_MS, 3 * GLIDE_MS);
      } else if (type in EFFECTS) {
        const pieces = this.#area(part)?.querySelectorAll(".tt-piece") ?? [];
        const options = { duration: 420, easing: "ease-out" };
        all.push(...[...pieces].map((piece) => animate(piece, EFFECTS[type], options)));
        for (const key of this.come.keys()) if (key.startsWith(`${part}/`)) this.come.delete(key);
      }
    }
    for (const { element } of this.come.values()) {
      if (element.matches(".tt-held, b")) all.push(animate(element, ARRIVE, { duration: 220 }));
    }
    return Promise.all(all);
  }

  /** @param {string} name */
  #area(name) {
    return this.board.querySelector(`[data-part="${CSS.escape(name)}"]`);
  }

  /**
   * Where a piece comes from or goes to when it is not drawn there itself.
   * @param {string} place
   */
  #boxOf(place) {
    const owner = this.painter.parts.find(({ name }) => name === place)?.owner;
    const element =
      this.board.querySelector(`[data-key="${CSS.escape(place)}"]`) ??
      this.#area(place)?.firstElementChild ??
      this.board.querySelector(`[data-seat="${owner}"]`);
    return element?.getBoundingClientRect();
  }

  /**
   * @param {string} name Of a part that holds such pieces.
   * @param {unknown} piece
   * @param {string | null} source
   * @param {string | null} target
   * @param {number} delay
   */
  async #fly(name, piece, source, target, delay) {
    const area = this.painter.parts.find((part) => part.name === name)?.area;
    if (!area || !source || !target) return;
    const left = claim(this.gone, source, piece);
    const landed = claim(this.come, target, piece);
    if (!left && !landed && area.kind !== "pile" && area.kind !== "bag") return;
    const lands = /** @type {HTMLElement | undefined} */ (landed?.element.firstElementChild);
    const from = left ? wholePiece(left.box) : this.#boxOf(source);
    const to = lands?.getBoundingClientRect() ?? this.#boxOf(target);
    if (!from || !to) return;
    const copy = this.painter.piece(area, piece);
    if (lands) copy.style.setProperty("--size", `${to.width}px`);
    const flip = piece !== null && Boolean(left?.key.startsWith(`${source}/null`));
    await fly(this.layer, copy, from, to, { delay, flip, lands });
  }
}

/** @type {Record<string, Keyframe[]>} */
const EFFECTS = {
  "tavola:rolled": [{ transform: "translateY(-40%) rotate(-320deg)" }, { transform: "none" }],
  "tavola:shown": [{ transform: "rotateY(90deg)" }, { transform: "none" }],
  "tavola:shuffled": [0, -7, 7, -5, 0].map((angle) => ({ transform: `rotate(${angle}deg)` })),
};
const ARRIVE = [{ transform: "scale(1.5)", opacity: 0.2 }, { transform: "none" }];

/**
 * In a row that overlaps, a piece is wider than its place.
 * @param {DOMRect} box
 */
const wholePiece = ({ x, y, width, height }) =>
  new DOMRect(x, y, Math.max(width, height / 1.4), height);

/**
 * Take from `places` the entry that is most likely this piece.
 * @param {Places} places
 * @param {string} place
 * @param {unknown} piece
 */
function claim(places, place, piece) {
  const here = [...places.keys()].filter((key) => key.startsWith(`${place}/`));
  const key = here.find((it) => it.startsWith(`${place}/${JSON.stringify(piece)}#`)) ?? here[0];
  const found = places.get(key);
  places.delete(key);
  return found && { ...found, key };
}
