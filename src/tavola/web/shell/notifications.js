// Being told of one's turn while not looking at the table.

import { client, get, post, remove } from "../sdk/api.js";
import { t } from "../sdk/language.js";
import { EMBED, urlOf } from "../sdk/urls.js";
import { attempt, choice, toast } from "../sdk/widgets.js";

/** Holds the id of the player who turned them on in this browser. */
const KEY = "tavola.notifications";
const WORKER = urlOf("/web/shell/service-worker.js");

const possible = () => EMBED === null && "PushManager" in window && "Notification" in window;
const wanted = () =>
  possible() &&
  Notification.permission === "granted" &&
  localStorage.getItem(KEY) === client.player?.id;
const registered = () => navigator.serviceWorker.getRegistration(WORKER);

async function activeRegistration() {
  const registration = await navigator.serviceWorker.register(WORKER);
  const coming = registration.installing ?? registration.waiting;
  while (!registration.active && coming && coming.state !== "redundant") {
    await new Promise((changed) => coming.addEventListener("statechange", changed, { once: true }));
  }
  return registration;
}

/** False if the browser cannot reach its push service. */
async function subscribe() {
  const [{ pushManager }, { key }] = await Promise.all([activeRegistration(), get("/api/push")]);
  const options = { userVisibleOnly: true, applicationServerKey: key };
  const subscription = await pushManager.subscribe(options).catch(() => null);
  if (subscription)
    await post("/api/me/push", {
      ...subscription.toJSON(),
      language: document.documentElement.lang,
    });
  return subscription !== null;
}

async function turnOn() {
  if ((await Notification.requestPermission()) !== "granted") {
    return toast(t("Your browser blocks notifications from this site."));
  }
  // One that was made with another server's key would be in the way.
  await (await (await registered())?.pushManager.getSubscription())?.unsubscribe();
  if (!(await subscribe())) return toast(t("Your browser could not reach its push service."));
  localStorage.setItem(KEY, client.player?.id ?? "");
  toast(t("This device will tell you when it is your move."));
}

async function turnOff() {
  await remove("/api/me/push");
  localStorage.removeItem(KEY);
  await (await registered())?.unregister();
}

/** A menu's entry, in a browser that has Web Push. */
export function notificationsChoice() {
  if (!possible()) return null;
  return wanted()
    ? choice("bell", t("Stop notifying me"), t("For all your tables, on this device."), turnOff)
    : choice(
        "bell",
        t("Notify me of my turn"),
        t("When you are not looking, at any table."),
        turnOn,
      );
}

/**
 * Clear the table's notification whenever it is looked at. Renew the subscription too, since a
 * browser may change it, and a new sign-in has none.
 * @param {string} table
 * @param {() => void} disconnect Makes the server see that nobody is looking.
 */
export function keepNotifying(table, disconnect) {
  const clear = async () => {
    if (document.hidden || !wanted()) return;
    const shown = await (await registered())?.getNotifications({ tag: table });
    for (const notification of shown ?? []) notification.close();
  };
  document.addEventListener("visibilitychange", () => {
    // A phone stops a hidden page without warning, and leaves its socket open for a while.
    if (document.hidden && wanted() && matchMedia("(pointer: coarse)").matches) disconnect();
    clear();
  });
  clear();
  if (wanted()) attempt(subscribe, () => {});
}

/**
 * The server sends nothing to someone who is connected, so a hidden tab tells of the turn itself.
 * @param {string} table
 * @param {string} title
 * @param {string} body
 */
export async function notifyIfHidden(table, title, body) {
  if (!document.hidden || !wanted()) return;
  (await registered())?.active?.postMessage({ table, title, body });
}
