// The rules panel.

import { html } from "/web/dom.js";
import { t } from "/web/words.js";
import { suitIcon } from "./art.js";
import { cardName, SUITS, WELI } from "./words.js";

/** @import { HouseRules } from "./types.d.ts" */

const NAMING = {
  shown: t(
    "Forehand and dealer each show the other one card. The rank of forehand's is the Schlag, and the suit of the dealer's is trump. Their partners play blind, and must work both out.",
  ),
  aloud: t("Forehand names a rank, the Schlag. Then the dealer names the trump suit."),
  dealt: t(
    "The rank of forehand's first card is the Schlag, and the suit of the dealer's first card is trump. Only these two are told; their partners play blind.",
  ),
  unknown: t(
    "Forehand gives a rank, the Schlag, and the dealer the trump suit. In open Watten they say them aloud. In blind Watten only these two know, and their partners must work it out.",
  ),
};
const OBLIGATIONS = {
  zugeben: t(
    "When trump is led, everyone must answer with a trump or a Linker, if holding a trump below the Rechter.",
  ),
  "zugeben-seers": t(
    "When trump is led, forehand and dealer must answer with a trump or a Linker, if holding a trump below the Rechter.",
  ),
  "follow-seers": t("When trump is led, forehand and dealer must play that suit if they can."),
  "trumpf-oder-kritisch": t(
    "When the Rechter opens a deal, you must play a trump or a Kritischer until it is beaten.",
  ),
  none: "",
  unknown: t("At most tables a trump lead must be answered."),
};
const GESTRICHEN = {
  tirol: t("If it leads by 4 or more, it must play for 4 or fold."),
  bavarian: t("If it alone is so near, it must play for 3 or fold."),
  off: "",
};

/** @param {string} heading @param {...(string | false | undefined)} sentences */
const section = (heading, ...sentences) => ({ heading, text: sentences.filter(Boolean).join(" ") });

/** @param {Partial<HouseRules>} rules Empty before the first deal, when only the outline can be given. */
export function explain(rules) {
  const { weli, kritische, naming = "unknown", obligation = "unknown", gestrichen = "off" } = rules;
  const raising = rules.raising || !rules.preset;
  const belli = cardName(weli ? WELI : 0);
  const lowest = rules.weli_trump ? t("trump") : SUITS[0];
  const suits = SUITS.map((name, suit) => html("span", {}, suitIcon(suit), name));
  const pack = section(
    t("The pack"),
    t("Each of the four suits runs Ass (A), König (K), Ober (O), Unter (U), 10, 9, 8, 7."),
    weli && t("The 6 of Schell is called the Weli."),
  );
  return [
    section(
      t("The aim"),
      t("Everyone gets five cards. The side that takes three tricks wins the deal, and 2 points."),
      t("The first to reach {target} wins.", { target: rules.target ?? t("the target") }),
      t("The player after the dealer is called forehand."),
      t("Four play as two pairs; of three, forehand plays alone."),
    ),
    { ...pack, picture: html("p", { class: "wt-suits" }, suits) },
    section(t("Schlag and trump"), NAMING[naming]),
    section(
      t("The cards, best first"),
      kritische &&
        t("The Kritische: Max (Herz König), Belli ({belli}) and Spitz (Eichel 7).", { belli }),
      rules.guater && t("The Guater: the trump one rank above the Schlag, or the 7 above the Ass."),
      t("The Rechter: the Schlag in the trump suit."),
      t("The Linke: the other Schlag cards, of which the first played wins."),
      t("Other trumps, and then the suit led, by rank."),
      weli &&
        !kritische &&
        t("The Weli is the lowest {lowest}; as Schlag it is the Rechter.", { lowest }),
    ),
    section(
      t("Playing"),
      t("Forehand leads, and then each trick's winner. You need not follow suit."),
      OBLIGATIONS[obligation],
      rules.all_tricks && t("All five tricks are played."),
    ),
    section(
      t("Raising"),
      raising &&
        t(
          "Before your card you may offer to play for one point more. The other side holds, or folds and gives you the old stake. No side raises twice in a row.",
        ),
    ),
    section(
      t("Gestrichen"),
      gestrichen !== "off" && t("A side within 2 of the target may not raise."),
      GESTRICHEN[gestrichen],
    ),
    section(
      t("Before the naming"),
      rules.schoenere && t("Schönere: forehand and dealer may agree on new cards for all."),
      rules.schlagtausch && t("Schlagtausch: they may agree to swap what they name."),
      rules.schlecken && t("Schlecken: whoever cuts a Kritischer keeps it."),
      rules.maschine && t("Maschine: a hand with all three Kritische wins 2 at once."),
    ),
    section(
      t("Controls"),
      t(
        "Click a raised card, or drag it to the table. With the keyboard, use the arrows and Enter.",
      ),
      t("Drag from a played card or a name to point at something for all to see."),
    ),
  ].filter(({ text }) => text);
}
