// The form for a new tournament.

import { post } from "../../sdk/api.js";
import { html } from "../../sdk/dom.js";
import { folder, labelled, picker, schemaFields } from "../../sdk/fields.js";
import { loadGameTexts, t } from "../../sdk/language.js";
import { urlOf } from "../../sdk/urls.js";
import { form, sheet, submitButton } from "../../sdk/widgets.js";
import { duration } from "../../sdk/words.js";
import { clockPicker, sizePicker } from "../lobby/new-table.js";
import { formatName } from "./words.js";

/** @import { GameInfo, NewTournament, TournamentFormat } from "../../sdk/protocol" */

const MINUTE = 60;
const DAY = 86400;
/** @type {[TournamentFormat, number][]} */
const FORMATS = [
  ["swiss", 0],
  ["swiss", 4],
  ["swiss", 8],
  ["round_robin", 0],
  ["knockout", 0],
];

/**
 * @param {number} value
 * @param {number} [min]
 * @param {number} [max]
 */
export const numberInput = (value, min, max) =>
  html("input", { type: "number", value, min, max, required: true });

/** @param {boolean} [checked] */
const checkbox = (checked) => html("input", { type: "checkbox", checked });

/**
 * @param {number[]} usual
 * @param {number} initial
 * @param {(seconds: number) => string} text
 */
function timePicker(usual, initial, text) {
  const times = [...new Set([...usual, initial])].sort((a, b) => a - b);
  return picker(
    times.map((seconds) => [seconds, text(seconds)]),
    initial,
  );
}

/** @param {Partial<NewTournament>} given */
function timeFields({ by_hand, pause_s = 30, no_show_s = 5 * MINUTE, round_s = 0 }) {
  const limits = [0, ...[10, 20, 30, 45, 60, 120].map((n) => n * MINUTE), DAY, 7 * DAY];
  const limit = timePicker(limits, round_s, (s) => (s ? duration(s) : t("No limit")));
  const noShow = timePicker(
    [...[1, 2, 5, 10, 30].map((n) => n * MINUTE), DAY],
    no_show_s,
    duration,
  );
  const pause = timePicker(
    [0, 30, 2 * MINUTE, 10 * MINUTE, Infinity],
    by_hand ? Infinity : pause_s,
    (s) => {
      if (s === Infinity) return t("When I start it");
      return s ? t("After {time}", { time: duration(s) }) : t("At once");
    },
  );
  return {
    elements: [
      html(
        "div",
        { class: "pair" },
        labelled(t("A round may last"), limit.select),
        labelled(t("Time to come"), noShow.select),
      ),
      labelled(t("The next round starts"), pause.select),
    ],
    read: () => ({
      round_s: limit.read(),
      no_show_s: noShow.read(),
      ...(pause.read() === Infinity
        ? { by_hand: true }
        : { by_hand: false, pause_s: pause.read() }),
    }),
  };
}

/** @param {Partial<NewTournament>} given */
function scoringFields({ scoring = "wins", win_bonus = 0, walkover_points = 0 }) {
  const kind = picker(
    [
      ["wins", t("Wins")],
      ["points", t("The game’s score, and a bonus for a win")],
    ],
    scoring,
  );
  const [bonus, walkover] = [numberInput(win_bonus, 0), numberInput(walkover_points, 0)];
  const amounts = html(
    "div",
    { class: "pair", hidden: scoring === "wins" },
    labelled(t("Bonus for a win"), bonus),
    labelled(t("Score of a walkover"), walkover),
  );
  kind.select.onchange = () => amounts.toggleAttribute("hidden", kind.read() === "wins");
  return {
    elements: [labelled(t("What counts"), kind.select), amounts],
    read: () => ({
      scoring: kind.read(),
      win_bonus: bonus.valueAsNumber,
      walkover_points: walkover.valueAsNumber,
    }),
  };
}

/**
 * @param {GameInfo} game
 * @param {string} [preset]
 */
export async function openNewTournament(game, preset) {
  await loadGameTexts(game.name);
  /** @type {Partial<NewTournament>} */
  const given = preset ? game.tournaments[preset] : { options: game.usual_options };
  const title = given.name ?? t("{game} tournament", { game: game.title });
  const name = html("input", { value: title, required: true, maxlength: 60 });
  const size = sizePicker(
    { ...game, usual_players: given.players ?? game.usual_players },
    2,
    t("At each table"),
  );
  const format = picker(
    FORMATS.map((each) => [each, formatName(...each)]),
    FORMATS.find(([format, top]) => format === given.format && top === (given.top ?? 0)),
  );
  const options = schemaFields(game.options, { fold: true, values: given.options ?? {} });
  const [times, scoring] = [timeFields(given), scoringFields(given)];
  const clock = clockPicker(given.clock);
  const [drawn, mirrored] = [checkbox(given.drawn_partners), checkbox(given.mirrored)];
  const deals = numberInput(given.deals ?? 1, 1, 100);
  const create = async () => {
    const [chosen, top] = format.read();
    const { id } = await post("/api/tournaments", {
      name: name.value,
      game: game.name,
      preset,
      players: size.read(),
      format: chosen,
      top,
      rounds: chosen === "swiss" ? undefined : null,
      options: options.read(),
      clock: clock.read(),
      drawn_partners: drawn.checked,
      mirrored: mirrored.checked,
      deals: deals.valueAsNumber,
      ...times.read(),
      ...scoring.read(),
    });
    location.assign(urlOf(`/tournaments/${id}`));
  };
  sheet(
    t("A new tournament"),
    form(
      create,
      labelled(t("Name"), name),
      labelled(
        t("Format"),
        format.select,
        t("You choose the number of Swiss rounds at the start."),
      ),
      html(
        "div",
        { class: "pair" },
        size.field,
        !game.realtime && labelled(t("Clock"), clock.select),
      ),
      options.element,
      times.elements,
      folder(
        t("Scoring, partners and bots"),
        ...scoring.elements,
        labelled(t("Draw all partners"), drawn, t("In a game of teams, nobody chooses theirs.")),
        labelled(t("Deals in each pairing"), deals),
        labelled(t("Repeat each deal"), mirrored, t("With the sides swapped. For bots alone.")),
      ),
      submitButton(t("Make the tournament")),
    ),
  );
}
