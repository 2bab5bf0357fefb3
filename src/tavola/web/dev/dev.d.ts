// What the workbench's socket carries, and what passes between its page and each seat's frame.

import type { GameInfo } from "../sdk/protocol";
import type { Action, GameEvent, Result, Snapshot, Table } from "../sdk/types";

export type Game = Pick<
  GameInfo,
  "name" | "title" | "options" | "actions" | "bots" | "ui" | "style"
> & { sizes: number[] };

export interface Viewer {
  seat: number | null;
  view: unknown;
  legal: Action[];
  open: string[];
  events: GameEvent[];
}

export interface Position {
  seq: number;
  state: unknown;
  told: { event: GameEvent; to: (number | null)[] | null }[];
  timers: Record<string, number>;
  away: number[];
  result: Result | null;
  awaited: number[];
  viewers: Viewer[];
}

export interface Picture {
  game: Game;
  players: number;
  options: Record<string, unknown>;
  seed: number;
  log: string[];
  playable: number;
  cursor: number;
  position: Position;
}

export interface News {
  version: number;
  picture: Picture | null;
  problem: string | null;
}

/** Resolves to the reason why the command was refused, or to null. */
export type Send = (command: { type: string; [field: string]: unknown }) => Promise<string | null>;

export interface SeatWindow extends Window {
  /** Gives a function that draws a snapshot and puts its events and its seat into words. */
  mountBoard(
    game: Game,
    table: Table,
  ): Promise<(snapshot: Snapshot, heard: GameEvent[]) => { lines: string[]; summary: string }>;
}
