// Hex battle's view, actions and events, as they travel.

export interface Point {
  x: number;
  y: number;
}

export interface Unit extends Point {
  id: number;
  seat: number;
  hp: number;
  max_hp: number;
  damage: [number, number];
  speed: number;
}

export interface View {
  terrain: string[];
  units: Unit[];
  turn: number;
  moved: number | null;
}

export type HexAction =
  | { type: "move"; unit: number; x: number; y: number }
  | { type: "attack"; unit: number; target: number }
  | { type: "end_turn" };

export type Moved = { type: "moved"; unit: Unit; path: [number, number][] };
export type Attacked = { type: "attacked"; unit: Unit; target: Unit; damage: number };
export type HexEvent =
  | Moved
  | Attacked
  | { type: "passed"; seat: number; moved: boolean }
  | { type: "eliminated"; seat: number };

export type Snapshot = import("/web/types.d.ts").Snapshot<View, HexAction, HexEvent>;
export type Table = import("/web/types.d.ts").Table<HexAction>;
export type Board = import("/web/types.d.ts").Board<View, HexAction, HexEvent>;

/** What pressing a hex makes the selected unit do: walk, attack, or one and then the other. */
export interface Order {
  /** From the unit's hex to where it will stand. */
  path: Point[];
  target?: Unit;
}
