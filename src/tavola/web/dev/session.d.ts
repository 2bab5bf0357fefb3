// Written by scripts/generate_types.py from the Python types. Do not edit.

export type AreaInfo = {
  name: string;
  title: string;
  kind: "bag" | "board" | "counter" | "dice" | "pile" | "secret" | "track" | "value";
  content: ValueType;
  per_seat: boolean;
  hidden: boolean;
  emoji: string | null;
  style: "points" | "row" | "stack" | "tokens" | null;
  container: "dict" | "list" | null;
  seen_by: string;
  ordered: boolean;
  most: number | null;
  surfaces: Record<string, Surface>;
};
export type BotInfo = { name: string; title: string };
export type Choice = {
  name: string;
  values: any[];
  prompt?: string;
  part?: string;
  free?: boolean;
};
export type ChoiceInfo = {
  name: string;
  item: ValueType;
  manner: "one" | "series" | "several";
  hint: string;
  reads: string[];
};
export type Done = { type: "done"; refusal: string | null; choice: Choice | null; action: any };
export type Face = {
  text?: string;
  colour?: string;
  emoji?: string;
  image?: string;
  note?: string;
  name?: string;
  shape?: "card" | "die" | "disc" | "tile";
};
export type GameCard = {
  name: string;
  title: string;
  sizes: number[];
  options: Record<string, any>;
  actions: Record<string, Record<string, any>>;
  bots: BotInfo[];
  ui: string | null;
  style: string | null;
  scene: Scene | null;
};
export type MoveInfo = {
  title: string;
  prompt: string;
  choices: ChoiceInfo[];
  types: Record<string, ValueType>;
};
export type News = {
  type: "picture";
  version: number;
  picture: Picture | null;
  problem: string | null;
};
export type Paragraph = { heading: string; text: string };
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
export type Scene = {
  areas: AreaInfo[];
  wide: string[][];
  narrow: string[][];
  moves: Record<string, MoveInfo>;
  faces: [any, Face][];
  colours: string[];
  rules: Paragraph[];
};
export type Spot = { space: string | number; x: number; y: number; face?: Face };
export type Surface = {
  form: "cells" | "hexes" | "nodes" | "points" | "squares";
  width: number;
  height: number;
  spots: Spot[];
  links: [number, number][];
  image: string | null;
  edges: [string, string] | null;
  facing: boolean;
};
export type Told = { event: any; to: (number | null)[] | null };
export type ValueType = {
  kind: "card" | "flag" | "list" | "map" | "plain" | "position" | "record" | "seat" | "space";
  name?: string;
  fields?: Record<string, ValueType>;
  item?: ValueType;
  face?: Face;
};
export type Viewer = {
  seat: number | null;
  view: any;
  events: any[];
  legal: any[];
  open: string[];
  choices: Record<string, Choice>;
};
