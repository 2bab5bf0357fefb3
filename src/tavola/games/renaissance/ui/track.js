// One faith track, with everyone's marker on it.

import { html } from "/web/dom.js";
import { token } from "/web/pieces.js";
import { t } from "/web/words.js";
import { points, sign } from "./art.js";
import { SECTIONS, TRACK_POINTS } from "./box.js";

/** @import { Scene } from "./scene.js" */

/** @param {Scene} scene @param {number} seat */
export const seatToken = (scene, seat) => token(seat, [...scene.name(seat)][0].toUpperCase());

/** @param {Scene} scene */
export function track(scene) {
  const { order, boards, lorenzo } = scene.view;
  const markers = order.map((seat) => ({
    name: scene.name(seat),
    at: boards[seat].faith,
    element: html("span", { "data-marker": seat }, seatToken(scene, seat)),
  }));
  if (lorenzo) {
    const element = html("span", { "data-marker": "lorenzo" }, sign("faith"));
    markers.push({ name: "Lorenzo", at: lorenzo.faith, element });
  }
  const spaces = TRACK_POINTS.map((worth, space) => {
    const index = SECTIONS.findIndex(({ start, pope }) => start <= space && space <= pope);
    const section = SECTIONS[index];
    const here = markers.filter(({ at }) => at === space).map(({ element }) => element);
    return html(
      "span",
      { class: "mr-space", "data-section": index >= 0, "data-pope": section?.pope === space },
      html("span", { class: "mr-worth" }, worth > TRACK_POINTS[space - 1] && points(worth)),
      html("span", { class: "mr-step", "data-crowd": here.length }, here.length ? here : space),
      html("span", { class: "mr-band" }, section?.start === space && tile(scene, index)),
    );
  });
  const places = markers.map((marker) => t("{name} on {at}", marker)).join(", ");
  const label = t("Faith track: {places}", { places });
  return html("div", { class: "mr-track", role: "img", "aria-label": label }, spaces);
}

/** @param {Scene} scene @param {number} index */
function tile(scene, index) {
  const { order, boards } = scene.view;
  const held = index < boards[0].tiles.length;
  const favoured = order.filter((seat) => boards[seat].tiles[index]);
  const winners = favoured.length ? favoured.map((seat) => seatToken(scene, seat)) : t("lost");
  return html("span", {}, `+${SECTIONS[index].points} `, held ? winners : t("Pope’s tile"));
}
