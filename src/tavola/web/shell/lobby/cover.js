// The lobby's own drawings.

import { html, picture, svg } from "../../sdk/dom.js";
import { token } from "../../sdk/pieces.js";

/** @import { GameInfo } from "../../sdk/protocol" */

/**
 * A game's cover. One without its own gets its initial on a cloth, the same on every visit.
 * @param {GameInfo} game
 */
export function cover(game) {
  if (game.cover) return html("img", { class: "cover", src: game.cover, alt: "" });
  const hue = [...game.name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0);
  const seats = Math.min(game.max_players, 5);
  const tokens = Array.from({ length: seats }, (_, seat) => {
    const angle = (2 * Math.PI * seat) / seats;
    const [x, y] = [160 - 88 * Math.cos(angle), 90 - 64 * Math.sin(angle)];
    return svg(
      "g",
      {},
      svg("circle", { cx: x, cy: y, r: 20, fill: "#fffbf3" }),
      svg("svg", { x: x - 12, y: y - 12, width: 24, height: 24 }, token(seat)),
    );
  });
  const drawing = picture(
    "cover plain",
    "0 0 320 180",
    svg("circle", { cx: 160, cy: 90, r: 50, fill: "#fffbf3" }),
    svg("circle", { cx: 160, cy: 90, r: 42, fill: "none", stroke: "currentColor" }),
    svg("text", { x: 160, y: 108 }, [...game.title][0]),
    tokens,
  );
  drawing.style.setProperty("--hue", String(hue));
  return drawing;
}
