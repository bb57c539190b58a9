// Made by typescript.rs from the structs in Rust. Edit those.

export type Ops = {
  accept: { request: Acceptance; ok: string; part: never };
  analyse: { request: AnalyseRequest; ok: Analysis; part: never };
  balance: { request: TimedRequest; ok: BalanceSummary; part: Progress };
  check: { request: AboutText; ok: Problem[]; part: never };
  controls: { request: ControlsRequest; ok: Group[]; part: never };
  costs: { request: CostsRequest; ok: Cost[]; part: never };
  create: { request: Creation; ok: Disk; part: never };
  draft: { request: Writing; ok: null; part: never };
  edit: { request: EditRequest; ok: Edited; part: never };
  export: { request: ExportRequest; ok: Exported; part: never };
  file: { request: Nothing; ok: Disk; part: never };
  formula: { request: FormulaRequest; ok: FormulaReading; part: never };
  gallery: { request: Nothing; ok: Exhibit[]; part: never };
  import: { request: ImportRequest; ok: Imported; part: never };
  inspect: { request: AboutText; ok: Inspection; part: never };
  keep: { request: KeepRequest; ok: Stored; part: never };
  merge: { request: MergeRequest; ok: Merge; part: never };
  play: { request: AboutGame; ok: Played; part: never };
  recipes: { request: Nothing; ok: Recipe[]; part: never };
  review: { request: AboutText; ok: Review; part: never };
  rulebook: { request: AboutRules; ok: Chapter[]; part: never };
  save: { request: Writing; ok: boolean; part: never };
  schema: { request: Nothing; ok: unknown; part: never };
  share: { request: AboutRules; ok: Download; part: never };
  study: { request: AboutStart; ok: Judgement; part: Judgement };
  think: { request: ThinkRequest; ok: Chosen; part: never };
  train: { request: TimedRequest; ok: Trained; part: Progress };
  variant: { request: AboutRules; ok: Variant; part: never };
  watch: { request: Known; ok: null; part: never };
  weights: { request: WeightsRequest; ok: null; part: never };
};

export type AboutGame = {
  source: Source;
  game?: Game;
};

export type AboutRules = {
  source: Source;
};

export type AboutStart = {
  source: Source;
  /** By default the first. */
  start?: string | null;
};

export type AboutText = {
  text: string;
};

/** Asks to make a text's rules the snapshot. */
export type Acceptance = {
  /** The request is refused if this is not the open file. */
  path?: string | null;
  text: string;
  /** That of the snapshot which was reviewed. */
  stamp: string;
};

export type ActLine = {
  move: string;
  seat: string;
  words: string;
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

export type BalanceSummary = {
  summary: string;
  before: Share[];
  /** Best first. */
  proposals: ProposalSummary[];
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
  /** With their first squares. */
  marks: MarkedSquares[];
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

export type Chapter = {
  title: string;
  paragraphs: Paragraph[];
  /** The position that a game begins in, beside the set-up. */
  start: string[] | null;
};

export type Choice = {
  value: string;
  label: string;
};

export type Chosen = {
  move: string;
};

export type ConclusionJson = {
  kind: ConclusionKind;
  /** A disc letter. */
  favours: string | null;
  reasons: string[];
  sentence: string;
};

/** How good a game is, from worst to best. */
export type ConclusionKind = "broken" | "lopsided" | "unsure" | "sound";

/** The statements of one table that differ between two texts, under its header. */
export type Contrast = {
  mine: string;
  theirs: string;
};

export type Control = {
  /** Such as `flip.max_run` or `seats.W.name`. */
  key: string;
  label: string;
  /** Code in it stands between backticks. */
  help: string;
  /** The text itself gives the key, and can do without it. */
  isSet: boolean;
  /** No value of it would change this game. */
  isIdle: boolean;
  field: Field;
};

export type ControlsRequest = {
  text: string;
  scope: Scope;
};

export type Cost = {
  /** The move's place among the game's steps. */
  index: number;
  loss: number;
  isExact: boolean;
  isMistake: boolean;
  /** The best move, if the played one is worse. */
  better: string | null;
  words: string;
};

export type CostsRequest = {
  source: Source;
  game?: Game;
  /** The step to estimate. Without one, the game's ending is solved. */
  index?: number | null;
};

/** As `new NAME.toml --from`, but it never overwrites. */
export type Creation = {
  from: string;
  /** By default that of the studio's file, which is not there yet. */
  name?: string | null;
};

export type DiscChange = {
  square: string;
  was: string;
  becomes: string;
};

/** The studio's file and those around it, as they are now. */
export type Disk = {
  path: string | null;
  /** With line feeds alone, or null if the file is not there. */
  text: string | null;
  /** The recovery copies, newest first. */
  copies: Work[];
  /** Changes whenever anything else here does. */
  stamp: string;
  /** That of the files which it extends. */
  parentsStamp: string;
  snapshotStamp: string;
};

/** A shared file, for the page to offer as a download. */
export type Download = {
  name: string;
  html: string;
  /** Which weights it carries. */
  note: string;
};

/** One use of a control, or one stroke of paint. */
export type Edit = {
  kind: "set";
  settings: string[];
} | {
  kind: "control";
  key: string;
  value?: string | null;
} | {
  kind: "addSeat";
} | {
  kind: "addStart";
  copy?: number | null;
} | {
  kind: "addRecipe";
  title: string;
} | {
  kind: "reorder";
  list: string;
  from: number;
  to: number;
} | {
  kind: "squares";
  key: string;
  squares: Stroke;
  first: string;
  worth?: number | null;
} | {
  kind: "size";
  width: number;
  height: number;
  origin?: string | null;
} | {
  kind: "holes";
  squares: Stroke;
  on: boolean;
} | {
  kind: "discs";
  start: string;
  squares: Stroke;
  piece: string;
} | {
  kind: "region";
  name: string;
  squares: Stroke;
  on: boolean;
};

export type EditRequest = {
  text: string;
  edit: Edit;
};

/** The text after an edit. Like a typed one, it may have mistakes. */
export type Edited = {
  text: string;
  /** What else had to change. */
  note: string | null;
};

/** One move, before and after. */
export type Example = {
  caption: string;
  before: string[];
  after: string[];
  /** Where the disc goes, and where from. */
  to: string | null;
  from: string | null;
  changed: string[];
  /** The squares that the rule keeps the mover from. */
  refused: string[];
  deciding: string[];
  /** The squares that bear the mark in question, before and after. */
  marked: string[][];
};

/** The name, and what it takes to draw a position. */
export type Exhibit = {
  id: string;
  group: string;
  name: string;
  about: string;
  board: Board;
  seats: Seat[];
  /** Its start, or a position some moves into a game. */
  rows: string[];
  toml: string;
};

export type ExportRequest = {
  source: Source;
  game: Game;
  /** The sent game carries its rules, for someone who may have others. */
  withRules?: boolean;
  comment?: string | null;
};

export type Exported = {
  /** The whole game as one word. */
  sent: string;
  /** For `flipwright play --load`. */
  save: string;
  /** The flags that replay it, unless it began at a save's position. */
  command: string | null;
};

/** A control's kind, with its present value. */
export type Field = {
  kind: "switch";
  on: boolean;
} | {
  kind: "choice";
  value: string;
  choices: Choice[];
} | {
  kind: "number";
  value: number | null;
  min: number;
  max: number;
  step: number;
  none: string | null;
  first: number;
} | {
  kind: "text";
  value: string;
  isLong: boolean;
} | {
  kind: "formula";
  value: string;
} | {
  kind: "colour";
  value: string;
} | {
  kind: "compass";
  chosen: string[];
  ways: string[];
  isPaired: boolean;
} | {
  kind: "distances";
  chosen: number[];
  max: number;
} | {
  kind: "squares";
  summary: string;
  hasWorth: boolean;
} | {
  kind: "lines";
  lines: string[];
  isSplit: boolean;
  example: string;
} | {
  kind: "order";
  turns: string[];
  choices: Choice[];
};

export type FormulaReading = {
  /** Its value in a sentence, or else what is wrong with it. */
  told: string;
  isWrong: boolean;
  squares: string[];
  /** The position, and a caption for it. */
  rows: string[];
  caption: string;
  /** All that a formula may name. A function's ends in a bracket. */
  names: string[];
};

export type FormulaRequest = {
  text: string;
  game: Game;
  formula: string;
  /** Parts of it. If it gives no squares, the first of these that does is shown. */
  parts: string[];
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
  first?: SavedPosition | null;
};

/** Hexagons stand on a point. */
export type Grid = "square" | "hex";

/** The controls of a topic, or of one entry such as a seat. */
export type Group = {
  /** An entry's key, such as `seats.W`, by which it is removed or moved. For a topic, its title. */
  key: string;
  title: string;
  controls: Control[];
};

export type HeatCell = {
  square: string;
  /** From 0, cold, to 1. */
  level: number;
  label: string;
  detail: string;
};

export type HeatMap = {
  title: string;
  cells: HeatCell[];
};

export type ImportRequest = {
  source: Source;
  /** The page's game so far. Typed moves take its people's names, and if need be its seed. */
  game?: Game;
  /** A sent game, a save, moves, or the command line's flags. */
  text: string;
};

export type Imported = {
  game: Game;
  /** The game's own rules, if they are not those of the request's `source`. */
  source: Source | null;
  note: string | null;
  /** It came from another page's Send. */
  wasSent: boolean;
  comment: string | null;
};

/** If the text has an error, there are only problems. */
export type Inspection = {
  problems: Problem[];
  variant: Variant | null;
  /** By start, the rows of its discs before any opening or draw. */
  layouts: Record<string, string[]>;
};

/** A study so far. Each replaces the last. */
export type Judgement = {
  progress: Progress;
  conclusion: ConclusionJson;
  verdict: Verdict[];
  samples: SampleSummary[];
  /** Whose games the maps are of, and how many. */
  mapsFrom: string;
  maps: HeatMap[];
};

/** Stores `text`, unless another page has replaced the `known` one meanwhile. */
export type KeepRequest = {
  /** Whose games they are. A variant file's key is `file:` and its path. */
  key: string;
  known?: string | null;
  /** Without one, the request only reads. */
  text?: string | null;
};

/** Asks to be answered once the files no longer have this stamp. */
export type Known = {
  stamp: string;
};

export type LabelledFigure = {
  label: string;
  value: string;
};

export type Level = "error" | "warning";

/** One of the variant's `[marks]`, and where it is. */
export type MarkedSquares = {
  sign: string;
  meaning: string;
  squares: string[];
};

/** Two edits of a text, joined. `mine` and `theirs` are equal unless the edits clash. */
export type Merge = {
  /** With my version of whatever clashes. */
  mine: string;
  /** With their version of it. */
  theirs: string;
  /** Where `mine` and `theirs` differ. */
  clashes: Contrast[];
  /** Where my text as it was and `theirs` differ. */
  changes: Contrast[];
};

/** Two texts that both grew from `base`. */
export type MergeRequest = {
  base: string;
  mine: string;
  theirs: string;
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
  /** The squares that `[[rules]]` change after that. */
  ruled: DiscChange[];
};

/** A request that has no fields. */
export type Nothing = Record<string, never>;

export type Paragraph = {
  text: string;
  examples: Example[];
};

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
  marks: MarkedSquares[];
  toMove: string | null;
  /** One for each seat that plays. */
  sitting: Sitter[];
  /** Whose turn it is, or who has won. */
  status: string;
  /** Why the game has ended. */
  reason: string | null;
  /** Why the seat to move has to pass. */
  whyPass: string | null;
  /** Teams' scores, captures and quiet turns, where they count. */
  tallies: string[];
  /** Just `pass` for a seat that is stuck, and none at the end. */
  legal: MoveEffect[];
  /** With gravity, where a disc lands that is let go over a square. It may still be illegal there. */
  drops: Record<string, string>;
  /** Whether `swap` is legal too. */
  canSwap: boolean;
  last: MoveEffect | null;
  /** The last step in a sentence, or nothing. */
  told: string;
  /** What `[[rules]]` did in the last round of turns, so that a quick reply hides none of it. */
  acts: ActLine[];
  winners: string[];
  isDraw: boolean;
  /** The squares of the row, or the held ones, that have ended the game. */
  deciding: string[];
};

export type Problem = {
  level: Level;
  message: string;
  help: string | null;
  span: Span | null;
  /** Its file and line, if it is in a file that the text extends. */
  elsewhere: string | null;
};

export type Progress = {
  stage: string;
  done: number;
  total: number;
};

export type ProposalSummary = {
  /** For the edit `set`. */
  settings: string[];
  /** In words. */
  change: string;
  /** Such as `fair`, `probably fair` or `fairer`. */
  fairness: string;
  cautions: string[];
  shares: Share[];
};

export type Recipe = {
  title: string;
  /** What its first rule says, or else the manual does. */
  about: string;
};

export type Region = {
  name: string;
  squares: string[];
};

export type Review = {
  state: ReviewState;
  /** The snapshot's, as is the stamp. */
  path: string;
  stamp: string;
  changes: Reworded[];
  /** The first few that are new or gone. */
  starts: StartBoard[];
  witness: Witness | null;
  /** Why there is no witness. */
  note: string | null;
  /** The snapshot's lines that differ, each after `+`, `-` or `@@`; or all of a first one. */
  lines: string;
};

export type ReviewState = "missing" | "same" | "changed";

/** How one topic of the rules in words has changed. */
export type Reworded = {
  topic: string;
  keys: string[];
  was: string[];
  now: string[];
};

export type SampleSummary = {
  player: string;
  games: number;
  shares: Share[];
  figures: LabelledFigure[];
};

/** Where a saved game began, if that is none of the starts. A sent game holds it, so its fields stay. */
export type SavedPosition = {
  rows: string[];
  turn: number;
  placed: number[];
  counts: string;
  /** How many of the moves are an opening that no player chose. */
  dealt: number;
};

/** A part of a variant. */
export type Scope = {
  kind: "game";
} | {
  kind: "seats";
} | {
  kind: "cards";
} | {
  kind: "ownRules";
  seat: string;
} | {
  kind: "start";
  index: number;
} | {
  kind: "region";
  name: string;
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

/** A side's or a player's share of the games, between the ends of its interval. */
export type Share = {
  name: string;
  /** The disc letter, for its colour. */
  seat: string | null;
  value: number;
  low: number;
  high: number;
  /** What a fair share would be. */
  even: number;
  label: string;
};

/** What a shared file holds for its page. */
export type Shared = {
  /** The rules alone, without the author's comments or other files. */
  toml: string;
  /** The same for the same variant: what to keep its games under. */
  id: string;
  /** With its examples, which the module cannot find. */
  rulebook: Chapter[];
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
  /** None where it decides nothing. */
  score: number | null;
};

/** A variant. A text stands for the studio's file, and may extend those beside it. */
export type Source = {
  text: string;
} | {
  shipped: string;
};

/** `from` and `to` index the text as JavaScript does. Lines count from 1. */
export type Span = {
  from: number;
  to: number;
  line: number;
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

/** The name, and what it takes to draw a position. */
export type StartBoard = {
  title: string;
  name: string;
  about: string;
  board: Board;
  seats: Seat[];
  rows: string[];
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

/** The squares that a brush has touched. */
export type Stroke = string[];

export type ThinkRequest = {
  source: Source;
  game?: Game;
  /** Such as `computer:7`, for a hint. By default it is the player to move. */
  player?: string | null;
};

export type TimedRequest = {
  source: Source;
  /** By default the first. */
  start?: string | null;
  seconds?: number | null;
  /** In place of a time, about so many games, which gives the same result on any machine. */
  games?: number | null;
};

export type Trained = {
  /** The computer has new weights. */
  isKept: boolean;
  summary: string;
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
  /** A move's value is a lead in points, and not just a win or a loss. */
  hasMargins: boolean;
  /** It has `[[rules]]`, whose acts a page tells. */
  hasRules: boolean;
  /** Without its examples. */
  rulebook: Chapter[];
};

/** What is said on one question. */
export type Verdict = {
  topic: string;
  sentences: string[];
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

/** A game on which the old and the new rules disagree. */
export type Witness = {
  sentence: string;
  disputed: string[];
  start: string;
  seed: string;
  moves: string[];
  old: WitnessSide;
  new: WitnessSide;
};

export type WitnessSide = {
  /** What these rules make of the game. */
  claim: string;
  source: Source;
  variant: Variant;
};

/** A page's text. As JSON this is a recovery copy, which is a stored format. */
export type Work = {
  /** Tells one page's copy from another's. The first format had none. */
  page: string;
  /** The file's text before the unsaved changes. */
  base: string;
  text: string;
};

export type Wrap = {
  /** Left and right are joined. */
  horizontal: boolean;
  vertical: boolean;
};

/** A page's text, for its recovery copy or for the file. */
export type Writing = {
  /** The request is refused if this is not the open file. */
  path?: string | null;
  /** Tells one page's copy from another's. The first format had none. */
  page?: string;
  /** The file's text before the unsaved changes. */
  base: string;
  text: string;
  /** The texts of other copies that the page has taken in or discarded. */
  seen?: string[];
};
