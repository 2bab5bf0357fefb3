// The server may be under a path of someone's site, so no URL is written from the root.

/** The path of `public_url`, or else "". */
export const ROOT = new URL("../..", import.meta.url).pathname.slice(0, -1);

/**
 * What to put in an `href` or a `src`. An embedded table leads on to embedded tables.
 * @param {string} path Such as "/t/ID" or "/web/shell/icon.svg".
 */
export const urlOf = (path) => ROOT + path + (path.startsWith("/t/") ? location.search : "");
