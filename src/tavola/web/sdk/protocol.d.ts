// Written by scripts/generate_types.py from the Python types. Do not edit.

export type ActName =
  | "ban"
  | "close_report"
  | "close_table"
  | "close_tournament"
  | "delete_line"
  | "delete_player"
  | "mute"
  | "password_link"
  | "rename"
  | "unban"
  | "undo"
  | "unmute"
  | "void_ratings";
export type AreaInfo = {
  name: string;
  title: string;
  kind: "bag" | "board" | "counter" | "dice" | "pile" | "secret" | "track" | "value";
  content: ValueType;
  per_seat: boolean;
  hidden: boolean;
  emoji: string | null;
  style: "points" | "row" | "stack" | "tokens" | null;
  container: "dict" | "list" | null;
  seen_by: string;
  ordered: boolean;
  most: number | null;
  surfaces: Record<string, Surface>;
};
export type BotInfo = { name: string; title: string };
export type Chat = { type: "chat"; lines: ChatLine[]; removed?: number[] };
export type ChatLine = {
  number: number;
  name: string;
  seat: number | null;
  text: string;
  at: number;
};
export type Choice = {
  name: string;
  values: any[];
  prompt?: string;
  part?: string;
  free?: boolean;
};
export type ChoiceInfo = {
  name: string;
  item: ValueType;
  manner: "one" | "series" | "several";
  hint: string;
  reads: string[];
};
export type Clock = { move_s?: number; initial_s?: number; increment_s?: number };
export type CorrectionInfo = {
  table: string;
  round: number;
  entries: number[];
  before: TableResult | null;
  after: TableResult;
  note: string;
  at: number;
};
export type Credentials = { id: string; name: string; token: string };
export type EntryInfo = {
  id: number;
  name: string;
  members: EntryMember[];
  state: EntryState;
  partner_code: string | null;
};
export type EntryMember = { name: string; bot: boolean; server_bot: string | null };
export type EntryStanding = {
  place: number;
  entry: number;
  name: string;
  points: number;
  games: number;
  wins: number;
  conceded: number;
  opponents: number;
  beaten: number;
  tie_break: TieBreak | null;
};
export type EntryState = "applied" | "in" | "removed" | "withdrawn";
export type Error = { type: "error"; code: string; message: string; id?: string };
export type Face = {
  text?: string;
  colour?: string;
  emoji?: string;
  image?: string;
  note?: string;
  name?: string;
  shape?: "card" | "die" | "disc" | "tile";
};
export type GameInfo = {
  name: string;
  title: string;
  about: string;
  min_players: number;
  max_players: number;
  usual_players: number;
  usual_options: Record<string, any>;
  options: Record<string, any>;
  actions: Record<string, Record<string, any>>;
  bots: BotInfo[];
  realtime: boolean;
  legacy: boolean;
  ui: string | null;
  style: string | null;
  cover: string | null;
  safe_to_sample: boolean;
  version: number;
  scene: Scene | null;
  tournaments: Record<string, Record<string, any>>;
  older: GameInfo[];
};
export type Games = { games: GameInfo[] };
export type HowItEnded = "absent" | "corrected" | "played" | "resigned" | "stopped";
export type Leaderboard = { players: Standing[] };
export type ListedTournament = {
  id: string;
  name: string;
  game: string;
  status: Status;
  created: number;
  organiser: string;
  organiser_name: string;
  live_tables: number;
};
export type LoggedAct = {
  id: string;
  at: number;
  act: ActName;
  player: string | null;
  name: string | null;
  table: string | null;
  detail: string;
  reason: string;
  moderator: string;
  can_undo: boolean;
};
export type Me = {
  id: string;
  name: string;
  account: boolean;
  ratings: Rating[];
  bot: boolean;
  sign_in_name: string | null;
  from_site: boolean;
};
export type Message = State | TableUpdate | Chat | Muted | NextChoice | UserUi | Pong | Error;
export type MouseInfo = { arrow_origin: number; held_card: number; hover_card: number };
export type MoveInfo = {
  title: string;
  prompt: string;
  choices: ChoiceInfo[];
  types: Record<string, ValueType>;
};
export type Muted = { type: "muted"; seats: number[] };
export type NewAccount = {
  id: string;
  name: string;
  account: boolean;
  ratings: Rating[];
  bot: boolean;
  sign_in_name: string | null;
  from_site: boolean;
  recovery_code: string;
};
export type NewTable = {
  game: string;
  players: number;
  options: Record<string, any> | null;
  public: boolean;
  legacy: boolean;
  clock: Clock | null;
  rated: boolean;
  presence: boolean;
  undo: boolean;
};
export type NewTournament = {
  name: string;
  game: string;
  players?: number;
  format?: TournamentFormat;
  rounds?: number | null;
  options?: Record<string, any> | null;
  clock?: Clock | null;
  preset?: string;
  top?: 0 | 4 | 8;
  scoring?: Scoring;
  win_bonus?: number;
  walkover_points?: number;
  most_entries?: number;
  drawn_partners?: boolean;
  by_hand?: boolean;
  pause_s?: number;
  no_show_s?: number;
  round_s?: number;
  deals?: number;
  mirrored?: boolean;
};
export type NextChoice = { type: "choice"; id: string; seq: number; choice?: Choice; action?: any };
export type Notice = {
  type: "tavola:notice";
  what: "aborted" | "draw" | "forfeit" | "handed_over" | "left" | "resigned" | "returned" | "skipped" | "timed_out" | "undone";
  seat: number | null;
};
export type PairingInfo = {
  entries: number[];
  games: TournamentGame[];
  points: number[];
  over: boolean;
  advancing: number[];
  by_seed: boolean;
};
export type Paragraph = { heading: string; text: string };
export type PlayerSummary = {
  id: string;
  name: string;
  kind: "account" | "guest" | "site";
  bot: boolean;
  sign_in_name: string | null;
  sub: string | null;
  seen: number;
  muted_until: number | null;
  banned_until: number | null;
};
export type Pong = { type: "pong" };
export type QueueStatus = {
  table: string | null;
  waited_s: number;
  waiting: number;
  offer_bots: boolean;
};
export type Rating = { game: string; rating: number; games: number; opponents_needed: number };
export type Recovered = {
  id: string;
  name: string;
  token: string;
  sign_in_name: string;
  recovery_code: string;
};
export type RematchTerms = {
  options?: Record<string, any>;
  clock?: Clock | null;
  seats?: number[];
};
export type Replay = { frames: ReplayFrame[]; next: number | null };
export type ReplayFrame = {
  seq: number;
  at: number;
  view: any;
  events: any[];
  awaited: number[];
  result: Result | null;
};
export type Report = {
  id: string;
  at: number;
  reporter: string;
  reporter_name: string;
  player: string | null;
  name: string;
  table: string | null;
  line: number | null;
  quote: string;
  reason: string;
  open: boolean;
};
export type Result = { winners: number[]; scores?: number[]; reason?: string };
export type RoundInfo = {
  tables: string[];
  pairings: PairingInfo[];
  knockout: boolean;
  over: boolean;
};
export type Scene = {
  areas: AreaInfo[];
  wide: string[][];
  narrow: string[][];
  moves: Record<string, MoveInfo>;
  faces: [any, Face][];
  colours: string[];
  rules: Paragraph[];
};
export type Scoring = "points" | "wins";
export type SeatHolder = { id: string; sub: string | null };
export type SeatInfo = {
  name: string;
  bot: boolean;
  connected: boolean;
  old_client: boolean;
  away: boolean;
  stand_in: boolean;
  offered: boolean;
  resigned: boolean;
  timeouts: number;
  rematch: boolean;
  timed_out: boolean;
  offer_awaits: number[];
  server_bot: string | null;
};
export type ServerInfo = {
  version: string;
  public_url: string | null;
  guests: boolean;
  reports: boolean;
};
export type Spot = { space: string | number; x: number; y: number; face?: Face };
export type Standing = { id: string; name: string; rating: number; games: number };
export type State = {
  type: "state";
  seq: number;
  seat: number | null;
  status: Status;
  view: any | null;
  legal: any[];
  events: any[];
  result: Result | null;
  awaited: number[];
  ack?: string;
  open?: string[];
  choices?: Record<string, Choice>;
  clocks?: number[];
  timers?: Record<string, number>;
  table?: TableInfo;
  out?: boolean;
};
export type Status = "finished" | "playing" | "waiting";
export type Surface = {
  form: "cells" | "hexes" | "nodes" | "points" | "squares";
  width: number;
  height: number;
  spots: Spot[];
  links: [number, number][];
  image: string | null;
  edges: [string, string] | null;
  facing: boolean;
};
export type TableInfo = {
  id: string;
  game: string;
  status: Status;
  seq: number;
  seats: (SeatInfo | null)[];
  result: Result | null;
  options: Record<string, any>;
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
  version: number;
  set_aside: string | null;
  can_call_off: boolean;
  resigning_calls_off: boolean;
  clocks_stand: boolean;
  no_shows: number[];
  undo: boolean;
  wish: Wish | null;
  rematch_terms: RematchTerms | null;
  creator_seat: number | null;
  tournament: string | null;
  queue_length: number | null;
  queue_place: number | null;
};
export type TableResult = {
  how: HowItEnded;
  winners: number[];
  forfeited: number[];
  scores: number[] | null;
  points: number[];
};
export type TableSummary = { table: TableInfo; players: (SeatHolder | null)[] };
export type TableUpdate = { type: "table"; table: TableInfo };
export type Tables = { tables: TableInfo[]; next: string | null };
export type TieBreak = "beaten" | "conceded" | "knockout" | "lot" | "opponents" | "wins";
export type TournamentFormat = "knockout" | "round_robin" | "swiss";
export type TournamentGame = {
  table: string | null;
  entries: number[];
  result: TableResult | null;
};
export type TournamentInfo = {
  id: string;
  name: string;
  game: string;
  status: Status;
  news: number;
  round: number;
  your_entry: number | null;
  your_tables: string[];
  no_show_in_s: number | null;
  round_ends_in_s: number | null;
  next_round_in_s: number | null;
  terms: TournamentTerms;
  side_size: number;
  organiser: string;
  yours: boolean;
  called_off: boolean;
  planned_rounds: number;
  seeds: number[];
  entries: EntryInfo[];
  rounds: RoundInfo[];
  standings: EntryStanding[];
  corrections: CorrectionInfo[];
};
export type TournamentList = { tournaments: TournamentSummary[] };
export type TournamentProgress = {
  id: string;
  name: string;
  game: string;
  status: Status;
  news: number;
  round: number;
  your_entry: number | null;
  your_tables: string[];
  no_show_in_s: number | null;
  round_ends_in_s: number | null;
  next_round_in_s: number | null;
};
export type TournamentSummary = {
  id: string;
  name: string;
  game: string;
  status: Status;
  created: number;
  yours: boolean;
};
export type TournamentTerms = {
  name: string;
  game: string;
  players: number;
  format: TournamentFormat;
  rounds: number | null;
  options: Record<string, any> | null;
  clock: Clock | null;
  preset: string | null;
  top: number;
  scoring: Scoring;
  win_bonus: number;
  walkover_points: number;
  most_entries: number;
  drawn_partners: boolean;
  by_hand: boolean;
  pause_s: number;
  no_show_s: number;
  round_s: number;
  deals: number;
  mirrored: boolean;
};
export type UserUi = { type: "kettle:types/user_ui"; user_ui: any };
export type ValueType = {
  kind: "card" | "flag" | "list" | "map" | "plain" | "position" | "record" | "seat" | "space";
  name?: string;
  fields?: Record<string, ValueType>;
  item?: ValueType;
  face?: Face;
  verbatim?: boolean;
};
export type Wish = {
  what: "draw" | "undo";
  by: number;
  seq: number;
  awaits: number[];
  steps: number;
};
export type WrittenLine = { table: string; player: string | null; line: ChatLine };
