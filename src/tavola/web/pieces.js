// For a game's UI: see docs/ui.md.

export * from "./sdk/pieces.js";
