// Shows the server's pushes. It controls no page, and caches nothing.

/** The project's types are those of a window. */
const worker = /** @type {any} */ (self);
const ROOT = new URL("../..", location.href);

/** @param {{table: string, title: string, body: string}} message */
function show({ table, title, body }) {
  const icon = new URL("icon.png", location.href).href;
  return worker.registration.showNotification(title, { body, icon, tag: table, renotify: true });
}

/** @param {string} table */
async function openTable(table) {
  const url = new URL(`t/${table}`, ROOT);
  /** @type {{url: string, focus: () => unknown}[]} */
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = tabs.find((tab) => new URL(tab.url).pathname === url.pathname);
  await (open ? open.focus() : worker.clients.openWindow(url.href));
}

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("push", (/** @type {any} */ event) =>
  event.waitUntil(show(event.data.json())),
);

// From a hidden tab, which the server takes for someone who is looking.
worker.addEventListener("message", (/** @type {any} */ event) => event.waitUntil(show(event.data)));

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(openTable(event.notification.tag));
});
