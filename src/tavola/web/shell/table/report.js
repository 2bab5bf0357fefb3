// Telling the server's moderators of a line of chat, or of a player.

import { post } from "../../sdk/api.js";
import { html } from "../../sdk/dom.js";
import { labelled, picker } from "../../sdk/fields.js";
import { t, tc } from "../../sdk/language.js";
import { formSheet, toast } from "../../sdk/widgets.js";

/** @import { ChatLine, TableInfo } from "../../sdk/protocol" */

const LINES_OFFERED = 100;

/**
 * @param {TableInfo} info
 * @param {ChatLine[]} lines The oldest first.
 * @param {number | null} own The viewer's seat.
 */
export function openReport(info, lines, own) {
  /** @type {[object, string][]} */
  const choices = lines
    .filter(({ seat }) => seat === null || seat !== own)
    .slice(-LINES_OFFERED)
    .reverse()
    .map(({ number, name, text }) => [
      { line: number },
      t("{name} said: {text}", { name, text: text.slice(0, 80) }),
    ]);
  for (const [seat, who] of info.seats.entries()) {
    if (who && seat !== own) choices.push([{ seat }, t("The player {name}", { name: who.name })]);
  }
  if (!choices.length) return toast(t("There is nobody here to report."));
  const subject = picker(choices);
  const reason = html("textarea", { maxlength: 500, rows: 3 });
  const send = async () => {
    await post("/api/reports", { table: info.id, ...subject.read(), reason: reason.value });
    toast(t("Thank you. A moderator will read your report."));
  };
  const fields = [
    labelled(tc("report", "About"), subject.select),
    labelled(t("What is wrong?"), reason, t("The player is not told who reported them.")),
  ];
  formSheet(t("Report to the moderators"), t("Send report"), send, fields);
}
