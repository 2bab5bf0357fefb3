// For a game's UI: see docs/ui.md.

export * from "./sdk/dragging.js";
export * from "./sdk/motion.js";
