import type * as frame from "/web/types.d.ts";

/** 8 × suit + rank, and 32 is the Weli. */
export type Card = number;
export type Request = "schoenere" | "schlagtausch";

export interface Rules {
  preset: string;
  naming: "shown" | "aloud" | "dealt";
  obligation: string;
  gestrichen: "tirol" | "bavarian" | "off";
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
  all_tricks?: boolean;
}

export interface Trick {
  leader: number;
  cards: Card[];
  winner: number;
}

export interface Deal {
  players: number;
  number: number;
  forehand: number;
  dealer: number;
  namers: number[];
  leader: number;
  phase: "keeping" | "naming" | "request" | "playing" | "offer" | "over";
  awaited: number[];
  named: boolean;
  requests: [number, Request][];
  stake: number;
  offer: number | null;
  raiser: number | null;
  stake_fixed: boolean;
  tricks: Trick[];
  trick: Card[];
}

export interface View {
  rules: Rules;
  scores: number[];
  rounds: number[];
  gestrichen: boolean[];
  hand_sizes: number[];
  deal: Deal;
  last_trick: Trick | null;
  hand: Card[] | null;
  powers: number[] | null;
  schlag: number | null;
  trump: number | null;
  shown: (Card | null)[];
}

export type Move =
  | { type: "keep" | "raise" | "hold" | "fold" }
  | { type: "ask"; request: Request }
  | { type: "answer"; request: Request; agree: boolean }
  | { type: "name_schlag"; schlag: number }
  | { type: "name_trump"; trump: number }
  | { type: "show_card" | "play_card"; card: Card };

export type Happening =
  | { type: "dealt"; number: number; dealer: number }
  | { type: "hand_seen" | "named_in_secret" }
  | { type: "kept" | "card_chosen" | "folded" | "maschine_shown"; seat: number }
  | { type: "licked"; seat: number; card: Card }
  | { type: "card_played"; seat: number; card: Card }
  | { type: "asked"; seat: number; request: Request }
  | { type: "answered"; seat: number; request: Request; agree: boolean }
  | { type: "schlag_named"; seat: number; schlag: number }
  | { type: "trump_named"; seat: number; trump: number }
  | { type: "cards_shown"; schlag: number; trump: number; schlag_card: Card; trump_card: Card }
  | { type: "stake_demanded" | "raised" | "held"; seat: number; stake: number }
  | { type: "trick_won"; seat: number; leader: number; cards: Card[] }
  | { type: "deal_won"; winners: number[]; points: number; scores: number[] }
  | { type: "round_won"; winners: number[] };

export type Table = frame.Table<Move>;
export type Snapshot = frame.Snapshot<View, Move, Happening>;
