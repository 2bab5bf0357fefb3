// For a game's UI: see docs/ui.md.

export { keepingFocus, steerWithArrows } from "./sdk/keys.js";
export * from "./sdk/pieces.js";
