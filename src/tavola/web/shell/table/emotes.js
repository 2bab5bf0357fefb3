// Kettle's emotes in words, and the picker for those that a player may send.

import { html } from "../../sdk/dom.js";
import { t } from "../../sdk/language.js";
import { iconButton } from "../../sdk/widgets.js";

/** @type {Record<number, [face: string, text: string]>} */
const FROM_PLAYERS = {
  1: ["👋", t("Hello!")],
  2: ["👏", t("Well played")],
  3: ["🙈", t("Oops")],
  4: ["😈", t("Watch out!")],
  5: ["🙏", t("Thanks")],
  6: ["😅", t("Sorry")],
  13: ["🤝", t("Good game")],
  33: ["😮", t("Wow!")],
};

/** @type {Record<number, string>} */
const FROM_THE_TABLE = {
  7: t("I give up."),
  8: t("Let’s play!"),
  9: t("I’m running out of time!"),
  10: t("Hmm…"),
  11: t("Let me think…"),
  12: t("So many choices…"),
  14: t("I’m low on cards."),
  15: t("I’m out of cards!"),
  16: t("I need a weapon."),
  17: t("I can’t afford that."),
  18: t("That one has attacked already."),
  19: t("I have attacked already."),
  20: t("That one isn’t ready yet."),
  21: t("My hand is full."),
  22: t("I have no room for that."),
  23: t("I can’t see that one."),
  24: t("I can’t play that."),
  25: t("That is no target."),
  26: t("Something is in the way."),
  27: t("I can’t do that."),
  28: t("I have chosen."),
  29: t("I’m done for."),
  30: t("Happy New Year!"),
  31: t("Haven’t we met?"),
  32: t("Season’s greetings!"),
};

/** @param {number} emote */
export const emoteText = (emote) => FROM_PLAYERS[emote]?.join(" ") ?? FROM_THE_TABLE[emote] ?? "…";

/** @param {(emote: number) => void} send */
export function emotePicker(send) {
  const toggle = iconButton("smile", t("Emotes"), () => setOpen(Boolean(menu.hidden)));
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
