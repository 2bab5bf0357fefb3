// A table's or a tournament's link, to copy or to scan.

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
export const waysToShare = (id, label) =>
  waysToShareAddress(`/t/${id}`, `/api/tables/${id}/qr.svg`, label);

/**
 * @param {string} path Of the page.
 * @param {string} qrPath Of its QR code.
 * @param {string} label
 */
export async function waysToShareAddress(path, qrPath, label) {
  const address = await publicAddress(path);
  return [copyable(label, address), isLocal(address) ? adviceOnLan() : qrCode(qrPath)];
}

/** @param {string} address */
export const isLocal = (address) => THIS_COMPUTER.test(new URL(address).hostname);

export function adviceOnLan() {
  const advice = t(
    "This link works on this computer only. For other devices, start the server with {flag}.",
  );
  return remark(withElements(advice, { flag: html("code", {}, "--lan") }));
}

/** @param {string} path */
function qrCode(path) {
  return html(
    "div",
    { class: "scan" },
    html("img", {
      class: "qr",
      src: urlOf(path),
      alt: t("The link as a QR code"),
    }),
    remark(t("Or point a phone’s camera here.")),
  );
}
