// The requests of src/studio/debug_routes.cpp. "At tick T" is the state after T ran, so a match starts at -1.
import type { Diagnostic } from '../api';

/** An entity's handle, such as `3v1`, or `world` for the resources and locals. */
export type Owner = string;
/** Left, bottom, right and top, in the game's units. */
export type Box = readonly [number, number, number, number];

/** `debug/open`. Files are a replay, a save or a dump's two saves; `given` are those of the command line. */
export type Subject =
  | { kind: 'graph'; paths: [string]; ticks: number; settings: readonly string[] }
  | { kind: 'match'; seed?: number; ticks?: number }
  | { kind: 'files'; paths: readonly string[] }
  | { kind: 'given' };

export interface Change {
  owner: Owner;
  /** Empty for a whole entity. */
  path: string;
  /** Before the edit, or in a dump's first state. Null where it is absent. */
  left: string | null;
  right: string | null;
}

export interface Comparison {
  /** The first that differs, among those reached. */
  tick: number | null;
  changes: Change[];
  otherTick: number;
  /** The game's summaries, once both runs have ended. */
  otherEnding: string;
  ending: string;
}

/** `debug/work`, which also takes up edits and simulates for a while. */
export interface Status {
  revision: number;
  first: number;
  reached: number;
  last: number;
  finished: boolean;
  isDump: boolean;
  /** The replay or the saves. */
  files: string[];
  lanesEnd: number | null;
  graphs: string[];
  warnings: Diagnostic[];
  /** Why the latest edit was not taken up. */
  broken: Diagnostic[];
  comparison: Comparison | null;
}

export interface EntityRow {
  id: Owner;
  name: string;
  state: string;
  differs: boolean;
}

export interface Field {
  name: string;
  /** Null where it is absent. */
  text: string | null;
  other: string | null;
  isEntity: boolean;
  differs: boolean;
  /** Since the tick before. */
  changed: boolean;
  children: Fields;
}
export type Fields = readonly (Field | { omitted: number })[];

export interface Variable {
  name: string;
  type: string;
  value: string;
  writable: boolean;
}

export interface Instance {
  entity: Owner;
  name: string;
  graph: string;
  serial: number;
  ended: boolean;
  active: string[];
  pulses: { from: string; to: string }[];
  variables: Variable[];
}

export interface Command {
  text: string;
  /** Otherwise it left the buffer on this tick. */
  waits: boolean;
  dueIn: number;
  expiresIn: number;
  priority: number;
}

export interface Actor {
  entity: Owner;
  name: string;
  /** Paths of states, outermost first. The last is running, and the others are suspended. */
  stack: string[][];
  ticksInState: number;
  frozen: boolean;
  /** Null for a machine that is no actor. */
  commands: Command[] | null;
}

export interface PadHistory {
  name: string;
  /** Newest first. */
  runs: { ticks: number; keys: string[]; note: string }[];
}

export interface Lane {
  entity: Owner;
  name: string;
  /** Empty for the entity's machine. */
  graph: string;
  node: string;
  isOther: boolean;
  spans: [from: number, to: number, name: string][];
}

export interface LogEntry {
  tick: number;
  kind: 'cue' | 'log' | 'fault';
  text: string;
}

export interface Shape {
  kind: 'box' | 'circle' | 'line' | 'capsule' | 'polygon' | 'label';
  /** The x and y of each: a box's lowest and highest corner, a centre, two ends, or a polygon's corners. */
  points: [x: number, y: number, ...rest: number[]];
  /** Of a circle or a capsule. */
  radius: number;
  layer: string;
  color: string;
  entity: Owner | null;
  text: string;
}

export interface StageShapes {
  shapes: Shape[];
  others: Shape[];
  omitted: number;
  bounds: Box | null;
  selectedBounds: Box | null;
}

/** `debug/frame`. */
export interface FrameRequest {
  session: number;
  tick: number;
  selected?: Owner;
  filter: string;
  page: number;
  view?: Box;
  lanesFrom: number;
  lanesTo: number;
}

export interface Frame {
  tick: number;
  summary: string;
  entities: {
    total: number;
    matching: number;
    page: number;
    pages: number;
    problem: string;
    world: EntityRow;
    rows: EntityRow[];
  };
  selected: { id: Owner; name: string; exists: boolean; fields: Fields };
  changes: Change[];
  moreChanges: boolean;
  graphs: Instance[];
  actors: Actor[];
  pads: PadHistory[];
  lanes: Lane[];
  log: LogEntry[];
  /** Null unless the game has debug shapes. */
  stage: StageShapes | null;
}

export type Stop = { condition: string } | { graph: string; node: string };

export interface Hit {
  tick: number;
  breakpoint: number;
  entity: Owner;
}

/** `debug/find`. Until it is done, ask again from `reached`. */
export interface Searched {
  reached: number;
  done: boolean;
  hit: Hit | null;
}
