// The request handler in workers. One thinks and one does the rest, so that neither waits for the other.

import { Refusal, outcome } from "../kit/handler.js";
import { Queue } from "../kit/tasks.js";
import { keep } from "./store.js";

/** @import {Ask} from "../kit/handler.js" */
/** @import {KeepRequest, Shared} from "../protocol.js" */

/**
 * @param {Shared} shared
 * @returns {Promise<Ask>}
 */
export async function startHandler({ module, worker, toml, weights }) {
  const script = URL.createObjectURL(new Blob([worker], { type: "text/javascript" }));
  const bytes = await unpack(module);
  const quick = new Lane(script, bytes, null);
  const slow = new Lane(
    script,
    bytes,
    weights && { op: "weights", source: { text: toml }, weights },
  );
  return async (op, request, { signal } = {}) => {
    if (op === "keep") return keep(/** @type {KeepRequest} */ (request));
    const thinks = ["think", "analyse", "costs"].includes(op);
    // Quick work is over sooner than a new worker is ready.
    const answer = await (thinks
      ? slow.ask({ op, ...request }, signal)
      : quick.ask({ op, ...request }));
    signal?.throwIfAborted();
    return outcome(JSON.parse(answer));
  };
}

/** @param {string} base64 Of gzipped bytes. */
function unpack(base64) {
  const packed = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(
    new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip")),
  ).arrayBuffer();
}

/** A worker that takes one request at a time. Cancelling ends it, and the next request starts another. */
class Lane {
  /** @type {Worker | null} */
  #worker = null;
  #queue = new Queue();

  /**
   * @param {string} script
   * @param {ArrayBuffer} module
   * @param {object | null} greeting A request that each new worker gets first.
   */
  constructor(script, module, greeting) {
    this.script = script;
    this.module = module;
    this.greeting = greeting;
  }

  /**
   * @param {object} request
   * @param {AbortSignal} [signal]
   */
  ask(request, signal) {
    return this.#queue.add(async () => {
      signal?.throwIfAborted();
      try {
        return await exchange(this.#worker ?? (await this.#start(signal)), request, signal);
      } catch (error) {
        this.#worker?.terminate();
        this.#worker = null;
        throw error;
      }
    });
  }

  /** @param {AbortSignal} [signal] */
  async #start(signal) {
    const worker = (this.#worker = new Worker(this.script));
    worker.postMessage(this.module);
    if (this.greeting) outcome(JSON.parse(await exchange(worker, this.greeting, signal)));
    return worker;
  }
}

/**
 * @param {Worker} worker
 * @param {object} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<string>}
 */
function exchange(worker, request, signal) {
  return new Promise((resolve, reject) => {
    signal?.addEventListener("abort", () => reject(signal.reason));
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) =>
      reject(new Refusal(`The game's engine has failed: ${message}`));
    worker.postMessage(JSON.stringify(request));
  });
}
