/**
 * @file What the pages ask of the handler in Rust, and what it answers. Only types are here.
 *
 * A request is one JSON object, `{op, ...}`; {@link Ops} lists them. The answer is lines of JSON,
 * each a {@link Line}: any number of parts, then `ok` or `error`. The handler keeps no game: every
 * request says which rules and which moves it means. Every string in an answer is plain text.
 *
 * ## In the studio
 * The printed address is `http://127.0.0.1:PORT/TOKEN/`, so relative addresses carry the token. That
 * address serves `studio.html`, and each file of this folder is below it. `POST api` takes a request.
 * Aborting the fetch cancels the work. A browser opens six connections at most, so abort what is stale.
 * Inline scripts are refused. A debug build reads this folder from `$FLIPWRIGHT_WEB`, if that is set.
 *
 * ## In a shared file
 * `share` starts from `shared.html`. Each `<link rel="stylesheet" href="X">` becomes a `<style>`.
 * `<script type="module" src="shared.js"></script>` becomes {@link Shared} as JSON in
 * `<script type="application/json" id="shared">`, an import map, and the entry. Imports must be
 * static, and written `from "./x.js"` or `from "../x.js"`. The text of `<title>` becomes the variant's name.
 *
 * `worker.js` imports nothing, as it starts from a blob. The module needs no imports either, and
 * exports {@link Exports}. It answers with one line, and knows {@link PlayOps} alone. It has no
 * clock, so the computer plays by level. To cancel its work, end the worker and start another.
 */

/**
 * @template Ok, Part
 * @typedef {{part: Part} | {ok: Ok} | {error: string}} Line
 */

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory Take its buffer anew after each call.
 * @property {(length: number) => number} reserve Gives the address at which to put a request's UTF-8.
 * @property {() => number} handle Answers that request, and gives the answer's length.
 * @property {() => number} answer Gives the answer's address.
 */

/**
 * @typedef {object} Shared
 * @property {Source} source
 * @property {string} toml The variant's file, to show.
 * @property {string} id The same for the same rules: what to keep a game under.
 * @property {string} module The WebAssembly, gzipped, in base64.
 * @property {string} worker The text of `worker.js`.
 * @property {string | null} weights For the request `weights`, once in each worker that thinks.
 * @property {{name: string, version: string, licence: string}[]} crates
 */

/**
 * @typedef {object} PlayOps
 * @property {Op<{source: Source}, Variant>} variant An error if the text has one.
 * @property {Op<{source: Source, game: Game}, Replay>} play Also what tells why a move is illegal.
 * @property {Op<{source: Source, game: Game, player?: string}, {move: Move}>} think
 *   The choice of `player`, by default the one to move. A hint is that of `computer:7`, say.
 * @property {Op<{source: Source, game: Game, level?: number}, Analysis>} analyse The level is 1 to 10, or 7.
 * @property {Op<{source: Source, game: Game}, {save: string, moves: string, command: string}>} export
 *   A save for `flipwright play --load`; the moves alone; and the flags that replay them.
 * @property {Op<{source: Source, game: Game, text: string}, Imported>} import
 *   A save; or moves or flags, as `export` gave them or people type them, from the start of `game`.
 * @property {Op<{source: Source, data: string}, {description: string}>} weights
 * @property {Op<{}, object>} schema
 */

/**
 * @typedef {object} StudioOps
 * @property {Op<{text: string}, Inspection>} inspect Quick enough for each keystroke.
 * @property {Op<{text: string}, {problems: Problem[]}>} check Those of `inspect`, and of a second's test games.
 * @property {Op<{text: string, edit: Edit}, {text: string}>} edit Keeps comments. The new text may
 *   have errors, as a typed one may. An error, with the reason, if the edit cannot be made.
 * @property {Op<{}, Exhibit[]>} gallery In the order of their groups.
 * @property {Op<{}, OpenFile>} file
 * @property {Op<{from: string, name?: string}, OpenFile>} create As `new NAME.toml --from`, which never
 *   overwrites. That becomes the studio's file. Without a name it is the one that {@link OpenFile} lacks.
 * @property {Op<{stamp: string}, Disk>} watch Answers once the file, or one that it extends, has another stamp.
 * @property {Op<{base: string, text: string, disk: string}, {text: string, clashes: boolean}>} merge
 *   The changes from `base` to `text` and to `disk`, together. Where they clash both stand, between
 *   conflict marks as git writes them. After it, `disk` is the base.
 * @property {Op<{path: string | null, base: string, text: string}, {}>} draft Writes the recovery copy, or
 *   removes it if the file exists and the two are equal. It is refused if `path` is not the open file's.
 * @property {Op<{path: string | null, base: string, text: string}, {saved: boolean, disk: Disk}>} save
 *   Writes the file, unless it no longer holds `base`: then merge, and save again.
 * @property {Op<{text: string}, Review>} review
 * @property {Op<{path: string | null, text: string}, {path: string}>} accept Writes the snapshot.
 * @property {Op<{source: Source, start?: string}, Judgement, Judgement>} study Each part replaces the last.
 * @property {Op<{source: Source, start?: string, seconds?: number, games?: number}, Balance, Progress>} balance
 *   For 30 seconds, unless told; or for about so many games, which repeats on any machine.
 * @property {Op<{source: Source}, {name: string, html: string, note: string}>} share The page offers it
 *   as a download. `note` says which weights are in it.
 */

/** @typedef {PlayOps & StudioOps} Ops */

/**
 * @template Request, Ok
 * @template [Part=never]
 * @typedef {{request: Request, ok: Ok, part: Part}} Op
 */

/** @typedef {{text: string} | {shipped: string}} Source A text stands for the studio's file, and may extend those beside it. */
/** @typedef {string} Square Such as `d3`. */
/** @typedef {string} Move `d3`, `a1-c3`, `pass` or `swap`. */
/** @typedef {string} Piece A seat's letter, `N` for a neutral disc, `.` for empty or `*` for unplayable. */

/**
 * @typedef {object} Variant
 * @property {string} name
 * @property {string} about
 * @property {Board} board
 * @property {Seat[]} seats
 * @property {{id: string, name: string, group: string | null, isRandom: boolean}[]} starts
 * @property {{topic: string, sentences: string[]}[]} words The rules in words.
 */

/**
 * @typedef {object} Board
 * @property {number} width
 * @property {number} height
 * @property {"square" | "hex"} grid Hexagons stand on a point.
 * @property {{horizontal: boolean, vertical: boolean}} wrap `horizontal` joins left and right.
 * @property {Cell[]} cells The whole rectangle, in reading order.
 * @property {Square[][]} lines The extra lines.
 * @property {{name: string, squares: Square[]}[]} regions
 * @property {{meaning: string, squares: Square[], worth: number | null, isLocked: boolean, isGoal: boolean}[]} specials
 */

/**
 * @typedef {object} Cell
 * @property {Square} square
 * @property {number} column From 0.
 * @property {number} row From 0.
 * @property {number} x Its middle. Neighbours' middles are 1 apart, and a1's is at 0, 0.
 * @property {number} y
 * @property {"open" | "hole" | "blank"} kind A blank is no part of the picture.
 */

/**
 * @typedef {object} Seat
 * @property {Piece} letter
 * @property {string} name
 * @property {string} colour Such as `#1c1c1c`.
 * @property {string} ink The colour of text on that.
 * @property {boolean} plays
 * @property {string | null} team
 */

/**
 * Every field may be left out. Pass on those that you do not know.
 * @typedef {object} Game
 * @property {string} [start] The first start, if there is none of this id.
 * @property {string} [seed] Decimal digits, for a random start and the computer's choices.
 * @property {Move[]} [moves] A forced pass may be left out.
 * @property {string[]} [players] For the seats that play, as they sat before any swap: a name,
 *   `random` or `computer:LEVEL`. Where one is missing or empty, a person has the seat's name.
 * @property {object} [first] A save's first position, which stands in for the start.
 */

/**
 * @typedef {object} Replay
 * @property {string} start The id of the start that was used.
 * @property {Step[]} steps The moves as far as they are legal, with every pass but one that is now due.
 * @property {{index: number, move: string, reason: string} | null} stopped The first of `moves` that is not.
 * @property {Position} position After the steps.
 */

/**
 * @typedef {object} Step
 * @property {Move} move
 * @property {Piece} seat
 * @property {number} player Who made it: an index of {@link Game}'s `players`.
 */

/**
 * @typedef {object} Position
 * @property {string[]} rows `rows[cell.row][cell.column]` is a {@link Piece}.
 * @property {Piece | null} toMove
 * @property {{seat: Piece, player: number, name: string, isComputer: boolean, score: number}[]} sitting
 *   Who sits now in each seat that plays.
 * @property {string} status Whose turn it is, or how the game has ended.
 * @property {string[]} tallies Teams' scores, captures and quiet turns, where they count.
 * @property {Turn[]} legal Just `pass` for a seat that is stuck, and none at the end.
 * @property {boolean} canSwap Whether `swap` is legal too.
 * @property {Turn | null} last
 * @property {string} told The last step in a sentence, or nothing.
 * @property {Piece[]} winners
 * @property {boolean} isDraw
 * @property {Square[]} deciding The row or the held squares that have ended the game.
 */

/**
 * @typedef {object} Turn
 * @property {Move} move
 * @property {Piece} seat
 * @property {Square | null} from The square that a moved disc leaves.
 * @property {Square | null} to
 * @property {{square: Square, was: Piece, becomes: Piece}[][]} waves The discs that change, wave by wave.
 */

/**
 * @typedef {object} Analysis
 * @property {{move: Move, to: Square | null, value: number, label: string, exact: boolean}[]} moves Best first.
 * @property {string} meaning What the values are, and how far they can be trusted.
 */

/**
 * @typedef {object} Imported
 * @property {Game} game
 * @property {Source | null} source A save's own rules, if they are not those of the request.
 * @property {string | null} note
 */

/**
 * @typedef {object} Inspection
 * @property {Problem[]} problems
 * @property {Variant | null} variant Unless there is an error.
 * @property {Control[]} controls None if there is an error.
 * @property {Record<string, string[]>} layouts By start, its discs before any opening or draw, as `rows`.
 */

/**
 * @typedef {object} Problem
 * @property {"error" | "warning"} level
 * @property {string} message
 * @property {string | null} help
 * @property {{from: number, to: number, line: number, column: number} | null} span In the text:
 *   `from` and `to` index it as JavaScript does, and `line` and `column` count from 1.
 * @property {string | null} elsewhere Its file and line, if it is in a file that the text extends.
 */

/**
 * @typedef {object} Control
 * @property {string} key Such as `flip.max_run`.
 * @property {string} topic As in the rules in words.
 * @property {string} label Such as `Max run`.
 * @property {string} help Code in it stands between backticks.
 * @property {"switch" | "choice" | "number" | "text"} kind
 * @property {string} value As an edit takes it: `true`, `fade`, `2`, `none`, `["a1"]`.
 * @property {string[]} choices Words that it takes: all of a choice, `none` for some numbers, suggestions for a text.
 * @property {number | null} min
 * @property {number | null} max
 * @property {string} example
 * @property {boolean} isSet The text itself gives it, and so it can be unset.
 */

/**
 * `set` takes what `--set` does, such as `flip.chain=true` or `name=Mine`. A `piece` is a letter,
 * `N` or `.`. A region is made by its first square, and goes with its last.
 * @typedef {{kind: "set", settings: string[]}
 *   | {kind: "unset", key: string}
 *   | {kind: "size", width: number, height: number}
 *   | {kind: "holes", squares: Square[], on: boolean}
 *   | {kind: "discs", start: string, squares: Square[], piece: Piece}
 *   | {kind: "region", name: string, squares: Square[], on: boolean}} Edit
 */

/**
 * @typedef {object} Exhibit
 * @property {string} id
 * @property {string} group
 * @property {string} name
 * @property {string} about
 * @property {Board} board
 * @property {Seat[]} seats
 * @property {string[]} rows Its start, or a position some moves into a game.
 * @property {string} toml
 */

/**
 * @typedef {object} Disk
 * @property {string | null} text With line feeds alone, or null if the file is not there.
 * @property {string} stamp
 */

/**
 * @typedef {object} OpenFile
 * @property {string | null} path
 * @property {Disk} disk
 * @property {string | null} recovered Unsaved work from the recovery copy, merged with the file as it now is.
 */

/**
 * @typedef {object} Review
 * @property {"missing" | "same" | "changed"} state
 * @property {string} path The snapshot's.
 * @property {{topic: string, keys: string[], was: string[], now: string[]}[]} changes
 * @property {string | null} note Why there is no witness.
 * @property {{sentence: string, disputed: Square[], moves: Move[], old: Side, new: Side} | null} witness
 * @property {string} lines The snapshot's lines that differ, each after `+`, `-` or `@@`; or all of a first one.
 */

/**
 * One variant's side of a witness. To step through it, `play` its game with fewer of the moves.
 * @typedef {{claim: string, source: Source, variant: Variant, game: Game}} Side
 */

/** @typedef {{stage: string, done: number, total: number}} Progress */

/**
 * A side's or a player's part of the games, from 0 to 1. `even` is what would be fair.
 * @typedef {{name: string, seat: Piece | null, value: number, low: number, high: number, even: number, label: string}} Share
 */

/**
 * @typedef {object} Judgement
 * @property {Progress} progress
 * @property {{topic: string, sentences: string[]}[]} verdict
 * @property {{player: string, games: number, shares: Share[], figures: {label: string, value: string}[]}[]} samples
 * @property {string} mapsFrom Whose games the maps are of, and how many.
 * @property {{title: string, cells: {square: Square, level: number, label: string, detail: string}[]}[]} maps
 *   A level runs from 0, cold, to 1.
 */

/**
 * @typedef {object} Balance
 * @property {string} summary
 * @property {Share[]} before
 * @property {Proposal[]} proposals Best first.
 */

/**
 * @typedef {object} Proposal
 * @property {string[]} settings For the edit `set`.
 * @property {string} change In words.
 * @property {string} fairness Such as `fair`, `probably fair` or `fairer`.
 * @property {string[]} cautions
 * @property {Share[]} shares
 */

export {};
