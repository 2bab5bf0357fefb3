// Written by scripts/generate_types.py from the Python types. Do not edit.

import type * as frame from "/web/types.d.ts";

export type Snapshot = frame.Snapshot<View, Action, GameEvent>;
export type Table = frame.Table<Action>;
export type Action =
  | Keep
  | Ask
  | Answer
  | NameSchlag
  | NameTrump
  | ShowCard
  | PlayCard
  | Raise
  | Hold
  | Fold;
export type Answer = { type: "answer"; request: Request; agree: boolean };
export type Answered = { type: "answered"; seat: number; request: Request; agree: boolean };
export type Ask = { type: "ask"; request: Request };
export type Asked = { type: "asked"; seat: number; request: Request };
export type CardChosen = { type: "card_chosen"; seat: number };
export type CardPlayed = { type: "card_played"; seat: number; card: number; trick: number[] };
export type CardsShown = {
  type: "cards_shown";
  schlag: number;
  trump: number;
  schlag_card: number;
  trump_card: number;
};
export type Deal = {
  players: number;
  number: number;
  forehand: number;
  dealer: number;
  namers: [number, number];
  leader: number;
  phase: Phase;
  awaited: number[];
  named: boolean;
  kept: boolean;
  licked: [number, number][];
  maschine: number | null;
  requests: [number, Request][];
  chosen: number[];
  stake: number;
  offer: number | null;
  raiser: number | null;
  stake_fixed: boolean;
  tricks: Trick[];
  trick: number[];
};
export type DealWon = {
  type: "deal_won";
  winners: number[];
  points: number;
  by: "fold" | "maschine" | "tricks";
  scores: number[];
};
export type Dealt = { type: "dealt"; number: number; forehand: number; dealer: number };
export type Fold = { type: "fold" };
export type Folded = { type: "folded"; seat: number };
export type GameEvent =
  | Answered
  | Asked
  | CardChosen
  | CardPlayed
  | CardsShown
  | DealWon
  | Dealt
  | Folded
  | HandSeen
  | Held
  | Kept
  | Licked
  | MaschineShown
  | NamedInSecret
  | NamingRevealed
  | Raised
  | RoundWon
  | SchlagNamed
  | StakeDemanded
  | TrickWon
  | TrumpNamed;
export type Gestrichen = "bavarian" | "off" | "tirol";
export type HandSeen = { type: "hand_seen"; cards: number[] };
export type Held = { type: "held"; seat: number; stake: number };
export type Hold = { type: "hold" };
export type HouseRules = {
  preset: PresetName;
  naming: "aloud" | "dealt" | "shown";
  obligation: Obligation | "follow-seers";
  gestrichen: Gestrichen;
  target: number;
  weli?: boolean;
  weli_trump?: boolean;
  kritische?: boolean;
  guater?: boolean;
  raising?: boolean;
  schoenere?: boolean;
  schlagtausch?: boolean;
  schlecken?: boolean;
  maschine?: boolean;
  forehand_names_both?: boolean;
  all_tricks?: boolean;
};
export type Keep = { type: "keep" };
export type Kept = { type: "kept"; seat: number };
export type Licked = { type: "licked"; seat: number; card: number };
export type MaschineShown = { type: "maschine_shown"; seat: number; cards: number[] };
export type NameSchlag = { type: "name_schlag"; schlag: number };
export type NameTrump = { type: "name_trump"; trump: number };
export type NamedInSecret = { type: "named_in_secret" };
export type NamingRevealed = { type: "naming_revealed"; schlag: number; trump: number };
export type Obligation = "none" | "trumpf-oder-kritisch" | "zugeben" | "zugeben-seers";
export type Phase = "keeping" | "naming" | "offer" | "over" | "playing" | "request";
export type PlayCard = { type: "play_card"; card: number };
export type PresetName = "bavarian" | "legacy" | "tirol-blind" | "tirol-open";
export type Raise = { type: "raise" };
export type Raised = { type: "raised"; seat: number; stake: number };
export type Request = "schlagtausch" | "schoenere";
export type RoundWon = { type: "round_won"; winners: number[]; scores: number[]; rounds: number[] };
export type SchlagNamed = { type: "schlag_named"; seat: number; schlag: number };
export type ShowCard = { type: "show_card"; card: number };
export type StakeDemanded = { type: "stake_demanded"; seat: number; stake: number };
export type Trick = { leader: number; cards: number[]; winner: number };
export type TrickWon = {
  type: "trick_won";
  seat: number;
  leader: number;
  cards: number[];
  tricks: number[];
  power?: number;
};
export type TrumpNamed = { type: "trump_named"; seat: number; trump: number };
export type View = {
  rules: HouseRules;
  scores: number[];
  rounds: number[];
  gestrichen: boolean[];
  hand_sizes: number[];
  deal: Deal;
  last_trick: Trick | null;
  last_deal: DealWon | null;
  hand: number[] | null;
  powers: number[] | null;
  schlag: number | null;
  trump: number | null;
  shown: [number | null, number | null];
  revealed: NamingRevealed | null;
};
