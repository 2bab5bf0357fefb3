// For a game's UI: see docs/ui.md.

export type * from "./sdk/types";
