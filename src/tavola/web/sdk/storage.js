// A browser that blocks third-party cookies denies a framed page its storage.

import { memoryStorage } from "./client/tavola.js";

for (const name of /** @type {const} */ (["localStorage", "sessionStorage"])) {
  try {
    window[name].length;
  } catch {
    Object.defineProperty(window, name, { value: memoryStorage() });
  }
}
