// What the server sends, as in tavola/protocol.py.

import type { Action, GameEvent, Result } from "./types";

export interface Schema {
  $ref?: string;
  $defs?: Record<string, Schema>;
  type?: string;
  title?: string;
  description?: string;
  default?: unknown;
  enum?: unknown[];
  anyOf?: Schema[];
  properties?: Record<string, Schema>;
  items?: Schema | false;
  prefixItems?: Schema[];
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
  multipleOf?: number;
  minLength?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
  hidden?: boolean;
  labels?: Record<string, string>;
}

export interface GameInfo {
  name: string;
  title: string;
  about: string;
  min_players: number;
  max_players: number;
  usual_players: number;
  options: Schema;
  actions: Record<string, Schema>;
  bots: { name: string; title: string }[];
  realtime: boolean;
  legacy: boolean;
  ui: string | null;
  style: string | null;
  cover: string | null;
}

export interface Player {
  id: string;
  name: string;
  token: string;
}

export interface Me {
  id: string;
  name: string;
  account: boolean;
  ratings: { game: string; rating: number; games: number }[];
}

export interface Clock {
  move_s?: number;
  initial_s?: number;
  increment_s?: number;
}

export interface SeatInfo {
  name: string;
  bot: boolean;
  connected: boolean;
  old_client: boolean;
  away: boolean;
  stand_in: boolean;
  resigned: boolean;
  timeouts: number;
  rematch: boolean;
  offered: boolean;
}

export type Status = "waiting" | "playing" | "finished";

export interface TableInfo {
  id: string;
  game: string;
  status: Status;
  seq: number;
  seats: (SeatInfo | null)[];
  result: Result | null;
  options: Record<string, unknown>;
  seed_hash: string;
  created: number;
  public: boolean;
  legacy: boolean;
  rated: boolean;
  presence: boolean;
  clock: Clock | null;
  paused: boolean;
  awaited: number[];
  next: string | null;
  notice: string;
  your_seat: number | null;
  yours: boolean;
  join_code: string | null;
}

export interface Tables {
  tables: TableInfo[];
  next: string | null;
}

export interface State {
  type: "state";
  seq: number;
  seat: number | null;
  status: Status;
  view: unknown;
  legal: Action[];
  events: GameEvent[];
  result: Result | null;
  awaited: number[];
  ack?: string;
  open?: string[];
  clocks?: number[];
  timers?: Record<string, number>;
  table?: TableInfo;
}

export interface ChatLine {
  number: number;
  name: string;
  seat: number | null;
  text: string;
  at: number;
}

export interface MouseInfo {
  arrow_origin: number;
  held_card: number;
  hover_card: number;
}

export interface UserUi {
  playerID: number;
  emote?: number;
  mouse_info?: MouseInfo;
}

export interface Refusal {
  type: "error";
  code: string;
  message: string;
  id?: string;
}

export type Message =
  | State
  | Refusal
  | { type: "table"; table: TableInfo }
  | { type: "chat"; lines: ChatLine[] }
  | { type: "muted"; seats: number[] }
  | { type: "pong" }
  | { type: "kettle:types/user_ui"; user_ui: UserUi };

export interface ReplayFrame {
  seq: number;
  at: number;
  view: unknown;
  events: GameEvent[];
  awaited: number[];
  result: Result | null;
}
