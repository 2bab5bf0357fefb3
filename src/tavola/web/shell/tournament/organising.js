// What only the organiser can do.

import { html } from "../../sdk/dom.js";
import { labelled, picker } from "../../sdk/fields.js";
import { t } from "../../sdk/language.js";
import { button, choice, confirmFirst, formSheet, sheet } from "../../sdk/widgets.js";
import { numberInput } from "./form.js";
import { entryCount } from "./words.js";

/** @import { EntryInfo, TournamentGame } from "../../sdk/protocol" */
/** @import { Cup } from "./cup.js" */

/** @param {Cup} cup */
export function takesEntries({ info }) {
  const isLastRound = info.round >= (info.terms.rounds ?? Infinity);
  return info.status !== "finished" && !info.seeds.length && !isLastRound;
}

/** @param {Cup} cup */
export function organiserButtons(cup) {
  const { status, rounds, entries } = cup.info;
  const isBetweenRounds = status === "playing" && rounds.at(-1)?.over;
  return [
    status === "waiting" && button(t("Start…"), () => openStart(cup), "primary"),
    isBetweenRounds && button(t("Start the next round"), () => cup.do("start"), "primary"),
    entries.filter(cup.lacksPartner).length > 1 &&
      button(t("Draw partners"), () => cup.do("partners")),
    status === "waiting" && button(t("Add bots"), () => openBots(cup)),
  ];
}

/** @param {Cup} cup */
function openStart(cup) {
  const { terms, entries, side_size } = cup.info;
  const count = Math.floor(entries.flatMap((entry) => entry.members).length / side_size);
  let enough = 1; // as many as a knockout would take
  while ((terms.players / side_size) ** enough < count) enough++;
  const usual = Math.max(1, Math.min(terms.rounds ?? enough, count - 1));
  const rounds = terms.format === "swiss" && numberInput(usual, 1);
  const alone = entries.filter(cup.lacksPartner).length;
  formSheet(
    t("Start with {entries}?", { entries: entryCount(count) }),
    t("Start the tournament"),
    () => cup.do("start", { rounds: rounds ? rounds.valueAsNumber : null }),
    html("p", {}, t("Everyone is taken to their table.")),
    alone > 1 && html("p", {}, t("Those who are alone are drawn a partner.")),
    rounds && labelled(t("Rounds"), rounds),
  );
}

/**
 * @param {Cup} cup
 * @param {EntryInfo} [entry] The one that gets a bot as its partner.
 */
export function openBots(cup, entry) {
  const bots = picker(cup.game.bots.map((bot) => [bot.name, bot.title]));
  const count = numberInput(1, 1, 64);
  const add = async () => {
    for (let added = 0; added < count.valueAsNumber; added++) {
      await cup.do("entries", { bot: bots.read(), entry: entry?.id });
    }
  };
  formSheet(
    entry ? t("A bot as partner") : t("Add bots"),
    t("Add"),
    add,
    labelled(t("Bot"), bots.select),
    !entry && labelled(t("Entries"), count),
  );
}

/**
 * @param {Cup} cup
 * @param {EntryInfo} entry
 */
export function openEntryMenu(cup, entry) {
  const { id, name, state } = entry;
  const alone = cup.lacksPartner(entry);
  const others = [...cup.entries.values()].filter((e) => e.id !== id && cup.lacksPartner(e));
  const choosePartner = () => {
    const other = picker(others.map((each) => [each.id, each.name]));
    const join = () => cup.do("partners", { entries: [id, other.read()] });
    formSheet(name, t("Make them partners"), join, labelled(t("Partner"), other.select));
  };
  const consequence =
    cup.info.status === "playing" && state === "in"
      ? t("They forfeit a game that they are playing, and keep their points.")
      : t("They cannot enter again.");
  sheet(
    name,
    state !== "in" &&
      !alone &&
      choice("play", t("Admit"), t("They play from the next round."), () =>
        cup.do(`entries/${id}/admit`),
      ),
    alone &&
      others.length > 0 &&
      choice("person", t("Choose a partner"), t("Someone else who is alone."), choosePartner),
    alone &&
      choice("bot", t("A bot as partner"), t("It plays every round."), () => openBots(cup, entry)),
    state !== "removed" &&
      choice("stop", t("Remove"), consequence, () =>
        confirmFirst(t("Remove {name}", { name }), consequence, () => cup.remove(id), t("Cancel")),
      ),
  );
}

/**
 * @param {Cup} cup
 * @param {TournamentGame} game
 */
export function openResultForm(cup, { table, entries, result }) {
  /** @type {[number | null, string][]} */
  const choices = entries.map((entry) => [entry, cup.name(entry)]);
  const winner = picker([...choices, [null, t("Drawn")]], result && (result.winners[0] ?? null));
  const byPoints = cup.info.terms.scoring === "points";
  const scores = byPoints ? entries.map((_, at) => numberInput(result?.scores?.[at] ?? 0)) : [];
  for (const input of scores) {
    input.step = "any";
    input.oninput = () => {
      const values = scores.map((each) => each.valueAsNumber);
      const best = values.flatMap((value, at) => (value === Math.max(...values) ? at : []));
      winner.select.selectedIndex = best.length === 1 ? best[0] : entries.length;
    };
  }
  const note = html("input", { maxlength: 200 });
  const send = () =>
    cup.do("results", {
      table,
      winners: entries.filter((entry) => entry === winner.read()),
      scores: byPoints ? scores.map((each) => each.valueAsNumber) : null,
      note: note.value,
    });
  formSheet(
    result ? t("Correct the result") : t("Set the result"),
    t("Save the result"),
    send,
    !result && html("p", {}, t("This stops the game that is being played.")),
    scores.map((input, at) => labelled(t("Score of {name}", { name: choices[at][1] }), input)),
    labelled(t("Winner"), winner.select),
    labelled(t("Reason"), note, t("Everyone sees the old result, the new one and this.")),
  );
}

/** @param {Cup} cup */
export function callOff(cup) {
  const consequence = t("Its games stop now. The results so far stay.");
  confirmFirst(t("Call off the tournament"), consequence, () => cup.do("abort"), t("Cancel"));
}
