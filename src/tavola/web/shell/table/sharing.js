// A table's link, to copy or to scan.

import { publicAddress } from "../../sdk/api.js";
import { html } from "../../sdk/dom.js";
import { t, withElements } from "../../sdk/language.js";
import { urlOf } from "../../sdk/urls.js";
import { copyable, remark } from "../../sdk/widgets.js";

const THIS_COMPUTER = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/**
 * @param {string} id
 * @param {string} label
 */
export async function waysToShare(id, label) {
  const address = await publicAddress(`/t/${id}`);
  return [copyable(label, address), isLocal(address) ? adviceOnLan() : qrCode(id)];
}

/** @param {string} address */
const isLocal = (address) => THIS_COMPUTER.test(new URL(address).hostname);

function adviceOnLan() {
  const advice = t(
    "This link works on this computer only. For other devices, start the server with {flag}.",
  );
  return remark(withElements(advice, { flag: html("code", {}, "--lan") }));
}

/** @param {string} id */
function qrCode(id) {
  return html(
    "div",
    { class: "scan" },
    html("img", {
      class: "qr",
      src: urlOf(`/api/tables/${id}/qr.svg`),
      alt: t("The link as a QR code"),
    }),
    remark(t("Or point a phone’s camera here.")),
  );
}
