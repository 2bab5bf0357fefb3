import { fill, html } from "/web/dom.js";
import { counted } from "/web/words.js";
import { cardName } from "./cards.js";
import { Choosing } from "./choosing.js";
import { Fight } from "./fight.js";
import { characterName } from "./portraits.js";

/** @import { GameEvent, Snapshot, Table, View } from "./types.d.ts" */

/** @param {HTMLElement} root @param {Table} table */
export function mount(root, table) {
  const board = html("div", { class: "brawl tv-bare" });
  fill(root, board);
  /** @type {Fight | Choosing | undefined} */
  let screen;
  /** @type {number | null} */
  let viewer = null;
  let choosing = false;
  /** Space is pressed early in the countdown and late at the end. @param {KeyboardEvent} event */
  const keepStill = (event) => {
    const scrolls = event.code === "Space" && event.target === document.body;
    if (scrolls && viewer !== null && !choosing) event.preventDefault();
  };
  document.addEventListener("keydown", keepStill);
  return {
    /** @param {Snapshot} snapshot */
    update(snapshot) {
      const Wanted = snapshot.view.bases.length ? Fight : Choosing;
      if (!(screen instanceof Wanted) || viewer !== snapshot.seat) {
        screen?.destroy();
        viewer = snapshot.seat;
        screen = new Wanted(table, viewer);
        fill(board, screen.element);
      }
      screen.update(snapshot);
      // On a phone the list of characters is long, and the fight would begin out of sight.
      const wasChoosing = choosing;
      choosing = snapshot.view.phase === "choosing";
      if (wasChoosing && !choosing && snapshot.events.length) scrollTo(0, 0);
    },
    destroy() {
      document.removeEventListener("keydown", keepStill);
      screen?.destroy();
    },
  };
}

/** Draws and discards come too fast to read, so the log leaves them out. @param {GameEvent} event @param {Table} table */
export function describe(event, table) {
  if (event.type === "dealt") return "Fight!";
  const who = table.name(event.seat);
  if (event.type === "chose") {
    const { character } = event;
    return character ? `${who} picks ${characterName(character)}.` : `${who} will pick again.`;
  }
  if (event.type !== "played") return null;
  const card = cardName(event.card);
  if (event.side === event.seat) return `${who} plays a ${card}.`;
  if (event.side !== null) return `${who} plays a ${card} on ${table.name(event.side)}'s side.`;
  const verb = { base: "adds", clear: "clears", freeze: "freezes" }[card];
  return verb ? `${who} ${verb} a base.` : `${who} plays a ${card} on a base.`;
}

/** @param {View} view @param {number} seat */
export function summary(view, seat) {
  const { character } = view.fighters[seat];
  if (!character) return "";
  const score = view.bases.length ? `, ${counted(view.score[seat], "point")}` : "";
  return characterName(character) + score;
}

export function rules() {
  return Object.entries({
    "No turns":
      "Both players play at once, as fast as they like. Draw a card, then play it or draw the " +
      "next. You may take back your top discard, but your deck is never refilled.",
    Winning:
      "Each base goes to the player with more hits on their side of it; a tie goes to its " +
      "owner, whose face it shows. A star marks who is ahead. The round ends when every base " +
      "is frozen, and the higher score wins.",
    "Hits and blocks":
      "A hit starts an empty side or follows its own colour. A hit-2 counts two and must " +
      "follow a hit of its colour. So must a block, which shuts that side until a press opens " +
      "it for a plain hit. You may play on either side.",
    "Bases and clears":
      "A base goes at either end of the row, up to three. A clear removes a base at an end, " +
      "with all that is on it, unless it is the only one.",
    Modifiers:
      "These go on the base itself. A hold stops clears while it is on top. A null makes the " +
      "base worth nothing, a double doubles it, and a reverse gives it to the lower count. A " +
      "press cancels all modifiers under it.",
    Freezes:
      "Your last three cards are freezes. Nothing can be played on a frozen base, and it cannot " +
      "be cleared.",
    Keys:
      "Space draws, discarding what you hold. S discards, or takes the discard back. For the " +
      "left, middle and right base: E R T play on their side, D F G on the base, and C V B on " +
      "your side. With a base in hand, D and G add it at the left or right. Or tap any pile.",
  }).map(([heading, text]) => ({ heading, text }));
}
