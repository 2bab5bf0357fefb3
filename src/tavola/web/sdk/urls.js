// The server may be under a path of someone's site, so no URL is written from the root.

/** The path of `public_url`, or else "". */
export const ROOT = new URL("../..", import.meta.url).pathname.slice(0, -1);

/** The value of `?embed` in a frame that shows a table without the lobby, or else null. */
export const EMBED = parent === window ? null : new URLSearchParams(location.search).get("embed");

/** The language that a link or a framing page asks for, or else null. */
export const LANG = new URLSearchParams(location.search).get("lang");

/**
 * What to put in an `href` or a `src`. The next page keeps `?embed` and `?lang`.
 * @param {string} path Such as "/t/ID" or "/web/shell/icon.svg".
 */
export function urlOf(path) {
  const [, page, hash = ""] = path.match(/^(\/(?:(?:t|tournaments)\/[^?#]*)?)(#.*)?$/) ?? [];
  const kept = new URLSearchParams();
  if (EMBED !== null) kept.set("embed", EMBED);
  if (LANG !== null) kept.set("lang", LANG);
  return page && kept.size ? `${ROOT}${page}?${kept}${hash}` : ROOT + path;
}
