// Written by scripts/generate_types.py from the Python types. Do not edit.

export type BotInfo = { name: string; title: string };
export type Choice = {
  name: string;
  values: any[];
  prompt?: string;
  part?: string;
  free?: boolean;
};
export type Done = { type: "done"; refusal: string | null; choice: Choice | null; action: any };
export type GameCard = {
  name: string;
  title: string;
  sizes: number[];
  options: Record<string, any>;
  actions: Record<string, Record<string, any>>;
  bots: BotInfo[];
  ui: string | null;
  style: string | null;
};
export type News = {
  type: "picture";
  version: number;
  picture: Picture | null;
  problem: string | null;
};
export type Picture = {
  game: GameCard;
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
export type Result = { winners: number[]; scores?: number[]; reason?: string };
export type Told = { event: any; to: (number | null)[] | null };
export type Viewer = {
  seat: number | null;
  view: any;
  events: any[];
  legal: any[];
  open: string[];
  choices: Record<string, Choice>;
};
