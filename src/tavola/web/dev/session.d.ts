// Written by scripts/generate_types.py from the Python types. Do not edit.

import type { Choice, GameInfo, Result } from "../sdk/protocol";

export type Done = { type: "done"; refusal: string | null; choice: Choice | null; action: any };
export type News = {
  type: "picture";
  version: number;
  picture: Picture | null;
  problem: string | null;
};
export type Picture = {
  game: GameInfo;
  sizes: number[];
  players: number;
  options: any;
  seed: number;
  log: string[];
  playable: number;
  cursor: number;
  position: Position;
};
export type Position = {
  seq: number;
  state: any;
  told: Told[];
  timers: Record<string, number>;
  away: number[];
  result: Result | null;
  awaited: number[];
  viewers: Viewer[];
};
export type Told = { event: any; to: (number | null)[] | null };
export type Viewer = {
  seat: number | null;
  view: any;
  events: any[];
  legal: any[];
  open: string[];
  choices: Record<string, Choice>;
};
