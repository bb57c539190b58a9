// The text being written, its history, and what the handler makes of it.

import { Latest, Queue, Topic, pause } from "../kit/tasks.js";
import { Unreachable, ask } from "./http.js";

/** @import {Edit, Inspection, Problem, Variant} from "../protocol.js" */

/** @typedef {Inspection & {text: string, variant: Variant}} Good A text without errors. */

/** In milliseconds: keystrokes closer than this are undone together, and test games wait so long. */
const LULL = 700;
const MOST_UNDONE = 200;

export class Draft {
  text = "";
  /** The text has changed. */
  edited = new Topic();
  /** There are new problems, and perhaps a new {@link good}. */
  inspected = new Topic();
  /** @type {{text: string, problems: Problem[]}} The problems of the last text that was inspected. */
  findings = { text: "", problems: [] };
  /** @type {Good | null} The last text that had no errors. */
  good = null;
  /** @type {string[]} */
  past = [];
  /** @type {string[]} */
  future = [];
  #typedAt = -Infinity;
  #inspecting = new Latest();
  #edits = new Queue();

  get isBroken() {
    return this.findings.problems.some(({ level }) => level === "error");
  }

  /** @param {string} text Another file's. */
  begin(text) {
    [this.past, this.future, this.good] = [[], [], null];
    return this.#become(text);
  }

  /** @param {string} text */
  type(text) {
    if (performance.now() - this.#typedAt > LULL) this.#keep();
    const inspected = this.#become(text);
    this.#typedAt = performance.now();
    return inspected;
  }

  /**
   * Replaces the text with what some work makes of it. If the user types meanwhile, the work is done again.
   * @param {(text: string) => Promise<string>} work
   */
  rewrite(work) {
    return this.#edits.add(async () => {
      let [before, after] = ["", ""];
      do {
        before = this.text;
        after = await work(before);
      } while (before !== this.text);
      if (after !== before) this.#keep();
      await this.#become(after);
    });
  }

  /** @param {Edit} edit */
  apply(edit) {
    return this.rewrite(async (text) => (await ask("edit", { text, edit })).text);
  }

  undo() {
    this.#shift(this.past, this.future);
  }

  redo() {
    this.#shift(this.future, this.past);
  }

  /**
   * @param {string[]} from
   * @param {string[]} to
   */
  #shift(from, to) {
    const text = from.pop();
    if (text === undefined) return;
    to.push(this.text);
    this.#become(text);
  }

  #keep() {
    this.past = [...this.past.slice(1 - MOST_UNDONE), this.text];
    this.future = [];
  }

  /** @param {string} text */
  async #become(text) {
    [this.text, this.#typedAt] = [text, -Infinity];
    const signal = this.#inspecting.begin();
    const inspection = ask("inspect", { text }, { signal });
    this.edited.tell();
    try {
      this.#take(text, await inspection);
      if (!this.isBroken) this.#playTestGames(text, signal);
    } catch (error) {
      // The page already says so when the studio has stopped.
      if (!signal.aborted && !(error instanceof Unreachable)) throw error;
    }
  }

  /**
   * @param {string} text
   * @param {Inspection} inspection
   */
  #take(text, inspection) {
    const { variant, problems } = inspection;
    this.findings = { text, problems };
    if (variant) this.good = { ...inspection, variant, text };
    this.inspected.tell();
  }

  /**
   * @param {string} text
   * @param {AbortSignal} signal
   */
  async #playTestGames(text, signal) {
    await pause(LULL, signal);
    this.findings = { text, ...(await ask("check", { text }, { signal })) };
    this.inspected.tell();
  }

  /**
   * Calls back for each new text without errors.
   * @param {(good: Good) => unknown} listener
   */
  onGood(listener) {
    /** @type {Good | null} */
    let told = null;
    this.inspected.listen(() => {
      if (this.good && this.good !== told) listener((told = this.good));
    });
  }
}
