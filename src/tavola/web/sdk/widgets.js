// Buttons, dialogs and notices.

import { ApiError } from "./client/errors.js";
import { fill, html } from "./dom.js";
import { icon } from "./icons.js";
import { fromServer, t } from "./language.js";
import { urlOf } from "./urls.js";

/** @import { Attributes, Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */

const TOAST_MS = 4000;

/** @param {string} id Of an element that the page's HTML has. */
export const place = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {...Child} text */
export const remark = (...text) => html("p", { class: "muted" }, ...text);

/** @param {...Child} children */
export const row = (...children) => html("div", { class: "cluster" }, ...children);

/** @param {string} text */
export const tag = (text, look = "") => html("span", { class: `tag ${look}` }, text);

/**
 * Assistive technology announces a live region again whenever it is written to.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {string} text */
export function toast(text) {
  const note = html("p", { class: "toast" }, text);
  const toasts = place("toasts");
  // Only what entered the top layer after an open dialog is drawn above its backdrop.
  if (document.querySelector("dialog[open]")) {
    toasts.popover = null;
    toasts.popover = "manual";
    toasts.showPopover();
  }
  fill(toasts, note);
  setTimeout(() => note.remove(), TOAST_MS);
}

/**
 * Run something that asks the server, and tell the player if it is refused.
 * @param {() => unknown} work
 * @param {(message: string) => void} [tell]
 */
export async function attempt(work, tell = toast) {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    tell(fromServer(error.message));
  }
}

/**
 * A listener that ignores repeats, such as a double click, while its work goes on.
 * @param {() => unknown} work
 * @param {(message: string) => void} [tell]
 */
function oneAtATime(work, tell) {
  let busy = false;
  return async () => {
    if (busy) return;
    busy = true;
    await attempt(work, tell).finally(() => {
      busy = false;
    });
  };
}

/**
 * @param {Child} label
 * @param {() => unknown} work
 * @param {string} [look] More classes.
 */
export function button(label, work, look = "") {
  return html(
    "button",
    { type: "button", class: `button ${look}`, onclick: oneAtATime(work) },
    label,
  );
}

/**
 * A link that looks like a button.
 * @param {Child} label
 * @param {string} path On this server.
 * @param {Attributes} [more]
 */
export const link = (label, path, look = "", more = {}) =>
  html("a", { class: `button ${look}`, href: urlOf(path), ...more }, label);

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function iconButton(name, label, onclick) {
  const attributes = { type: "button", class: "button quiet", "aria-label": label, title: label };
  return html("button", { ...attributes, onclick }, icon(name));
}

/**
 * A form that calls `submit` instead of loading another page.
 * @param {Attributes} attributes
 * @param {() => unknown} submit
 * @param {...Child} children
 */
export function plainForm(attributes, submit, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  return html("form", { ...attributes, onsubmit }, ...children);
}

/**
 * A form that shows the server's refusal above its last child, and keeps what was typed.
 * @param {() => unknown} submit
 * @param {...Child} children
 */
export function form(submit, ...children) {
  const error = html("p", { class: "form-error", role: "alert" });
  const work = () => {
    fill(error);
    return submit();
  };
  const send = oneAtATime(work, (message) => {
    fill(error, message);
    error.scrollIntoView({ block: "nearest" });
  });
  return plainForm({ class: "form" }, send, ...children.toSpliced(-1, 0, error));
}

/** @param {string} label */
export const submitButton = (label) => html("button", { class: "button primary" }, label);

/**
 * The buttons of a sheet's form that can be declined.
 * @param {string} yes
 * @param {string} no
 */
export const yesOrNo = (yes, no) => row(submitButton(yes), button(no, closeSheet));

/**
 * The target alone cannot tell: the dialog is also the target of a press on its scrollbar.
 * @param {MouseEvent} press
 * @param {HTMLDialogElement} dialog
 */
function isOnBackdrop({ target, x, y }, dialog) {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  return target === dialog && (x < left || x > right || y < top || y > bottom);
}

/** @type {HTMLDialogElement | undefined} */
let latestSheet;

export const closeSheet = () => latestSheet?.close();

/**
 * Open a modal dialog in place of any other.
 * @param {string} title
 * @param {...Child} children
 */
export function sheet(title, ...children) {
  closeSheet();
  /** @type {HTMLDialogElement} */
  const dialog = html(
    "dialog",
    {
      class: "sheet",
      "aria-label": title,
      onclose: () => dialog.remove(),
      onmousedown: (event) => isOnBackdrop(event, dialog) && dialog.close(),
    },
    html(
      "div",
      { class: "sheet-head" },
      html("h2", {}, title),
      iconButton("close", t("Close"), closeSheet),
    ),
    html("div", { class: "sheet-body stack" }, ...children),
  );
  document.body.append(dialog);
  dialog.showModal();
  latestSheet = dialog;
  return dialog;
}

/**
 * A sheet that is one form. It closes once `submit` has gone through.
 * @param {string} title
 * @param {string | HTMLElement} buttons The label of its one button, or a row of them.
 * @param {() => unknown} submit
 * @param {...Child} fields
 */
export function formSheet(title, buttons, submit, ...fields) {
  const work = async () => {
    await submit();
    dialog.close();
  };
  const foot = typeof buttons === "string" ? submitButton(buttons) : buttons;
  const dialog = sheet(title, form(work, ...fields, foot));
}

/**
 * One entry of a menu in a sheet.
 * @param {IconName} name
 * @param {string} label
 * @param {string} hint
 * @param {() => unknown} work
 */
export function choice(name, label, hint, work) {
  const choose = () => {
    closeSheet();
    return work();
  };
  return button([icon(name), html("span", {}, label), html("small", {}, hint)], choose, "choice");
}

/**
 * Ask before something that cannot be undone.
 * @param {string} label
 * @param {string} consequence
 * @param {() => unknown} work
 */
export function confirmFirst(label, consequence, work, decline = t("Keep playing")) {
  const question = t("{action}?", { action: label });
  formSheet(question, yesOrNo(label, decline), work, html("p", {}, consequence));
}

/**
 * A link to hand on, with a button that copies it.
 * @param {string} label
 * @param {string} address
 */
export function copyable(label, address) {
  const input = html("input", { readonly: true, value: address, "aria-label": label });
  input.addEventListener("focus", () => input.select());
  const copy = button(t("Copy link"), () => {
    input.select();
    // `navigator.clipboard` does not exist over plain HTTP.
    if (document.execCommand("copy")) fill(copy, t("Copied"));
  });
  return html("div", { class: "one-line" }, input, copy);
}

/**
 * The buttons that move along a game's log. The arrow keys step too.
 * @param {(steps: number) => void} move Infinity stands for all the way.
 * @param {HTMLElement} middle
 */
export function stepper(move, middle) {
  document.addEventListener("keydown", (event) => {
    const taken = event.target instanceof Element && event.target.closest("input, dialog");
    const steps = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!steps || taken || event.altKey || event.defaultPrevented) return;
    event.preventDefault(); // A list that has the focus keeps only the up and down arrows.
    move(steps);
  });
  return [
    iconButton("first", t("To the start"), () => move(-Infinity)),
    iconButton("back", t("Step back"), () => move(-1)),
    middle,
    iconButton("forward", t("Step forward"), () => move(1)),
    iconButton("last", t("To the end"), () => move(Infinity)),
  ];
}
