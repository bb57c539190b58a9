// What a page knows of the request handler, wherever that runs.

/** @import {Line, Ops} from "../protocol.js" */

/**
 * @typedef {<Op extends keyof Ops>(
 *   op: Op,
 *   request: Ops[Op]["request"],
 *   options?: {signal?: AbortSignal, onPart?: (part: Ops[Op]["part"]) => void},
 * ) => Promise<Ops[Op]["ok"]>} Ask
 */

/** A request that the handler has turned down. The message is for the user. */
export class Refusal extends Error {}

/**
 * The value of an answer's last line.
 * @template Ok
 * @param {Line<Ok, unknown>} line
 */
export function outcome(line) {
  if ("ok" in line) return line.ok;
  throw new Refusal("error" in line ? line.error : "The answer broke off.");
}
