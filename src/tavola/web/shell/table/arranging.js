// What its creator may do to the seats of a waiting table.

import { post } from "../../sdk/api.js";
import { t } from "../../sdk/language.js";
import { choice } from "../../sdk/widgets.js";

/** @import { TableInfo } from "../../sdk/protocol" */

/**
 * @param {TableInfo} info
 * @param {number} seat One that is taken.
 */
export function arrangingChoices({ id, seats, yours, status, creator_seat }, seat) {
  const who = seats[seat];
  if (!who || !yours || status !== "waiting") return [];
  const path = `/api/tables/${id}`;
  const moves = seats.map((other, to) => {
    const order = [...seats.keys()].with(seat, to).with(to, seat);
    const [label, hint] = other
      ? [
          t("Swap with {name}", { name: other.name }),
          t("They have seat {number}.", { number: to + 1 }),
        ]
      : [t("Move to seat {number}", { number: to + 1 }), t("It is free.")];
    return to !== seat && choice("swap", label, hint, () => post(`${path}/arrange`, { order }));
  });
  if (seat === creator_seat) return moves;
  const removal = who.bot ? t("The seat is free again.") : t("They cannot sit down here again.");
  return [
    ...moves,
    !who.bot &&
      !who.old_client &&
      choice("person", t("Make them the host"), t("They run this table in your place."), () =>
        post(`${path}/creator`, { seat }),
      ),
    choice("stop", t("Remove from the table"), removal, () => post(`${path}/remove`, { seat })),
  ];
}
