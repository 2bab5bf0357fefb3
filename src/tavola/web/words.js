// For a game's UI: see docs/ui.md.

export { counted, listed } from "./sdk/words.js";
