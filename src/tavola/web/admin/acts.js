// A button for each thing that a moderator can do. Each says what will happen, and asks why.

import { client } from "../sdk/api.js";
import { html } from "../sdk/dom.js";
import { labelled } from "../sdk/fields.js";
import { button, copyable, formSheet, sheet, toast } from "../sdk/widgets.js";

/** @import { Child } from "../sdk/dom.js" */

/** The token stays in memory: games' scripts can read this origin's storage. */
export const moderator = { id: "", name: "", token: "" };

/**
 * @param {string} method
 * @param {string} path Under /api/admin/.
 * @param {object} [body]
 */
export const ask = (method, path, body) =>
  client.request(method, `/api/admin/${path}`, body, moderator);

/**
 * @param {string} label
 * @param {string} effect
 * @param {string} request The method and the path.
 * @param {() => [Child, () => object]} [more] Further fields, and what they add to the body.
 */
function act(label, effect, request, more = () => [null, () => ({})]) {
  const open = () => {
    const [fields, values] = more();
    const reason = html("input", { maxlength: 500, autocomplete: "off" });
    const submit = async () => {
      const [method, path] = request.split(" ");
      const why = { reason: reason.value, moderator: moderator.name };
      const { url } = await ask(method, path, { ...why, ...values() });
      dispatchEvent(new Event("tavola:moderated"));
      if (url) sheet(label, html("p", {}, effect), copyable(label, url));
      else toast("Done. It is in the log.");
    };
    const hint = "It is logged. A player can download the reasons for what was done to them.";
    const why = labelled("Reason", reason, hint);
    formSheet(label, label, submit, html("p", {}, effect), fields, why);
  };
  return button(label, open, "small");
}

/** @returns {[Child, () => object]} */
function duration() {
  const hours = html("input", { type: "number", min: 1, max: 1e6, value: 24 });
  const field = labelled("Hours", hours, "Leave it empty for no end.");
  return [field, () => ({ hours: hours.valueAsNumber || null })];
}

/** @returns {[Child, () => object]} */
function newName() {
  const name = html("input", { required: true, autofocus: true, autocomplete: "off" });
  const lock = html("input", { type: "checkbox", checked: true });
  const fields = [labelled("New name", name), labelled("Keep them from changing it", lock)];
  return [fields, () => ({ name: name.value, lock: lock.checked })];
}

/**
 * @param {string} id
 * @param {string} name
 */
export const playerActs = (id, name) => ({
  mute: act("Mute", `${name} plays on, but cannot chat.`, `POST players/${id}/mute`, duration),
  unmute: act("Unmute", `${name} can chat again.`, `DELETE players/${id}/mute`),
  ban: act("Ban", `${name} is disconnected and kept out.`, `POST players/${id}/ban`, duration),
  unban: act("Unban", `${name} can play again.`, `DELETE players/${id}/ban`),
  rename: act(
    "Rename",
    `${name} gets a new name, at all their tables and on their chat.`,
    `POST players/${id}/rename`,
    newName,
  ),
  passwordLink: act(
    "Password link",
    `Whoever opens the link can set the password of ${name}, once and within a day.`,
    `POST players/${id}/password-link`,
  ),
  erase: act(
    "Delete account",
    `${name} loses their name, chat and ratings. This cannot be undone.`,
    `DELETE players/${id}`,
  ),
});

/**
 * @param {string} table
 * @param {number} line
 */
export const deleteLine = (table, line) =>
  act("Delete line", "It goes from open pages too.", `DELETE tables/${table}/lines/${line}`);

/** @param {string} id */
export const closeTable = (id) =>
  act(
    "Close table",
    "A game ends with no winner and is unlisted. A waiting table is deleted. This cannot be undone.",
    `POST tables/${id}/close`,
  );

/** @param {string} id */
export const closeTournament = (id) =>
  act(
    "Close tournament",
    "It is called off and loses its name. The results so far stay. This cannot be undone.",
    `POST tournaments/${id}/close`,
  );

/** @param {string} id */
export const voidRatings = (id) =>
  act("Void ratings", "What this game changed in ratings is taken back.", `POST tables/${id}/void`);

/** @param {string} id */
export const closeReport = (id) =>
  act("Close report", "It is marked as dealt with.", `POST reports/${id}/close`);

/** @param {string} id */
export const undo = (id) => act("Undo", "This act is reversed.", `POST log/${id}/undo`);
