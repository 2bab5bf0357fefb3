// What this server allows. It is asked once for each page.

import { get } from "../sdk/api.js";

/** @type {Promise<import("../sdk/protocol").ServerInfo> | undefined} */
let asked;

export function serverInfo() {
  asked ??= get("/api/server").catch((error) => {
    asked = undefined;
    throw error;
  });
  return asked;
}
