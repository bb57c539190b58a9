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

/** @typedef {string} Square Such as `d3`. */
/** @typedef {string} Move `d3`, `a1-c3`, `pass` or `swap`. */
/** @typedef {string} Piece A seat's letter, `N` for a neutral disc, `.` for empty or `*` for unplayable. */

export * from "../types.js";
