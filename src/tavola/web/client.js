// The client for other sites' pages and for Node: see docs/embedding.md.

export { ApiError } from "./sdk/client/errors.js";
export { LiveTable } from "./sdk/client/live-table.js";
export { Tavola } from "./sdk/client/tavola.js";

/** @typedef {import("./sdk/protocol.js").ChatLine} ChatLine */
/** @typedef {import("./sdk/protocol.js").Credentials} Credentials */
/** @typedef {import("./sdk/protocol.js").GameInfo} GameInfo */
/** @typedef {import("./sdk/protocol.js").Result} Result */
/** @typedef {import("./sdk/protocol.js").TableInfo} TableInfo */
/** @typedef {import("./sdk/client/live-table.js").GameTypes} GameTypes */
/**
 * @template {GameTypes} [G=GameTypes]
 * @typedef {import("./sdk/client/live-table.js").TableState<G>} TableState
 */
