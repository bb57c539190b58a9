/**
 * @file What the pages ask of the handler in Rust, and what it answers. Only types are here.
 * Those of the requests are in `../types.d.ts`, which a test makes from the structs in Rust.
 *
 * A request is one JSON object, `{op, ...}`; {@link Ops} lists them. The answer is lines of JSON,
 * each a {@link Line}: any number of parts, then `ok` or `error`. Every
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
 * `<script type="module" src="shared.js"></script>` becomes a `Shared` as JSON in
 * `<script type="application/json" id="shared">`, an import map, and the entry. Imports must be
 * static, and written `from "./x.js"` or `from "../x.js"`. The text of `<title>` becomes the variant's name.
 *
 * `worker.js` imports nothing, as it starts from a blob. The module needs no imports either, and
 * exports {@link Exports}. It answers with one line, and knows the requests of a game alone. It has no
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

/** @import {Board, Game, Ops as PlayOps, Seat, Source, Variant} from "../types.js" */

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

/** @typedef {string} Square Such as `d3`. */
/** @typedef {string} Move `d3`, `a1-c3`, `pass` or `swap`. */
/** @typedef {string} Piece A seat's letter, `N` for a neutral disc, `.` for empty or `*` for unplayable. */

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

export * from "../types.js";
