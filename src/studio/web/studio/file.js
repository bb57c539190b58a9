// Keeps the draft and the file on disk together, so that work done on either is never lost.

import { toast } from "../kit/notices.js";
import { Latest, Queue, Topic, pause } from "../kit/tasks.js";
import { Unreachable, ask, sendLast } from "./http.js";

/** @import {Disk, OpenFile} from "../protocol.js" */
/** @import {Draft} from "./draft.js" */

/** How many milliseconds pass before a failed watch is tried again. */
const RETRY = 1500;

export class VariantFile {
  changed = new Topic();
  /** @type {string | null} */
  path = null;
  /** Whether the draft is of a file. The path may be of one that is yet to be made. */
  isOpen = false;
  /** Why unsaved work is not in the recovery copy, or the file cannot be followed. */
  trouble = "";
  /** @type {Disk} The file as the draft last saw it. */
  #disk = { text: null, stamp: "" };
  /** The file's text before the draft's unsaved changes. It outlasts the file: some editors save by removing it first. */
  #base = "";
  /** The text that a closed tab would not lose. */
  #safe = "";
  #queue = new Queue();
  #watching = new Latest();
  /** The studio's other tabs. They share one recovery copy, so they must share one text. */
  #tabs = new BroadcastChannel(location.pathname);

  /** @param {Draft} draft */
  constructor(draft) {
    this.draft = draft;
    draft.edited.listen(() => this.#keepCopy());
    this.#mirrorTabs();
    // A browser has few connections for all its tabs, so a hidden one gives up its own.
    document.addEventListener("visibilitychange", () => this.#watch());
    addEventListener("pagehide", () => {
      if (draft.text !== this.#safe) sendLast({ op: "draft", ...this.#version() });
    });
    addEventListener("beforeunload", (event) => {
      if (draft.text !== this.#safe) event.preventDefault();
    });
  }

  get name() {
    return this.path?.split(/[/\\]/).at(-1) ?? "";
  }

  get isSaved() {
    return this.draft.text === this.#disk.text;
  }

  async open() {
    await this.#begin(await ask("file", {}));
  }

  /**
   * Makes a file from a shipped variant, and opens it. Unsaved work stays in the old file's recovery copy.
   * @param {string} from
   * @param {string} [name]
   */
  create(from, name) {
    return this.#queue.add(async () => this.#begin(await ask("create", { from, name })));
  }

  /** @returns {Promise<boolean>} False if the file had changed, and the two were merged instead. */
  save() {
    return this.#queue.add(async () => {
      const { saved, disk } = await ask("save", this.#version());
      if (saved) this.#see(disk);
      else await this.#merge(disk);
      this.#keepCopy(true);
      return saved;
    });
  }

  #version() {
    return { path: this.path, base: this.#base, text: this.draft.text };
  }

  #mirrorTabs() {
    const { draft } = this;
    let mirrored = "";
    draft.edited.listen(() => {
      const isOwn = document.hasFocus() && draft.text !== mirrored;
      mirrored = draft.text;
      if (isOwn) this.#tabs.postMessage(this.#version());
    });
    this.#tabs.onmessage = ({ data: { path, base, text } }) => {
      if (path !== this.path || text === draft.text) return;
      [mirrored, this.#safe, this.#base] = [text, text, base];
      draft.type(text);
    };
  }

  /** @param {OpenFile} file */
  async #begin({ path, disk, recovered }) {
    [this.path, this.#base, this.#safe] = [path, "", recovered ?? disk.text ?? ""];
    this.#see(disk);
    this.isOpen = (recovered ?? disk.text) !== null;
    if (this.isOpen) await this.draft.begin(this.#safe);
    if (recovered !== null && !this.isSaved) {
      if (disk.text !== null) this.draft.past.push(disk.text);
      this.draft.edited.tell();
      toast("Your unsaved changes are back. Undo on the text shows it as it was saved.");
    }
    this.changed.tell();
    this.#watch();
  }

  /** @param {boolean} [hasNewBase] */
  #keepCopy(hasNewBase = false) {
    this.changed.tell();
    this.#queue.add(async () => {
      const { text } = this.draft;
      if (!this.isOpen || (text === this.#safe && !hasNewBase)) return;
      await this.#attempt(async () => {
        await ask("draft", this.#version());
        this.#safe = text;
      });
    });
  }

  async #watch() {
    const signal = this.#watching.begin();
    while (!document.hidden && this.path) {
      const hasWorked = await this.#attempt(async () => {
        await ask("watch", { stamp: this.#disk.stamp }, { signal });
        await this.#queue.add(() => this.#catchUp());
      });
      await pause(hasWorked ? 0 : RETRY, signal);
    }
  }

  /** Reads the file anew: what the watch saw may be older than a save, or of another tab's new file. */
  async #catchUp() {
    const file = await ask("file", {});
    if (file.path !== this.path || !this.isOpen) return this.#begin(file);
    if (file.disk.stamp === this.#disk.stamp) return;
    await this.#merge(file.disk);
    this.#keepCopy(true);
  }

  /** @param {Disk} disk */
  async #merge(disk) {
    const [base, theirs] = [this.#base, disk.text];
    let clashes = false;
    if (theirs === null) return this.#see(disk);
    await this.draft.rewrite(async (text) => {
      const merged =
        text === base
          ? { text: theirs, clashes }
          : await ask("merge", { base, text, disk: theirs });
      clashes = merged.clashes;
      return merged.text;
    });
    this.#see(disk);
    if (clashes)
      toast(
        `${this.name} has changed in the same lines as your text. Both versions are there: keep one.`,
      );
  }

  /** @param {Disk} disk */
  #see(disk) {
    [this.#disk, this.#base] = [disk, disk.text ?? this.#base];
  }

  /** @param {() => Promise<void>} work */
  async #attempt(work) {
    try {
      await work();
      this.trouble = "";
    } catch (error) {
      if (!(error instanceof Error) || error.name === "AbortError") throw error;
      const advice =
        error instanceof Unreachable ? "Start it again, and open the address that it prints." : "";
      this.trouble = `${error.message} ${advice}`;
    }
    this.changed.tell();
    return !this.trouble;
  }
}
