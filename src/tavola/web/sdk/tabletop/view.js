// Reading and changing the view of a game that is made of parts.

/** @import { AreaInfo, Scene, Surface } from "../protocol" */

/** @typedef {Record<string, any>} View */
/**
 * One pile, board or other part, or one seat's item of a plain field.
 * @typedef {object} Part
 * @property {AreaInfo} area
 * @property {string} name As in events: "deck", "hands.2".
 * @property {string | null} key Its place in a list or a dict.
 * @property {number | null} owner
 * @property {any} value
 * @property {number} firstId For pointing: the id of its first piece or space.
 */

const IDS_PER_PART = 10000;

/**
 * @param {Scene} scene
 * @param {View} view
 * @returns {Part[]}
 */
export function partsOf(scene, view) {
  let number = 0;
  return scene.areas.flatMap((area) => {
    const whole = view[area.name];
    const several = area.container || area.per_seat;
    /** @type {[string | null, unknown][]} */
    const entries = several ? Object.entries(whole) : [[null, whole]];
    return entries.map(([key, value]) => ({
      area,
      name: key === null ? area.name : `${area.name}.${key}`,
      key,
      owner: area.per_seat ? Number(key) : null,
      value,
      firstId: area.kind === "value" ? 0 : ++number * IDS_PER_PART,
    }));
  });
}

/**
 * @param {Part} part
 * @returns {Surface | undefined}
 */
export const surfaceOf = ({ area, name }) => area.surfaces[area.per_seat ? area.name : name];

/**
 * A part's field, and its key if it has one.
 * @param {string} name
 */
export function splitName(name) {
  const [field, ...key] = name.split(".");
  return { field, key: key.length ? key.join(".") : null };
}

/**
 * A copy of the view with one part changed.
 * @param {View} view
 * @param {string} name
 * @param {(value: any) => unknown} change
 * @returns {View}
 */
export function changed(view, name, change) {
  const { field, key } = splitName(name);
  if (key === null) return { ...view, [field]: change(view[field]) };
  const parts = Array.isArray(view[field]) ? [...view[field]] : { ...view[field] };
  parts[key] = change(parts[key]);
  return { ...view, [field]: parts };
}

/**
 * @param {unknown} one
 * @param {unknown} other
 */
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/**
 * A copy of the view in which a piece has gone from one space to another. Null is off the board.
 * @param {View} view
 * @param {Part} part
 * @param {unknown} piece
 * @param {string | number | null} source
 * @param {string | number | null} target
 */
export function withPlaced(view, part, piece, source, target) {
  return changed(view, part.name, (old) => {
    const held = { ...old };
    if (part.area.kind === "board") {
      if (source !== null) delete held[source];
      return target === null ? held : { ...held, [target]: piece };
    }
    if (source !== null) {
      /** @type {unknown[]} */
      const stack = held[source] ?? [];
      const at = stack.findLastIndex((each) => same(each, piece));
      held[source] = stack.filter((_, index) => index !== at);
    }
    return target === null ? held : { ...held, [target]: [...(held[target] ?? []), piece] };
  });
}
