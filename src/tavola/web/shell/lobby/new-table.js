// The form for a new table. The game's part of it is made from its options' schema.

import { post } from "../../sdk/api.js";
import { html } from "../../sdk/dom.js";
import { folder, labelled, picker, schemaFields } from "../../sdk/fields.js";
import { loadGameTexts, t } from "../../sdk/language.js";
import { urlOf } from "../../sdk/urls.js";
import { formSheet } from "../../sdk/widgets.js";
import { clockText, playerCount } from "../../sdk/words.js";

/** @import { Clock, GameInfo } from "../../sdk/protocol" */

/** @type {Clock[]} */
const CLOCKS = [
  { move_s: 15 },
  { move_s: 30 },
  { move_s: 60 },
  { move_s: 180 },
  { initial_s: 180, increment_s: 2 },
  { initial_s: 300, increment_s: 5 },
  { initial_s: 900, increment_s: 10 },
  { initial_s: 1800, increment_s: 20 },
  { move_s: 86400 },
  { move_s: 3 * 86400 },
];

/**
 * @param {GameInfo} game
 * @param {number} [fewest]
 */
export function sizePicker(
  { min_players, max_players: high, usual_players },
  fewest = 1,
  label = t("Players"),
) {
  const low = Math.max(min_players, fewest);
  const sizes = Array.from({ length: high - low + 1 }, (_, index) => low + index);
  const { select, read } = picker(
    sizes.map((size) => [size, playerCount(size)]),
    usual_players,
  );
  return { field: low < high && labelled(label, select), read };
}

/**
 * @param {Clock | null} [initial] It need not be one of the usual clocks.
 * @param {boolean} [required]
 */
export function clockPicker(initial = null, required = false) {
  const text = (/** @type {Clock | null} */ clock) => (clock ? clockText(clock) : t("No clock"));
  const clocks = [...(required ? [] : [null]), ...CLOCKS, initial];
  const byText = new Map(clocks.map((clock) => [text(clock), clock]));
  return picker(
    [...byText].map(([words, clock]) => [clock, words]),
    initial,
  );
}

/** @param {boolean} checked */
const checkbox = (checked) => html("input", { type: "checkbox", checked });

/** @param {GameInfo} game */
export async function openNewTable(game) {
  await loadGameTexts(game.name);
  const size = sizePicker(game);
  const options = schemaFields(game.options, { fold: true, values: game.usual_options });
  const clock = clockPicker();
  const [open, rated, presence, legacy, undo] = [true, false, true, false, true].map(checkbox);
  let undoWanted = true;
  undo.onchange = () => {
    undoWanted = undo.checked;
  };
  rated.onchange = legacy.onchange = () => {
    rated.disabled = legacy.checked;
    legacy.disabled = undo.disabled = rated.checked;
    undo.checked = !rated.checked && undoWanted;
    // The server gives every rated table a clock, so that nobody escapes a loss by staying away.
    clock.select.options[0].text = rated.checked ? t("A long clock") : t("No clock");
  };
  const create = async () => {
    const { id } = await post("/api/tables", {
      game: game.name,
      players: size.read(),
      options: options.read(),
      clock: clock.read(),
      public: open.checked,
      rated: rated.checked,
      presence: presence.checked,
      legacy: legacy.checked,
      undo: undo.checked,
    });
    await post(`/api/tables/${id}/seats`);
    location.assign(urlOf(`/t/${id}`));
  };
  formSheet(
    t("A table for {game}", { game: game.title }),
    t("Set the table"),
    create,
    html(
      "div",
      { class: "pair" },
      size.field,
      !game.realtime && labelled(t("Clock"), clock.select),
    ),
    options.element,
    labelled(t("Public"), open, t("Listed in the lobby, for anyone to join or watch.")),
    labelled(t("Rated"), rated, t("Counts for the leaderboard. No bots.")),
    folder(
      t("More about the table"),
      labelled(t("Emotes and pointing"), presence, t("Turn off so that partners cannot signal.")),
      !game.realtime &&
        labelled(t("Undo"), undo, t("Moves can be taken back. Never in a rated game.")),
      game.legacy &&
        labelled(t("Open to old clients"), legacy, t("The game’s original client can join.")),
    ),
  );
}
