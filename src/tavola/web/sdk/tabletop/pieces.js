// Drawing one piece: a card, a tile, a disc or a die.

import { html } from "../dom.js";
import { seatColor, token } from "../pieces.js";
import { capitalised, valueName } from "../words.js";
import { cardFace, dieFace } from "./cards.js";
import { tone } from "./values.js";

/** @import { Appearance } from "./values.js" */
/** @typedef {NonNullable<Appearance["shape"]>} Shape */

/**
 * @param {Appearance} look
 * @param {Shape} usual Its shape, unless its look names another.
 * @param {Node | null} [drawing] The game's own, in place of what the look says.
 */
export function drawPiece(look, usual, drawing) {
  const shape = look.shape ?? usual;
  const { text, emoji, image, note, seat, card } = look;
  const plain = seat === undefined ? tintOf(look) : seatColor(seat);
  const colour = look.colour ? tone(look.colour) : plain;
  const element = html("span", { class: "tt-piece", "data-shape": shape, "aria-hidden": "true" });
  if (colour) {
    element.classList.add("coloured");
    element.style.setProperty("--colour", colour);
  }
  const pips = shape === "die" && dieFace(Number(text));
  if (drawing) element.append(html("span", { class: "tt-own", "data-patch": "replace" }, drawing));
  else if (image) element.append(html("img", { src: image, alt: "", draggable: "false" }));
  else if (pips) element.append(pips);
  else if (card && !emoji) element.append(cardFace(card));
  else if (seat !== undefined && shape === "disc" && look.shape && !emoji) {
    element.dataset.shape = "token";
    element.append(token(seat, text ?? ""));
  } else {
    // A stone that is called "black" needs no word on it.
    const isColour = look.colour && [look.colour, valueName(look.colour)].includes(text ?? "");
    const shown = shape !== "card" && (emoji || isColour) ? "" : (text ?? "");
    const letters = Math.max(1, ...shown.split(" ").map((word) => word.length));
    element.style.setProperty("--letters", String(letters));
    const corner = shape === "card" && (emoji ?? capitalised([...shown].slice(0, 2).join("")));
    element.classList.toggle("worded", letters > 2 || Boolean(emoji));
    const parts = [
      corner && html("i", {}, corner),
      emoji && html("em", {}, emoji),
      shown && html("b", {}, shown.length > 1 ? capitalised(shown) : shown),
      shape === "card" && note && html("small", {}, note),
    ];
    element.append(...parts.flatMap((part) => part || []));
  }
  return element;
}

/**
 * Pieces that are only a word each get a pale colour of their own, to be told apart at a glance.
 * @param {Appearance} look
 */
function tintOf({ text = "", card, image }) {
  const word = !card && !image && text.match(/\p{L}{3,}/u)?.[0];
  if (!word) return null;
  const hue = [...word].reduce((sum, letter) => (sum * 47 + letter.charCodeAt(0) * 13) % 360, 0);
  return `oklch(0.89 0.07 ${hue})`;
}
