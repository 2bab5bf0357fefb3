// Written by scripts/generate_types.py from the Python types. Do not edit.

import type * as frame from "/web/types.d.ts";

export type Snapshot = frame.Snapshot<View, Action, GameEvent>;
export type Table = frame.Table<Action>;
export type Action =
  | Choose
  | Reconsider
  | Draw
  | Take
  | Discard
  | AddBase
  | PlayOnSide
  | PlayOnBase;
export type AddBase = { type: "add_base"; end: End };
export type Base = {
  id: number;
  owner: number;
  sides: Card[][];
  modifiers: Card[];
  hits: number[];
  leader: number;
  worth: number;
  reversed: boolean;
  held: boolean;
  frozen: boolean;
};
export type Card =
  | "red_hit"
  | "green_hit"
  | "blue_hit"
  | "red_hit2"
  | "green_hit2"
  | "blue_hit2"
  | "red_block"
  | "green_block"
  | "blue_block"
  | "base"
  | "clear"
  | "press"
  | "hold"
  | "null"
  | "reverse"
  | "double"
  | "freeze"
  | "red_press"
  | "green_press"
  | "blue_press";
export type Character =
  | "alex"
  | "bennett"
  | "chris"
  | "crane"
  | "darwin"
  | "gina"
  | "hale"
  | "mischo"
  | "morgan"
  | "nickie"
  | "pearl"
  | "rent"
  | "sonia"
  | "tamiya"
  | "tess";
export type Choose = { type: "choose"; character: Character | null };
export type Chose = { type: "chose"; seat: number; character: Character | null };
export type Dealt = { type: "dealt" };
export type Discard = { type: "discard" };
export type Discarded = { type: "discarded"; seat: number; card: Card };
export type Draw = { type: "draw" };
export type Drew = { type: "drew"; seat: number; card: Card };
export type End = "left" | "right";
export type Fighter = {
  character: Character | null;
  kept: boolean;
  hand: Card | null;
  discard: Card[];
  deck_size: number;
  unseen: Partial<Record<Card, number>>;
};
export type GameEvent = Chose | Dealt | Discarded | Drew | Played | Took;
export type Phase = "choosing" | "countdown" | "fighting" | "over";
export type PlayOnBase = { type: "play_on_base"; base: number };
export type PlayOnSide = { type: "play_on_side"; base: number; side: number };
export type Played = {
  type: "played";
  seat: number;
  card: Card;
  base: number;
  side: number | null;
};
export type Reconsider = { type: "reconsider" };
export type Take = { type: "take" };
export type Took = { type: "took"; seat: number; card: Card };
export type View = {
  phase: Phase;
  fighters: Fighter[];
  bases: Base[];
  score: number[];
  roster: Partial<Record<Character, Partial<Record<Card, number>>>> | null;
};
