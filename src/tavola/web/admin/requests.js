// The admin routes. The token stays in memory: games' scripts can read this origin's storage.

import { ApiError } from "../sdk/api.js";
import { urlOf } from "../sdk/urls.js";

export const moderator = { token: "", name: "" };

/**
 * @param {string} method
 * @param {string} path Under /api/admin/.
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function ask(method, path, body) {
  const headers = {
    Authorization: `Bearer ${moderator.token}`,
    "Content-Type": "application/json",
  };
  const unreachable = () => {
    throw new ApiError("offline", "The server cannot be reached. Try again in a moment.");
  };
  const request = { method, headers, body: JSON.stringify(body) };
  const reply = await fetch(urlOf(`/api/admin/${path}`), request).catch(unreachable);
  const answer = await reply.json().catch(unreachable);
  if (!reply.ok) throw new ApiError(answer.code, answer.message);
  return answer;
}
