// A pile has one text for the eye and a fuller one for screen readers.

import { html } from "/web/dom.js";

export const SEEN_ONLY = { "aria-hidden": "true" };

/** @param {string} text */
export const spoken = (text) => html("span", { class: "visually-hidden" }, text);
