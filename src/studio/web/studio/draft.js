// The text being written, its history, and what the handler makes of it.

import { toast } from "../kit/notices.js";
import { Latest, Queue, Topic, pause } from "../kit/tasks.js";
import { Unreachable, ask } from "./http.js";

/** @import {Edit, Inspection, Problem, Variant} from "../protocol.js" */

/** @typedef {Inspection & {text: string, variant: Variant}} Good A text without errors. */
/** @typedef {{before: string, after: string}} Step One of the user's own changes. */

/** In milliseconds: keystrokes closer than this are undone together, and test games wait so long. */
const LULL = 700;
const MOST_UNDONE = 200;

/**
 * The text after an edit. If the edit had to change more than was asked, the user is told.
 * @param {string} text
 * @param {Edit} edit
 */
export async function editedText(text, edit) {
  const edited = await ask("edit", { text, edit });
  if (edited.note) toast(edited.note);
  return edited.text;
}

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
  /** @type {Step[]} */
  past = [];
  /** @type {Step[]} The undoing of steps, each of which can be undone in turn. */
  future = [];
  #typedAt = -Infinity;
  #inspecting = new Latest();
  #edits = new Queue();

  get isBroken() {
    return this.findings.problems.some(({ level }) => level === "error");
  }

  /**
   * @param {string} text Another file's.
   * @param {string} [saved] What Undo goes back to, if the text has unsaved changes.
   */
  begin(text, saved = text) {
    [this.past, this.future, this.good] = [[], [], null];
    this.#record(saved, text);
    return this.#become(text);
  }

  /** @param {string} text */
  type(text) {
    const step = this.past.at(-1);
    if (step && performance.now() - this.#typedAt < LULL) step.after = text;
    else this.#record(this.text, text);
    const inspected = this.#become(text);
    this.#typedAt = performance.now();
    return inspected;
  }

  /**
   * Replaces the text with what some work makes of it, as a step that can be undone.
   * @param {(text: string) => Promise<string>} work
   */
  rewrite(work) {
    return this.#change(work, (before, after) => this.#record(before, after));
  }

  /**
   * The same for a change that was made elsewhere, which Undo leaves alone.
   * @param {(text: string) => Promise<string>} work
   */
  follow(work) {
    return this.#change(work, () => {});
  }

  /** For when a file that the text extends has changed. */
  inspectAgain() {
    return this.#become(this.text);
  }

  /** Waits for the edits that are under way. */
  settled() {
    return this.#edits.add(async () => {});
  }

  /** @param {Edit} edit */
  apply(edit) {
    return this.rewrite((text) => editedText(text, edit));
  }

  undo() {
    return this.#takeBack("past", "future");
  }

  redo() {
    return this.#takeBack("future", "past");
  }

  /**
   * What has come from elsewhere since the step stays, also where it has overwritten the step.
   * @param {"past" | "future"} from
   * @param {"past" | "future"} to
   */
  #takeBack(from, to) {
    /** @param {string} text */
    const withoutStep = async (text) => {
      const step = this[from].at(-1);
      if (!step || step.after === text) return step?.before ?? text;
      return (await ask("merge", { base: step.after, mine: text, theirs: step.before })).mine;
    };
    return this.#change(withoutStep, (before, after) => {
      if (!this[from].pop()) return;
      if (before === after) toast("That step has been overwritten elsewhere since.");
      else this[to].push({ before, after });
      this.edited.tell();
    });
  }

  /**
   * If the user types while the work is under way, it is done again.
   * @param {(text: string) => Promise<string>} work
   * @param {(before: string, after: string) => void} note
   */
  #change(work, note) {
    return this.#edits.add(async () => {
      let [before, after] = ["", ""];
      do {
        before = this.text;
        after = await work(before);
      } while (before !== this.text);
      note(before, after);
      if (after !== before) await this.#become(after);
    });
  }

  /**
   * @param {string} before
   * @param {string} after
   */
  #record(before, after) {
    if (before === after) return;
    this.past = [...this.past.slice(1 - MOST_UNDONE), { before, after }];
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
    this.findings = { text, problems: await ask("check", { text }, { signal }) };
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
