// Written by scripts/generate_types.py from the Python types. Do not edit.

import type * as frame from "/web/types.d.ts";

export type Snapshot = frame.Snapshot<View, Action, GameEvent>;
export type Table = frame.Table<Action>;
export type Action = Move | Attack | EndTurn;
export type Attack = { type: "attack"; unit: number; target: number };
export type Attacked = { type: "attacked"; unit: Unit; target: Unit; damage: number };
export type Eliminated = { type: "eliminated"; seat: number };
export type EndTurn = { type: "end_turn" };
export type GameEvent = Attacked | Eliminated | Moved | Passed;
export type Move = { type: "move"; unit: number; x: number; y: number };
export type Moved = { type: "moved"; unit: Unit; path: [number, number][] };
export type Passed = { type: "passed"; seat: number; moved: boolean };
export type Unit = {
  id: number;
  seat: number;
  x: number;
  y: number;
  hp: number;
  max_hp: number;
  damage: [number, number];
  speed: number;
};
export type View = {
  terrain: string[];
  units: Unit[];
  turn: number;
  moved: number | null;
  quiet_turns: number;
};
