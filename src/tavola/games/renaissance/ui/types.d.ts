import type * as Frame from "/web/types.d.ts";

export type Resource = "gold" | "servant" | "shield" | "stone";
export type Colour = "green" | "blue" | "yellow" | "purple";
export type Marble = "white" | "blue" | "grey" | "yellow" | "purple" | "red";
export type Token = Colour | "advance" | "shuffle";
export type Line = "row" | "column";
export type Sign = Resource | "faith" | "any";
export type Bag = Partial<Record<Sign, number>>;

export interface Card {
  id: number;
  level: number;
  colour: Colour;
  points: number;
  cost: Bag;
  input: Bag;
  output: Bag;
  faith: number;
}

export interface Leader {
  id: number;
  points: number;
  ability: "discount" | "depot" | "white" | "produce";
  resource: Resource;
  needs_resources: Bag;
  needs_cards: Partial<Record<Colour, number>>;
  needs_level: number | null;
}

export interface Components {
  cards: Card[];
  leaders: Leader[];
  track_points: number[];
  sections: { start: number; pope: number; points: number }[];
  marble_gives: Partial<Record<Marble, Resource>>;
  tokens: Token[];
}

export interface Place {
  size: number;
  resource: Resource | null;
  count: number;
}

export interface Board {
  warehouse: Place[];
  strongbox: Bag;
  pending: Bag;
  slots: number[][];
  leaders: number[];
  faith: number;
  tiles: boolean[];
}

export type Score = Record<"cards" | "faith" | "tiles" | "leaders" | "resources" | "total", number>;

export interface View {
  order: number[];
  turn: number;
  phase:
    | "setup_resources"
    | "setup_leaders"
    | "start"
    | "marbles"
    | "white"
    | "producing"
    | "end"
    | "over";
  round: number;
  ending: "seventh_card" | "faith" | "lorenzo_faith" | "colour_gone" | null;
  market: { tray: Marble[][]; slide: Marble };
  marbles: Marble[];
  no_room: Resource[];
  used: { slots: number[]; leaders: number[]; base: boolean };
  grid: (number | null)[];
  pile_sizes: number[];
  deal: number[][] | null;
  boards: Board[];
  scores: Score[];
  hand_sizes: number[];
  hand: number[];
  discards: number[];
  lorenzo: { faith: number; revealed: Token[]; latest: Token | null; removed: number[] } | null;
}

export type Action =
  | { type: "choose_resources"; resources: Resource[] }
  | { type: "return_leaders"; leaders: number[] }
  | { type: "take_marbles"; line: Line; index: number }
  | { type: "place_marble"; index: number }
  | { type: "discard_marble"; index: number }
  | { type: "convert_white"; leader: number }
  | { type: "buy_card"; level: number; colour: Colour; slot: number }
  | { type: "produce_card"; slot: number }
  | { type: "produce_base"; inputs: Resource[]; output: Resource }
  | { type: "produce_leader"; leader: number; output: Resource }
  | { type: "activate_leader"; leader: number }
  | { type: "discard_leader"; leader: number }
  | { type: "end_turn" };

/** The events that the page tells or animates. */
export type Happening =
  | { type: "resources_chosen"; seat: number; resources: Resource[] }
  | { type: "leaders_kept"; seat: number }
  | { type: "marbles_taken"; seat: number; line: Line; index: number; marbles: Marble[] }
  | { type: "resource_discarded"; seat: number; resource: Resource }
  | { type: "warehouse_changed"; seat: number; place: number }
  | { type: "card_bought"; seat: number; card: number; slot: number }
  | { type: "produced"; seat: number; input: Bag; output: Bag; faith: number }
  | { type: "leader_activated"; seat: number; leader: number }
  | { type: "leader_discarded"; seat: number; leader: number | null }
  | { type: "vatican_report"; section: number; favoured: number[] }
  | { type: "last_round"; seat: number }
  | { type: "token_revealed"; token: Token }
  | { type: "card_removed"; card: number };

export type Snapshot = Frame.Snapshot<View, Action, Happening>;
export type Table = Frame.Table<Action>;

/** A choice that the player has begun and not yet sent. */
export type Draft =
  | { kind: "keep"; leaders: number[] }
  | { kind: "buy"; pile: number }
  | { kind: "ask"; pile: number }
  | { kind: "base"; inputs?: Resource[] }
  | { kind: "leader_power"; leader: number }
  | { kind: "discard"; leader: number }
  | { kind: "browse"; pile: number };

/** What each part of the page draws from, and acts through. */
export interface Scene {
  view: View;
  seat: number | null;
  result: Frame.Result | null;
  draft: Draft | null;
  name(seat: number): string;
  legal<T extends Action["type"]>(type: T): Extract<Action, { type: T }>[];
  begin(draft: Draft | null): void;
  act(action: Action): void;
  /** Place the marbles in hand one after another, until a choice comes up. */
  placeAll(): void;
}
