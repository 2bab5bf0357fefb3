// The server may be under a path of someone's site, so no URL is written from the root.

/** The path of `public_url`, or else "". */
export const ROOT = new URL("../..", import.meta.url).pathname.slice(0, -1);

/** The value of `?embed` in a frame that shows a table without the lobby, or else null. */
export const EMBED = parent === window ? null : new URLSearchParams(location.search).get("embed");

/**
 * What to put in an `href` or a `src`. An embedded page leads on to embedded pages.
 * @param {string} path Such as "/t/ID" or "/web/shell/icon.svg".
 */
export function urlOf(path) {
  if (EMBED === null || !/^\/(t\/[^?#]*)?$/.test(path)) return ROOT + path;
  return `${ROOT}${path}?${new URLSearchParams({ embed: EMBED })}`;
}
