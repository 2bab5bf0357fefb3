// The admin routes. The token stays in memory: games' scripts can read this origin's storage.

import { client } from "../sdk/api.js";

export const moderator = { id: "", name: "", token: "" };

/**
 * @param {string} method
 * @param {string} path Under /api/admin/.
 * @param {object} [body]
 */
export const ask = (method, path, body) =>
  client.request(method, `/api/admin/${path}`, body, moderator);
