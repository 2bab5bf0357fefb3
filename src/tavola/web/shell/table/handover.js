// Moving a seat to another device, or giving it to another person.

import { ensurePlayer, playerName, post, publicAddress, rename } from "../../sdk/api.js";
import { html } from "../../sdk/dom.js";
import { labelled } from "../../sdk/fields.js";
import { t } from "../../sdk/language.js";
import { attempt, button, closeSheet, copyable, formSheet, sheet } from "../../sdk/widgets.js";

/** @import { TableInfo } from "../../sdk/protocol" */

/**
 * Make a link to a seat. A player's own carries their name; any other asks its holder for one.
 * @param {TableInfo} info
 * @param {number} seat
 * @param {boolean} own
 */
export async function handOver({ id, seats }, seat, own) {
  const name = seats[seat]?.name ?? "";
  const { code } = await post(`/api/tables/${id}/handover`, { seat });
  const secret = new URLSearchParams({ claim: code, name: own ? name : "" });
  const advice = own
    ? t("Open this on your other device. Whoever opens it first gets your seat.")
    : t("Send this to whoever is to play for {name}. It works once the other players agree.", {
        name,
      });
  const withdraw = () => post(`/api/tables/${id}/consent`, { seat, agree: false }).then(closeSheet);
  sheet(
    t("A link to the seat"),
    html("p", {}, advice),
    copyable(t("Link to the seat"), await publicAddress(`/t/${id}#${secret}`)),
    button(t("Withdraw the link"), withdraw, "quiet"),
  );
}

/**
 * Use the code in the page's address, if there is one.
 * @param {string} id
 */
export async function claimSeat(id) {
  const { claim: code, name } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (!code) return;
  const claim = async () => {
    await post(`/api/tables/${id}/claim`, { code });
    history.replaceState(null, "", location.pathname + location.search);
    closeSheet();
  };
  if (name === "") {
    const input = html("input", { value: playerName(), required: true, autocomplete: "nickname" });
    const take = () => rename(input.value.trim()).then(claim);
    return formSheet(
      t("Take over a seat"),
      t("Take the seat"),
      take,
      labelled(t("Your name"), input),
    );
  }
  // An account's name is refused to a new guest, who then gets a made-up one.
  await ensurePlayer(name).catch(() => {});
  await attempt(claim, (why) => sheet(t("The seat was not handed over"), html("p", {}, why)));
}
