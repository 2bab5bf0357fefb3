// Written by scripts/generate_types.py from the Python types. Do not edit.

import type * as frame from "/web/types.d.ts";

export type Snapshot = frame.Snapshot<View, Action, GameEvent>;
export type Table = frame.Table<Action>;
export type Ability = "depot" | "discount" | "produce" | "white";
export type Action =
  | ChooseResources
  | ReturnLeaders
  | TakeMarbles
  | BuyCard
  | ProduceCard
  | ProduceBase
  | ProduceLeader
  | ActivateLeader
  | DiscardLeader
  | PlaceMarble
  | DiscardMarble
  | ConvertWhite
  | EndTurn;
export type ActivateLeader = { type: "activate_leader"; leader: number };
export type Board = {
  warehouse: Place[];
  strongbox: Partial<Record<Resource, number>>;
  pending: Partial<Record<Resource, number>>;
  slots: number[][];
  leaders: number[];
  faith: number;
  tiles: boolean[];
};
export type BuyCard = { type: "buy_card"; level: number; colour: Colour; slot: number };
export type Card = {
  id: number;
  level: number;
  colour: Colour;
  points: number;
  cost: Partial<Record<Resource, number>>;
  input: Partial<Record<Resource, number>>;
  output: Partial<Record<Resource, number>>;
  faith: number;
};
export type CardBought = { type: "card_bought"; seat: number; card: number; slot: number };
export type CardRemoved = { type: "card_removed"; card: number };
export type ChooseResources = { type: "choose_resources"; resources: Good[] };
export type Colour = "blue" | "green" | "purple" | "yellow";
export type Components = {
  cards: Card[];
  leaders: Leader[];
  track_points: number[];
  sections: Section[];
  marbles: Partial<Record<Marble, number>>;
  marble_gives: Partial<Record<Marble, Resource>>;
  tokens: Token[];
};
export type ConvertWhite = { type: "convert_white"; leader: number };
export type DiscardLeader = { type: "discard_leader"; leader: number };
export type DiscardMarble = { type: "discard_marble"; index: number };
export type EndTurn = { type: "end_turn" };
export type Ending = "colour_gone" | "faith" | "lorenzo_faith" | "seventh_card";
export type FaithMoved = { type: "faith_moved"; seat: number; start: number; end: number };
export type GameEvent =
  | CardBought
  | CardRemoved
  | FaithMoved
  | LastRound
  | LeaderActivated
  | LeaderDiscarded
  | LeadersKept
  | LorenzoMoved
  | MarblesTaken
  | OutputStored
  | Produced
  | ResourceDiscarded
  | ResourcesChosen
  | StrongboxSpent
  | TokenRevealed
  | TokensShuffled
  | VaticanReport
  | WarehouseChanged;
export type Good = "faith" | "gold" | "servant" | "shield" | "stone";
export type LastRound = { type: "last_round"; seat: number };
export type Leader = {
  id: number;
  points: number;
  ability: Ability;
  resource: Resource;
  needs_resources: Partial<Record<Resource, number>>;
  needs_cards: Partial<Record<Colour, number>>;
  needs_level: number | null;
};
export type LeaderActivated = { type: "leader_activated"; seat: number; leader: number };
export type LeaderDiscarded = { type: "leader_discarded"; seat: number; leader: number | null };
export type LeadersKept = { type: "leaders_kept"; seat: number };
export type Line = "column" | "row";
export type Lorenzo = { faith: number; revealed: Token[]; latest: Token | null; removed: number[] };
export type LorenzoMoved = { type: "lorenzo_moved"; end: number };
export type Marble = "blue" | "grey" | "purple" | "red" | "white" | "yellow";
export type MarblesTaken = {
  type: "marbles_taken";
  seat: number;
  line: Line;
  index: number;
  marbles: Marble[];
};
export type Market = { tray: Marble[][]; slide: Marble };
export type OutputStored = {
  type: "output_stored";
  seat: number;
  resources: Partial<Record<Resource, number>>;
};
export type Phase =
  | "end"
  | "marbles"
  | "over"
  | "producing"
  | "setup_leaders"
  | "setup_resources"
  | "start"
  | "white";
export type Place = { size: number; resource: Resource | null; count: number };
export type PlaceMarble = { type: "place_marble"; index: number };
export type ProduceBase = { type: "produce_base"; inputs: [Good, Good]; output: Good };
export type ProduceCard = { type: "produce_card"; slot: number };
export type ProduceLeader = { type: "produce_leader"; leader: number; output: Good };
export type Produced = {
  type: "produced";
  seat: number;
  input: Partial<Record<Resource, number>>;
  output: Partial<Record<Resource, number>>;
  faith: number;
  pending: Partial<Record<Resource, number>>;
};
export type Resource = "gold" | "servant" | "shield" | "stone";
export type ResourceDiscarded = { type: "resource_discarded"; seat: number; resource: Resource };
export type ResourcesChosen = { type: "resources_chosen"; seat: number; resources: Resource[] };
export type ReturnLeaders = { type: "return_leaders"; leaders: [number, number] };
export type Score = {
  cards: number;
  faith: number;
  tiles: number;
  leaders: number;
  resources: number;
  total: number;
};
export type Section = { start: number; pope: number; points: number };
export type StrongboxSpent = {
  type: "strongbox_spent";
  seat: number;
  resource: Resource;
  left: number;
  pending: number;
};
export type TakeMarbles = { type: "take_marbles"; line: Line; index: number };
export type Token = "advance" | "blue" | "green" | "purple" | "shuffle" | "yellow";
export type TokenRevealed = { type: "token_revealed"; token: Token };
export type TokensShuffled = { type: "tokens_shuffled" };
export type Used = { slots: number[]; leaders: number[]; base: boolean };
export type VaticanReport = { type: "vatican_report"; section: number; favoured: number[] };
export type View = {
  order: number[];
  turn: number;
  phase: Phase;
  round: number;
  ending: Ending | null;
  market: Market;
  marbles: Marble[];
  no_room: Resource[];
  used: Used;
  grid: (number | null)[];
  pile_sizes: number[];
  deal: number[][] | null;
  boards: Board[];
  scores: Score[];
  hand_sizes: number[];
  hand: number[];
  discards: number[];
  lorenzo: Lorenzo | null;
};
export type WarehouseChanged = {
  type: "warehouse_changed";
  seat: number;
  place: number;
  resource: Resource;
  count: number;
};
