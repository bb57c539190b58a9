// Made by typescript.rs from the structs in Rust. Edit those.

export type Ops = {
  analyse: { request: AnalyseRequest; ok: Analysis; part: never };
  export: { request: AboutGame; ok: Exported; part: never };
  import: { request: ImportRequest; ok: Imported; part: never };
  keep: { request: KeepRequest; ok: Stored; part: never };
  play: { request: AboutGame; ok: Played; part: never };
  schema: { request: Nothing; ok: unknown; part: never };
  think: { request: ThinkRequest; ok: Chosen; part: never };
  variant: { request: AboutRules; ok: Variant; part: never };
  weights: { request: WeightsRequest; ok: null; part: never };
};

export type AboutGame = {
  source: Source;
  game?: Game;
};

export type AboutRules = {
  source: Source;
};

export type AnalyseRequest = {
  source: Source;
  game?: Game;
  /** From 1 to 10. By default it is 7. */
  level?: number | null;
};

export type Analysis = {
  /** Best first. */
  moves: ValuedMove[];
  /** What the values are, and how far they can be trusted. */
  meaning: string;
};

export type Board = {
  width: number;
  height: number;
  grid: Grid;
  wrap: Wrap;
  /** The whole rectangle, in reading order. */
  cells: Cell[];
  /** The extra lines, each as its squares. */
  lines: string[][];
  regions: Region[];
  specials: Special[];
};

export type Cell = {
  square: string;
  /** From 0, as is the row. */
  column: number;
  row: number;
  /** Its middle. Neighbours' middles are 1 apart, and a1's is at 0, 0. */
  x: number;
  y: number;
  kind: CellKind;
};

/** A blank is no part of the picture. */
export type CellKind = "open" | "hole" | "blank";

export type Chosen = {
  move: string;
};

export type DiscChange = {
  square: string;
  was: string;
  becomes: string;
};

export type Exported = {
  /** The whole game as one word, for a friend who has the same rules. */
  sent: string;
  /** For `flipwright play --load`. */
  save: string;
  /** The flags that replay it, unless it began at a save's position. */
  command: string | null;
};

/** Where a saved game began, if that is none of the starts. A sent game holds it, so its fields stay. */
export type FirstPosition = {
  rows: string[];
  turn: number;
  placed: number[];
  counts: string;
  /** How many of the moves are an opening that no player chose. */
  dealt: number;
};

/** Every field may be left out. */
export type Game = {
  /** The first start is used if there is none of this id. */
  start?: string | null;
  /** Decimal digits, for a random start and the computer's choices. */
  seed?: string | null;
  /** A forced pass may be left out. */
  moves?: string[];
  /** For the seats that play, as they sat before any swap: a name, `random` or `computer:LEVEL`.
  Where one is missing or empty, a person has the seat's name. */
  players?: string[];
  first?: FirstPosition | null;
};

/** Hexagons stand on a point. */
export type Grid = "square" | "hex";

export type ImportRequest = {
  source: Source;
  /** The page's game so far. Typed moves take its people's names, and if need be its seed. */
  game?: Game;
  /** That game's own rules, if it came from a save that has others. */
  guest?: Source | null;
  /** A sent game, a save, moves, or the command line's flags. */
  text: string;
};

export type Imported = {
  game: Game;
  /** The game's own rules, if they are not those of the request's `source`. */
  source: Source | null;
  note: string | null;
};

/** Stores `text`, unless another page has replaced the `known` one meanwhile. */
export type KeepRequest = {
  /** Whose games they are. A variant file's key is `file:` and its path. */
  key: string;
  known?: string | null;
  /** Without one, the request only reads. */
  text?: string | null;
};

/** A move, and what it does to the board. */
export type MoveEffect = {
  move: string;
  seat: string;
  /** The square that a moved disc leaves. */
  from: string | null;
  to: string | null;
  /** The discs that change, wave by wave. */
  waves: DiscChange[][];
};

/** A request that has no fields. */
export type Nothing = Record<string, never>;

/** A game, played as far as it is legal. */
export type Played = {
  /** The id of the start that was used. */
  start: string;
  /** The legal moves, with every pass but one that is now due. */
  steps: Step[];
  stopped: Stopped | null;
  /** After the steps. */
  position: Position;
};

export type Position = {
  /** `rows[cell.row][cell.column]` is a piece. */
  rows: string[];
  toMove: string | null;
  /** One for each seat that plays. */
  sitting: Sitter[];
  /** Whose turn it is, or how the game has ended. */
  status: string;
  /** Teams' scores, captures and quiet turns, where they count. */
  tallies: string[];
  /** Just `pass` for a seat that is stuck, and none at the end. */
  legal: MoveEffect[];
  /** Whether `swap` is legal too. */
  canSwap: boolean;
  last: MoveEffect | null;
  /** The last step in a sentence, or nothing. */
  told: string;
  winners: string[];
  isDraw: boolean;
  /** The squares of the row, or the held ones, that have ended the game. */
  deciding: string[];
};

export type Region = {
  name: string;
  squares: string[];
};

export type RuleTopic = {
  topic: string;
  sentences: string[];
};

export type Seat = {
  letter: string;
  name: string;
  /** Such as `#1c1c1c`. */
  colour: string;
  /** The colour of text on that. */
  ink: string;
  plays: boolean;
  team: string | null;
};

/** What a shared file holds for its page. */
export type Shared = {
  /** The rules alone, without the author's comments or other files. */
  toml: string;
  /** The same for the same variant: what to keep its games under. */
  id: string;
  /** The WebAssembly, gzipped, in base64. */
  module: string;
  /** The text of `worker.js`. */
  worker: string;
  weights: Weights | null;
  /** What the licences of the code in the module ask a copy to carry. */
  notices: string;
};

/** Who sits in a seat now. */
export type Sitter = {
  seat: string;
  /** An index of the game's `players`. */
  player: number;
  name: string;
  isComputer: boolean;
  score: number;
};

/** A variant. A text stands for the studio's file, and may extend those beside it. */
export type Source = {
  text: string;
} | {
  shipped: string;
};

/** Squares that have rules of their own. */
export type Special = {
  meaning: string;
  squares: string[];
  worth: number | null;
  isLocked: boolean;
  isGoal: boolean;
};

export type Start = {
  id: string;
  name: string;
  group: string | null;
  isRandom: boolean;
};

export type Step = {
  move: string;
  seat: string;
  /** Who made it: an index of the game's `players`. */
  player: number;
};

/** The first move that is not legal. */
export type Stopped = {
  index: number;
  move: string;
  reason: string;
};

export type Stored = {
  /** What is stored now. */
  text: string | null;
};

export type ThinkRequest = {
  source: Source;
  game?: Game;
  /** Such as `computer:7`, for a hint. By default it is the player to move. */
  player?: string | null;
};

export type ValuedMove = {
  move: string;
  value: number;
  label: string;
  exact: boolean;
};

/** The name, and what it takes to draw a position. */
export type Variant = {
  name: string;
  about: string;
  board: Board;
  seats: Seat[];
  starts: Start[];
  /** The rules in words. */
  words: RuleTopic[];
};

/** Trained weights as a shared file carries them. */
export type Weights = {
  /** Their file, in base64. */
  data: string;
  /** They came with Flipwright, and the author did not train them. */
  areShipped: boolean;
};

/** What a shared file first tells each worker that thinks. */
export type WeightsRequest = {
  source: Source;
  weights: Weights;
};

export type Wrap = {
  /** Left and right are joined. */
  horizontal: boolean;
  vertical: boolean;
};
