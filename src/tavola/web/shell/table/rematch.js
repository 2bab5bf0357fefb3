// A rematch on other terms: proposing them, and showing them to the others.

import { post } from "../../sdk/api.js";
import { html } from "../../sdk/dom.js";
import { labelled, picker, schemaFields, valueText, visibleProperties } from "../../sdk/fields.js";
import { t } from "../../sdk/language.js";
import { formSheet } from "../../sdk/widgets.js";
import { clockText, named } from "../../sdk/words.js";
import { clockPicker } from "../lobby/new-table.js";

/** @import { Frame } from "./frame.js" */

/** @param {Frame} frame */
export function proposalText({ info, game, name }) {
  const { options, clock, seats } = info.rematch_terms ?? {};
  const schemas = new Map(visibleProperties(game.options).map(({ key, schema }) => [key, schema]));
  const changed = Object.entries(options ?? {}).map(([key, value]) => {
    const schema = schemas.get(key) ?? {};
    return `${schema.title ?? named(key)}: ${value === null ? "—" : valueText(schema, value)}`;
  });
  if (clock !== undefined) changed.push(clock ? clockText(clock) : t("No clock"));
  if (seats) changed.push(t("Seats: {names}", { names: seats.map(name).join(", ") }));
  const changes = changed.join(" · ") || t("no changes");
  return t("Proposed for the rematch: {changes}", { changes });
}

/**
 * A list for each seat. Choosing someone swaps them with whoever had the seat.
 * @param {Frame} frame
 */
function seatPickers({ info, name }) {
  const standing = info.rematch_terms?.seats;
  const order = [...(standing ?? info.seats.keys())];
  const fields = order.map((taker, seat) => {
    const { select, read } = picker(
      info.seats.map((_, each) => [each, name(each)]),
      taker,
    );
    select.onchange = () => {
      const other = order.indexOf(read());
      [order[seat], order[other]] = [order[other], order[seat]];
      fields[other].selectedIndex = order[other];
    };
    return select;
  });
  const labels = fields.map((select, seat) =>
    labelled(t("Seat {number}", { number: seat + 1 }), select),
  );
  const lists = html("div", { class: "fields", hidden: !standing }, labels);
  const chosen = html("input", { type: "checkbox", checked: Boolean(standing) });
  chosen.onchange = () => lists.toggleAttribute("hidden", !chosen.checked);
  return {
    elements: [labelled(t("Choose the seats"), chosen), lists],
    read: () => (chosen.checked ? order : undefined),
  };
}

/**
 * @param {Frame} frame
 * @param {() => void} asked Called as the request goes out.
 */
export function openRematchForm(frame, asked) {
  const { info, game } = frame;
  const standing = info.rematch_terms ?? {};
  const options = schemaFields(game.options, {
    fold: true,
    values: { ...info.options, ...standing.options },
  });
  const before = options.read();
  const clock = clockPicker(standing.clock === undefined ? info.clock : standing.clock, info.rated);
  const seats = seatPickers(frame);
  const propose = async () => {
    // Only what was changed is sent, since a game may carry options over by itself.
    const [now, changed] = [options.read(), { ...standing.options }];
    for (const key of Object.keys({ ...before, ...now })) {
      if (JSON.stringify(now[key]) !== JSON.stringify(before[key])) changed[key] = now[key] ?? null;
    }
    asked();
    await post(`/api/tables/${info.id}/rematch`, {
      options: Object.keys(changed).length ? changed : undefined,
      clock: clock.read() === info.clock && standing.clock === undefined ? undefined : clock.read(),
      seats: seats.read(),
    });
  };
  formSheet(
    t("A rematch with changes"),
    t("Ask for this rematch"),
    propose,
    !game.realtime && labelled(t("Clock"), clock.select),
    options.element,
    info.seats.length > 1 && seats.elements,
  );
}
