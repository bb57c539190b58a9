// Ordering work that takes time.

/** Work of which only the newest matters. */
export class Latest {
  #controller = new AbortController();

  /** Cancels the work before, and gives the signal for the next. */
  begin() {
    this.cancel();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }

  cancel() {
    this.#controller.abort();
  }
}

/** Work that is done one piece after another, whether or not a piece fails. */
export class Queue {
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /**
   * @template T
   * @param {() => Promise<T>} work
   */
  async add(work) {
    const result = this.#last.then(work);
    this.#last = result.catch(() => {});
    // A promise of the caller's own, so that a failure that it leaves alone is shown.
    return await result;
  }
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} [signal]
 */
export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal?.throwIfAborted();
}

/** Something that happens, and those who want to know. */
export class Topic {
  /** @type {(() => unknown)[]} */
  #listeners = [];

  /** @param {() => unknown} listener */
  listen(listener) {
    this.#listeners.push(listener);
  }

  tell() {
    this.#listeners.forEach((listener) => listener());
  }
}

/** Waits until what has been drawn is on the screen, or at most a moment in a tab that is hidden. */
export function painted() {
  const frame = new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return Promise.race([frame, pause(100)]);
}
