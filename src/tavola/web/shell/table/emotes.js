// Kettle's emotes in words, and the picker for those that a player may send.

import { html } from "../../sdk/dom.js";
import { iconButton } from "../../sdk/widgets.js";

/** @type {Record<number, [face: string, text: string]>} */
const FROM_PLAYERS = {
  1: ["👋", "Hello!"],
  2: ["👏", "Well played"],
  3: ["🙈", "Oops"],
  4: ["😈", "Watch out!"],
  5: ["🙏", "Thanks"],
  6: ["😅", "Sorry"],
  13: ["🤝", "Good game"],
  33: ["😮", "Wow!"],
};

/** @type {Record<number, string>} */
const FROM_THE_TABLE = {
  7: "I give up.",
  8: "Let’s play!",
  9: "I’m running out of time!",
  10: "Hmm…",
  11: "Let me think…",
  12: "So many choices…",
  14: "I’m low on cards.",
  15: "I’m out of cards!",
  16: "I need a weapon.",
  17: "I can’t afford that.",
  18: "That one has attacked already.",
  19: "I have attacked already.",
  20: "That one isn’t ready yet.",
  21: "My hand is full.",
  22: "I have no room for that.",
  23: "I can’t see that one.",
  24: "I can’t play that.",
  25: "That is no target.",
  26: "Something is in the way.",
  27: "I can’t do that.",
  28: "I have chosen.",
  29: "I’m done for.",
  30: "Happy New Year!",
  31: "Haven’t we met?",
  32: "Season’s greetings!",
};

/** @param {number} emote */
export const emoteText = (emote) => FROM_PLAYERS[emote]?.join(" ") ?? FROM_THE_TABLE[emote] ?? "…";

/** @param {(emote: number) => void} send */
export function emotePicker(send) {
  const toggle = iconButton("smile", "Emotes", () => setOpen(Boolean(menu.hidden)));
  const choices = Object.entries(FROM_PLAYERS).map(([emote, [face, text]]) => {
    const onclick = () => {
      send(Number(emote));
      close();
    };
    const picture = html("span", { "aria-hidden": "true" }, face);
    return html("button", { type: "button", class: "button quiet", onclick }, picture, text);
  });
  const menu = html("div", { class: "emote-menu panel" }, choices);
  const onkeydown = (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && close();
  const picker = html("div", { class: "emotes", onkeydown }, toggle, menu);
  /** @param {boolean} open */
  function setOpen(open) {
    menu.hidden = !open;
    toggle.setAttribute("aria-expanded", String(open));
  }
  function close() {
    setOpen(false);
    toggle.focus();
  }
  for (const kind of ["pointerdown", "focusin"]) {
    document.addEventListener(kind, (e) => e.composedPath().includes(picker) || setOpen(false));
  }
  setOpen(false);
  return picker;
}
