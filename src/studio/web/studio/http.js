// The request handler over HTTP. The page's address has the token, so a relative one has it too.

import { Refusal, outcome } from "../kit/handler.js";

/** A request that has not reached the server, or whose answer broke off. */
export class Unreachable extends Refusal {
  constructor() {
    super("The studio is not running.");
  }
}

/** @type {import("../kit/handler.js").Ask} */
export async function ask(op, request, { signal, onPart } = {}) {
  for await (const text of linesOfAnswer(JSON.stringify({ op, ...request }), signal)) {
    signal?.throwIfAborted();
    const line = JSON.parse(text);
    if ("part" in line) onPart?.(line.part);
    else return outcome(line);
  }
  throw new Unreachable();
}

/**
 * Sends a request from a page that is closing. A browser takes 64 KiB at most.
 * @param {{op: "draft"} & import("../protocol.js").Ops["draft"]["request"]} request
 */
export function sendLast(request) {
  fetch("api", { ...posting(JSON.stringify(request)), keepalive: true }).catch(() => {});
}

/** @param {string} body */
const posting = (body) => ({
  method: "POST",
  headers: { "Content-Type": "application/json" },
  body,
});

/**
 * @param {string} body
 * @param {AbortSignal} [signal]
 */
async function* linesOfAnswer(body, signal) {
  try {
    const response = await fetch("api", { ...posting(body), signal });
    // A later studio on the same port has another token.
    if (response.status === 403) throw new Unreachable();
    if (!response.ok || !response.body) throw new Refusal(await response.text());
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const lines = (unfinished + chunk.value).split("\n");
      unfinished = lines.pop() ?? "";
      yield* lines.filter(Boolean);
    }
    if (unfinished) yield unfinished;
  } catch (error) {
    throw error instanceof TypeError ? new Unreachable() : error;
  }
}
