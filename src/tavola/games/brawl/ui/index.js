import { fill, html } from "/web/dom.js";
import { t, tn } from "/web/words.js";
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
  if (event.type === "dealt") return t("Fight!");
  const name = table.name(event.seat);
  if (event.type === "chose") {
    const character = event.character && characterName(event.character);
    if (character) return t("{name} picks {character}.", { name, character });
    return t("{name} will pick again.", { name });
  }
  if (event.type !== "played") return null;
  const v = { name, card: cardName(event.card), rival: table.name(1 - event.seat) };
  if (event.side === event.seat) return t("{name} plays a {card}.", v);
  if (event.side !== null) return t("{name} plays a {card} on {rival}'s side.", v);
  if (event.card === "base") return t("{name} adds a base.", v);
  if (event.card === "clear") return t("{name} clears a base.", v);
  if (event.card === "freeze") return t("{name} freezes a base.", v);
  return t("{name} plays a {card} on a base.", v);
}

/** @param {View} view @param {number} seat */
export function summary(view, seat) {
  const { character } = view.fighters[seat];
  if (!character) return "";
  const score = tn("{count} point", "{count} points", view.score[seat]);
  return characterName(character) + (view.bases.length ? `, ${score}` : "");
}

export const rules = () => ({
  [t("No turns")]: t(
    "Both players play at once, as fast as they like. Draw a card, then play it or draw the next. You may take back your top discard, but your deck is never refilled.",
  ),
  [t("Winning")]: t(
    "Each base goes to the player with more hits on their side of it; a tie goes to its owner, whose face it shows. A star marks who is ahead. The round ends when every base is frozen, and the higher score wins.",
  ),
  [t("Hits and blocks")]: t(
    "A hit starts an empty side or follows its own colour. A hit-2 counts two and must follow a hit of its colour. So must a block, which shuts that side until a press opens it for a plain hit. You may play on either side.",
  ),
  [t("Bases and clears")]: t(
    "A base goes at either end of the row, up to three. A clear removes a base at an end, with all that is on it, unless it is the only one.",
  ),
  [t("Modifiers")]: t(
    "These go on the base itself. A hold stops clears while it is on top. A null makes the base worth nothing, a double doubles it, and a reverse gives it to the lower count. A press cancels all modifiers under it.",
  ),
  [t("Freezes")]: t(
    "Your last three cards are freezes. Nothing can be played on a frozen base, and it cannot be cleared.",
  ),
  [t("Keys")]: t(
    "Space draws, discarding what you hold. S discards, or takes the discard back. For the left, middle and right base: E R T play on their side, D F G on the base, and C V B on your side. With a base in hand, D and G add it at the left or right. Or tap any pile.",
  ),
});
