// For a game's UI: see docs/ui.md and docs/translation.md.

import { game } from "./sdk/language.js";

export { fromServer, language, withElements } from "./sdk/language.js";
export { counted, listed } from "./sdk/words.js";
export const { t, tn, tc } = game;
