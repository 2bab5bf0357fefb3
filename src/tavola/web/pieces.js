// For a game's UI: see docs/ui.md.

export { steerWithArrows } from "./sdk/keys.js";
export * from "./sdk/pieces.js";
