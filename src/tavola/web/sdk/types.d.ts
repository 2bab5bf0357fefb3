// The interface between the table frame and a game's UI module.

import type { Choice, Result } from "./protocol";

export type { Choice, Result };
export type Action = { type: string; [field: string]: unknown };
export type GameEvent = { type: string; [field: string]: unknown };

/** What one viewer knows after one log entry. The view is whole: draw from it alone. */
export interface Snapshot<View = unknown, A = Action, E = GameEvent> {
  seq: number;
  /** Null for a spectator. */
  seat: number | null;
  view: View;
  /** Empty for a spectator, in a replay and during a pause. */
  legal: A[];
  /** The types of open action that this seat may send. */
  open: string[];
  /** The first choice of each open action that is put together choice by choice. */
  choices: Record<string, Choice>;
  /** The game's events that led here. Empty after a jump: a reload, or scrubbing a replay. */
  events: E[];
  awaited: number[];
  /** Seconds left on each of the rules' timers. */
  timers: Record<string, number>;
  /** While this is true, the timers do not run: in a pause, or as the server recovers. */
  clocks_stand: boolean;
  result: Result | null;
}

/** Ids from the game's `pieces`, as this viewer knows them; null where there is nothing. */
export interface Pointing {
  hover: number | null;
  held: number | null;
  /** Where an arrow starts. It ends at `hover`. */
  arrow: number | null;
}

/** What the frame gives a UI. */
export interface Table<A = Action> {
  players: number;
  options: Record<string, unknown>;
  /** A player's own text: put it in `textContent`, never in markup. */
  name(seat: number): string;
  /** True once the action is stored. False if it was refused, or there is no connection. */
  act(action: A): Promise<boolean>;
  /** What follows the values chosen so far: a choice, or the action to `act`. Neither if refused. */
  choose(type: string, chosen: unknown[]): Promise<{ choice?: Choice | null; action?: A | null }>;
  /** Show the others what this player holds and aims with. Keys left out keep their value. */
  point(pointing: Partial<Pointing>): void;
  /** One line above the board that says what to do now; null restores "whose move". */
  prompt(text: string | null): void;
}

export interface Board<View = unknown, A = Action, E = GameEvent> {
  /**
   * Draw a snapshot. Return a promise to hold the next one back while an animation runs; the
   * frame stops waiting when it falls behind, so a new call must be safe at any moment.
   */
  update(snapshot: Snapshot<View, A, E>): void | Promise<void>;
  /** Remove listeners and timers that live outside `root`. */
  destroy?(): void;
}

export type RulesSection = { heading: string; text: string; picture?: Element };

/**
 * The exports of a game's `ui/index.js`.
 *
 * Presence needs only markup: give an HTML or SVG element `data-piece="ID"`, and the frame sends
 * hover and focus on it, and draws the other players' hover, held piece and arrow over it.
 */
export interface GameUi<View = unknown, A = Action, E = GameEvent> {
  mount(root: HTMLElement, table: Table<A>): Board<View, A, E>;
  /** A sentence for the log, or null to leave the event out. */
  describe?(event: E, table: Table<A>): string | null;
  /** The rules panel: texts by their headings, or a list whose entries may have pictures. */
  rules?(options: Record<string, unknown>): Record<string, string> | RulesSection[];
  /** A few words for a seat's label, such as its score. */
  summary?(view: View, seat: number): string;
}

/** What a game of parts is given for drawing one of its parts. */
export interface AreaContext<Value = unknown, View = unknown> {
  /** The part's value in the view. */
  value: Value;
  owner: number | null;
  view: View;
  /** The viewer's. */
  seat: number | null;
  /** The usual piece at this index of a pile. It lights up, and is picked, as it would anywhere. */
  piece(index: number): HTMLElement;
  /** The same for a space of a board or a track, with what is on it. */
  space(name: string | number): HTMLElement;
}

/** The exports of `ui/index.js`, for a game of parts that has no `mount` and so keeps our board. */
export interface Extras extends Pick<GameUi, "rules" | "summary"> {
  /** By the name of a field. */
  areas?: Record<string, (context: AreaContext) => Node>;
  /** The face of a piece, by the name of its class or of its field. Null keeps the usual one. */
  pieces?: Record<string, (piece: unknown) => Node | null>;
  /** Undefined keeps the usual sentence. */
  describe?(event: GameEvent, table: Table): string | null | undefined;
}
