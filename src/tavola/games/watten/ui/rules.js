// The rules panel.

import { html } from "/web/dom.js";
import { suitIcon } from "./art.js";
import { SUITS } from "./words.js";

/** @import { View } from "./types.d.ts" */
/** @typedef {View["rules"]} HouseRules */

const PACK = "The pack";
const NAMING = {
  shown:
    "Forehand and dealer each show the other one card. The rank of forehand's is the Schlag, and " +
    "the suit of the dealer's is trump. Their partners play blind, and must work both out.",
  aloud: "Forehand names a rank, the Schlag. Then the dealer names the trump suit.",
  dealt:
    "The rank of forehand's first card is the Schlag, and the suit of the dealer's first card " +
    "is trump. Only these two are told; their partners play blind.",
};
const ANY_NAMING =
  "Forehand gives a rank, the Schlag, and the dealer the trump suit. In open Watten they say " +
  "them aloud. In blind Watten only these two know, and their partners must work it out.";

const ZUGEBEN = "must answer with a trump or a Linker, if holding a trump below the Rechter.";
/** @type {Record<string, string>} */
const OBLIGATIONS = {
  zugeben: `When trump is led, everyone ${ZUGEBEN}`,
  "zugeben-seers": `When trump is led, forehand and dealer ${ZUGEBEN}`,
  "follow-seers": "When trump is led, forehand and dealer must play that suit if they can.",
  "trumpf-oder-kritisch":
    "When the Rechter opens a deal, you must play a trump or a Kritischer until it is beaten.",
  none: "",
};
const GESTRICHEN = {
  tirol: "If it leads by 4 or more, it must play for 4 or fold.",
  bavarian: "If it alone is so near, it must play for 3 or fold.",
};

/** @param {(string | false | undefined)[]} parts */
const sentences = (parts) => parts.filter(Boolean).join(" ");

/** @param {HouseRules | null} rules Null before the first deal, when only the outline can be given. */
export function explain(rules) {
  const panel = {
    "The aim": sentences([
      "Everyone gets five cards. The side that takes three tricks wins the deal, and 2 points.",
      `The first to reach ${rules?.target ?? "the target"} wins.`,
      "The player after the dealer is called forehand.",
      "Four play as two pairs; of three, forehand plays alone.",
    ]),
    [PACK]: sentences([
      "Each of the four suits runs Ass (A), König (K), Ober (O), Unter (U), 10, 9, 8, 7.",
      rules?.weli && "The 6 of Schell is called the Weli.",
    ]),
    "Schlag and trump": rules ? NAMING[rules.naming] : ANY_NAMING,
    "The cards, best first": sentences([
      rules?.kritische &&
        `The Kritische: Max (Herz König), Belli (${rules.weli ? "the Weli" : "Schell 7"}) and Spitz (Eichel 7).`,
      rules?.guater && "The Guater: the trump one rank above the Schlag, or the 7 above the Ass.",
      "The Rechter: the Schlag in the trump suit.",
      "The Linke: the other Schlag cards, of which the first played wins.",
      "Other trumps, and then the suit led, by rank.",
      rules?.weli &&
        !rules.kritische &&
        `The Weli is the lowest ${rules.weli_trump ? "trump" : "Schell"}; as Schlag it is the Rechter.`,
    ]),
    Playing: sentences([
      "Forehand leads, and then each trick's winner. You need not follow suit.",
      rules ? OBLIGATIONS[rules.obligation] : "At most tables a trump lead must be answered.",
      rules?.all_tricks && "All five tricks are played.",
    ]),
    Raising: sentences([
      (!rules || rules.raising) &&
        "Before your card you may offer to play for one point more. The other side holds, or " +
          "folds and gives you the old stake. No side raises twice in a row.",
    ]),
    Gestrichen:
      rules && rules.gestrichen !== "off"
        ? `A side within 2 of the target may not raise. ${GESTRICHEN[rules.gestrichen]}`
        : "",
    "Before the naming": sentences([
      rules?.schoenere && "Schönere: forehand and dealer may agree on new cards for all.",
      rules?.schlagtausch && "Schlagtausch: they may agree to swap what they name.",
      rules?.schlecken && "Schlecken: whoever cuts a Kritischer keeps it.",
      rules?.maschine && "Maschine: a hand with all three Kritische wins 2 at once.",
    ]),
    Controls:
      "Click a raised card, or drag it to the table. With the keyboard, use the arrows and " +
      "Enter. Drag from a played card or a name to point at something for all to see.",
  };
  const suits = SUITS.map((name, suit) => html("span", {}, suitIcon(suit), name));
  const pictures = { [PACK]: html("p", { class: "wt-suits" }, suits) };
  return Object.entries(panel).flatMap(([heading, text]) =>
    text ? [{ heading, text, picture: Reflect.get(pictures, heading) }] : [],
  );
}
