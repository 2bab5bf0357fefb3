import type * as frame from "/web/types.d.ts";

/** Such as "red_hit", "blue_hit2", "green_block" or "freeze". */
export type Card = string;
export type Deck = Record<Card, number>;

export interface Fighter {
  character: string | null;
  kept: boolean;
  hand: Card | null;
  discard: Card[];
  deck_size: number;
  unseen: Deck;
}

export interface Base {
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
}

export interface View {
  phase: "choosing" | "countdown" | "fighting" | "over";
  fighters: Fighter[];
  bases: Base[];
  score: number[];
  roster: Record<string, Deck> | null;
}

export type CardPlay =
  | { type: "add_base"; end: "left" | "right" }
  | { type: "play_on_side"; base: number; side: number }
  | { type: "play_on_base"; base: number };

export type Move =
  | CardPlay
  | { type: "choose"; character: string | null }
  | { type: "reconsider" | "draw" | "take" | "discard" };

export type Happening =
  | { type: "chose"; seat: number; character: string | null }
  | { type: "dealt" }
  | { type: "drew" | "took" | "discarded"; seat: number; card: Card }
  | { type: "played"; seat: number; card: Card; base: number; side: number | null };

export type Snapshot = frame.Snapshot<View, Move, Happening>;
export type Table = frame.Table<Move>;

/** One of the board's two screens: before the deal, and after it. */
export interface Screen {
  element: HTMLElement;
  update(snapshot: Snapshot): void;
  destroy(): void;
}
