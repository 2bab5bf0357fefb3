// Drawing a board or a track. All lengths are in widths of one space.

import { html, svg } from "../dom.js";
import { t } from "../language.js";
import { listed, valueName } from "../words.js";
import { keysOf } from "./painter.js";
import { tone } from "./values.js";

/** @import { Spot, Surface } from "../protocol" */
/** @import { Painter } from "./painter.js" */
/** @import { Part } from "./view.js" */

const POINT_LENGTH = 4.4;
/** With more than this lit at once, each gets a dot and no ring; if all that are empty, none. */
const MANY_LIT = 16;
const TALLEST_STACK = 5;

/** @param {Spot} spot */
const nameOf = ({ space, face }) => face?.name ?? valueName(String(space));

/**
 * @param {Painter} painter
 * @param {Part} part
 * @param {Surface} given
 */
export function drawSurface(painter, part, given) {
  const surface = given.facing && painter.snapshot.seat === 1 ? turned(given) : given;
  const { form, width, height, spots, image } = surface;
  const spaces = spots.map((spot, index) => {
    const element = drawSpace(painter, part, spot, index);
    element.style.setProperty("--x", String(spot.x));
    element.style.setProperty("--y", String(spot.y));
    element.classList.toggle("upper", spot.y < height / 2);
    element.classList.toggle("recent", painter.marks.recent.has(`${part.name}@${spot.space}`));
    if (form === "nodes" || form === "cells") {
      element.append(html("span", { class: "tt-space-name", "aria-hidden": "true" }, nameOf(spot)));
    }
    return element;
  });
  const lit = spaces.filter((space) => "lit" in space.dataset).length;
  const all = spaces.every((space) => "lit" in space.dataset !== space.matches(".filled"));
  const ground = image
    ? html("img", { src: image, alt: "", draggable: "false" })
    : svg("svg", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" }, groundOf(surface));
  const board = html(
    "div",
    { class: "tt-surface", "data-form": form, "data-many": lit > MANY_LIT, "data-all": all },
    ground,
    spaces,
  );
  return html("div", { class: "tt-room", style: { "--across": width, "--down": height } }, board);
}

/**
 * @param {Painter} painter
 * @param {Part} part
 * @param {Spot} spot
 * @param {number} index
 */
export function drawSpace(painter, part, spot, index) {
  const { space, face } = spot;
  const { area, name, value } = part;
  const target = `${name}@${space}`;
  /** @type {unknown[]} */
  const stack = !Object.hasOwn(value, space)
    ? []
    : area.kind === "board"
      ? [value[space]]
      : value[space];
  const keys = keysOf(target, stack);
  const pieces = stack.slice(-TALLEST_STACK).map((piece, at, shown) => {
    const key = keys[stack.length - shown.length + at];
    return html("span", { class: "tt-held", "data-key": key }, painter.piece(area, piece));
  });
  if (stack.length > TALLEST_STACK)
    pieces.at(-1)?.append(html("span", { class: "tt-height" }, stack.length));
  const names = stack.map((piece) => painter.label(area, piece));
  const tally = [...new Set(names)].map((each) => {
    const count = names.filter((other) => other === each).length;
    return count > 1 ? `${count} × ${each}` : each;
  });
  const about = face?.note ? `${nameOf(spot)} (${face.note})` : nameOf(spot);
  const mark = face?.image
    ? html("img", { src: face.image, alt: "", draggable: "false" })
    : (face?.emoji ?? face?.text);
  return painter.pickable(
    name,
    target,
    stack.length ? `${about}: ${listed(tally)}` : t("{space}: empty", { space: about }),
    {
      class: stack.length ? "tt-space filled" : "tt-space",
      "data-key": target,
      "data-piece": part.firstId + index,
      title: about,
      style: { "--pieces": pieces.length, ...(face?.colour && { "--ground": tone(face.colour) }) },
    },
    mark && html("span", { class: "tt-mark" }, mark),
    pieces,
  );
}

/**
 * As the player opposite sees it. Points are only mirrored, so that home stays on the right.
 * @param {Surface} surface
 */
function turned(surface) {
  const { form, width, height } = surface;
  const spots = surface.spots.map((spot) => ({
    ...spot,
    x: form === "points" ? spot.x : width - spot.x,
    y: height - spot.y,
  }));
  return surface.image ? surface : { ...surface, spots };
}

/**
 * @param {string} kind
 * @param {string[]} pieces
 */
const path = (kind, pieces) => svg("path", { class: kind, d: pieces.join("") });

/**
 * Text is laid out at a hundred times its size, since browsers round tiny fonts.
 * @param {string | number} text
 * @param {number} x
 * @param {number} y
 */
const caption = (text, x, y) =>
  svg("text", { x: x * 100, y: y * 100, transform: "scale(0.01)" }, text);

/** @param {Surface} surface */
function groundOf(surface) {
  const { form, spots, links, width, height } = surface;
  if (form === "points") {
    const points = spots.map(({ x, y }) => {
      const down = y < height / 2 ? 1 : -1;
      return `M${x - 0.48} ${y - (down * POINT_LENGTH) / 2}h.96l-.48 ${down * POINT_LENGTH}z`;
    });
    const [dark, light] = [0, 1].map((parity) => points.filter((_, at) => at % 2 === parity));
    const inside = `M.2 .5H${width - 0.2}V${height - 0.5}H.2z`;
    return [
      path("field", [inside]),
      path("light", light),
      path("dark", dark),
      path("bar", [`M${width / 2 - 0.28} 0h.56V${height}h-.56z`]),
      ...spots.map(({ space, x, y }) => caption(space, x, y < height / 2 ? 0.26 : height - 0.24)),
    ];
  }
  if (form === "nodes" || form === "cells") {
    const roads = links.map(([a, b]) => `M${spots[a].x} ${spots[a].y}L${spots[b].x} ${spots[b].y}`);
    return [path("links", roads)];
  }
  const square = (/** @type {Spot} */ { x, y }) => `M${x - 0.5} ${y - 0.5}h1v1h-1z`;
  const hex = (/** @type {Spot} */ { x, y }) =>
    `M${x} ${y - 0.577}l.5 .289v.577l-.5 .289l-.5-.289v-.577z`;
  const dark = spots.filter(({ x, y }) => Math.round(x - spots[0].x + y - spots[0].y) % 2);
  const cells =
    form === "hexes"
      ? [path("cells", spots.map(hex))]
      : [path("cells", spots.map(square)), path("shaded", dark.map(square))];
  return [...edgesOf(surface), ...cells, ...coordinates(spots)];
}

/**
 * The steps from one space of a grid to the next column and to the next row.
 * @param {Spot[]} spots
 */
function stepsOf(spots) {
  const [first, last] = [spots[0], spots[spots.length - 1]];
  const sign = last.y < first.y ? -1 : 1;
  const hexes = spots.some(({ x }) => Math.abs(((x - first.x) % 1) ** 2 - 0.25) < 0.01);
  return { column: sign, row: hexes ? [sign / 2, sign * 0.866] : [0, sign] };
}

/**
 * Letters before the first space of each column, and numbers before that of each row.
 * @param {Spot[]} spots
 */
function coordinates(spots) {
  const { column, row } = stepsOf(spots);
  const seen = new Set();
  const gap = row[0] ? 0.76 : 0.66;
  return spots.flatMap(({ space, x, y }) => {
    const [letter, number] = [String(space)[0], String(space).slice(1)];
    const labels = [
      !seen.has(letter) && caption(letter, x - row[0] * gap, y - row[1] * gap),
      !seen.has(number) && caption(number, x - column * gap, y),
    ];
    seen.add(letter).add(number);
    return labels.flatMap((label) => label || []);
  });
}

/**
 * The coloured sides of a grid: four triangles from its middle, of which the cells hide the most.
 * @param {Surface} surface
 */
function edgesOf({ spots, edges, width, height }) {
  if (!edges) return [];
  const { column, row } = stepsOf(spots);
  const [first, last] = [spots[0], spots[spots.length - 1]];
  const reach = row[0] ? 0.98 : 0.85;
  const corners = /** @type {[Spot | undefined, number, number][]} */ ([
    [first, -1, -1],
    [spots.findLast(({ y }) => y === first.y), 1, -1],
    [last, 1, 1],
    [spots.find(({ y }) => y === last.y), -1, 1],
  ]).map(([spot = first, right, down]) => {
    const x = spot.x + reach * (right * column + down * row[0]);
    return `${x} ${spot.y + reach * down * row[1]}`;
  });
  return corners.map((corner, at) => {
    const d = `M${width / 2} ${height / 2}L${corner}L${corners[(at + 1) % 4]}z`;
    return svg("path", { d, fill: tone(edges[at % 2]) });
  });
}
