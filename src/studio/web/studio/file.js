// Keeps the draft, the file on disk and the recovery copies together, so that no work is lost.

import { Refusal } from "../kit/handler.js";
import { toast } from "../kit/notices.js";
import { Latest, Queue, Topic, pause } from "../kit/tasks.js";
import { Unreachable, ask, sendLast } from "./http.js";

/** @import {Contrast, Disk, Work} from "../protocol.js" */
/** @import {Draft} from "./draft.js" */

/**
 * Another version of the text, which only the user can take in or turn down: the file's, where it
 * clashes with unsaved work, or that of a recovery copy.
 * @typedef {{kind: "clash" | "copy", base: string, text: string, contrasts: Contrast[]}} Choice
 */

/** How many milliseconds pass before a failed watch is tried again. */
const RETRY = 1500;

const randomName = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

export class VariantFile {
  changed = new Topic();
  snapshotChanged = new Topic();
  /** Whether the draft is of a file. The path may be of one that is yet to be made. */
  isOpen = false;
  /** Why unsaved work is not in a recovery copy, or the file cannot be followed. */
  trouble = "";
  /** @type {Choice | null} */
  choice = null;
  /** @type {Disk} */
  #disk = { path: null, text: null, copies: [], stamp: "", parentsStamp: "", snapshotStamp: "" };
  /** The file's text before the unsaved changes. It stays so while the file is gone, empty or clashes. */
  #base = "";
  /** Tells this page's recovery copy from those of others. */
  #page = randomName();
  /** @type {Work | null} What a closed tab would not lose. */
  #kept = null;
  /** @type {Set<string>} The texts of other copies that are to go with the next write of this page's. */
  #seen = new Set();
  /** @type {Set<string>} Those that the user has chosen on. A page that is open writes its copy again. */
  #settled = new Set();
  /** Whether the unsaved changes began as a recovery copy's. */
  #isRecovered = false;
  #queue = new Queue();
  #watching = new Latest();

  /** @param {Draft} draft */
  constructor(draft) {
    this.draft = draft;
    draft.edited.listen(() => {
      this.changed.tell();
      this.#queue.add(() => this.#attempt(() => this.#catchUp(false)));
    });
    this.#mirrorTabs();
    // A browser has few connections for all its tabs, so a hidden one gives up its own.
    document.addEventListener("visibilitychange", () => this.#watch());
    const isAtRisk = () => this.isOpen && !this.isSaved && draft.text !== this.#kept?.text;
    addEventListener("pagehide", () => isAtRisk() && sendLast({ op: "draft", ...this.#request() }));
    addEventListener("beforeunload", (event) => void (isAtRisk() && event.preventDefault()));
  }

  get path() {
    return this.#disk.path;
  }

  get name() {
    return this.path?.split(/[/\\]/).at(-1) ?? "";
  }

  get isSaved() {
    return this.draft.text === this.#disk.text;
  }

  open() {
    return this.#queue.add(async () => this.#begin(await ask("file", {})));
  }

  /**
   * Makes a file from a shipped variant, and opens it. Unsaved work stays in the old file's recovery copy.
   * @param {string} from
   * @param {string} [name]
   */
  create(from, name) {
    return this.#queue.add(async () => this.#begin(await ask("create", { from, name })));
  }

  /** Refused if the file has changes that the text lacks. */
  save() {
    return this.#queue.add(async () => {
      const request = this.#request();
      const isWritten = await ask("save", request);
      if (isWritten) {
        [this.#base, this.#disk.text, this.#isRecovered] = [request.text, request.text, false];
        this.#seen.clear();
      }
      await this.#attempt(() => this.#catchUp(!isWritten));
      if (isWritten) return;
      if (this.choice?.kind !== "clash")
        throw new Refusal(`${this.name} had changed, and the text now has that too. Save again.`);
      scrollTo(0, 0);
      throw new Refusal("Not saved: choose one of the two versions first.");
    });
  }

  /**
   * Settles the {@link choice}. Taking the other version is a step that can be undone.
   * @param {"mine" | "theirs"} side
   */
  choose(side) {
    const { choice, draft } = this;
    return this.#queue.add(async () => {
      if (!choice || choice.text !== this.choice?.text) return;
      /** @param {string} mine */
      const merge = (mine) => ask("merge", { base: choice.base, mine, theirs: choice.text });
      let theirs = "";
      if (choice.kind === "clash") {
        await draft.follow(async (text) => {
          const merged = await merge(text);
          theirs = merged.theirs;
          return merged.mine;
        });
        if (side === "theirs") await draft.rewrite(async () => theirs);
        this.#base = choice.text;
      } else {
        if (side === "theirs") await draft.rewrite(async (text) => (await merge(text)).theirs);
        [this.#seen, this.#settled].forEach((texts) => texts.add(choice.text));
        this.#kept = null;
      }
      await this.#attempt(() => this.#catchUp(false));
    });
  }

  #request() {
    const work = { page: this.#page, base: this.#base, text: this.draft.text };
    return { ...work, path: this.path, seen: [...this.#seen] };
  }

  /** The tabs of one browser show one text, and share one recovery copy. */
  #mirrorTabs() {
    const [{ draft }, tabs] = [this, new BroadcastChannel(location.pathname)];
    let mirrored = "";
    draft.edited.listen(() => {
      const isOwn = document.hasFocus() && draft.text !== mirrored;
      mirrored = draft.text;
      // A tab that has just opened has nothing new to tell.
      if (isOwn && this.isOpen) tabs.postMessage(this.#request());
    });
    tabs.onmessage = ({ data }) =>
      this.#queue.add(async () => {
        if (data.path !== this.path || data.text === draft.text) return;
        [mirrored, this.#page, this.#base, this.#kept] = [data.text, data.page, data.base, data];
        await draft.follow(async () => data.text);
      });
  }

  /** @param {Disk} disk */
  async #begin(disk) {
    const copy = disk.copies.find(({ text }) => text !== disk.text);
    const text = copy?.text ?? disk.text;
    [this.#disk, this.#base, this.isOpen] = [disk, copy?.base ?? text ?? "", false];
    [this.#seen, this.#isRecovered] = [new Set(copy && [copy.text]), Boolean(copy)];
    [this.#kept, this.choice] = [copy ?? this.#request(), null];
    if (text !== null) {
      const inspected = this.draft.begin(text, this.#base);
      this.isOpen = true;
      await inspected;
      await this.#attempt(() => this.#catchUp(false));
    }
    if (copy && !this.isSaved) toast("Your unsaved changes are back.");
    this.changed.tell();
    this.#watch();
  }

  async #watch() {
    const signal = this.#watching.begin();
    while (!document.hidden && this.path) {
      const hasWorked = await this.#attempt(async () => {
        await ask("watch", { stamp: this.#disk.stamp }, { signal });
        await this.#queue.add(() => this.#catchUp(true));
      });
      await pause(hasWorked ? 0 : RETRY, signal);
    }
  }

  /**
   * Brings the text, the recovery copy and the choice up to date with one another.
   * @param {boolean} hasDiskChanged
   */
  async #catchUp(hasDiskChanged) {
    // Another tab may have handed over a base that is newer than what this one has read.
    if (hasDiskChanged || (this.#disk.text && this.#disk.text !== this.#base)) {
      const disk = await ask("file", {});
      if (disk.path !== this.path || !this.isOpen) return this.#begin(disk);
      this.#see(disk);
    }
    if (!this.isOpen) return;
    const clash = await this.#followFile();
    if (clash || this.choice?.kind === "clash") this.choice = clash;
    await this.#keepCopy();
    this.choice = clash ?? (await this.#otherCopy());
  }

  /** @param {Disk} disk */
  #see(disk) {
    const old = this.#disk;
    this.#disk = disk;
    if (disk.parentsStamp !== old.parentsStamp) this.draft.inspectAgain();
    if (disk.snapshotStamp !== old.snapshotStamp) this.snapshotChanged.tell();
    // Another page may have taken this one's copy over, or the file may be gone.
    const isOnDisk = [disk, ...disk.copies].some(({ text }) => text === this.#kept?.text);
    if (!isOnDisk) this.#kept = null;
  }

  /**
   * Takes the file's changes into the text, unless they clash with its own.
   * @returns {Promise<Choice | null>}
   */
  async #followFile() {
    const [base, theirs] = [this.#base, this.#disk.text];
    // An editor may remove or empty the file for a moment as it saves.
    if (!theirs || theirs === base) return null;
    /** @type {Contrast[]} */
    let contrasts = [];
    await this.draft.follow(async (mine) => {
      const merged = await ask("merge", { base, mine, theirs });
      contrasts = merged.clashes;
      return contrasts.length ? mine : merged.mine;
    });
    if (contrasts.length) return { kind: "clash", base, text: theirs, contrasts };
    this.#base = theirs;
    return null;
  }

  async #keepCopy() {
    if (this.draft.text === this.#kept?.text && this.#base === this.#kept.base) return;
    // Undoing a recovery must not destroy what was recovered. So this page lets go of that copy.
    if (this.#isRecovered && this.draft.text === this.#base && this.#kept?.text !== this.#base)
      [this.#page, this.#seen] = [randomName(), new Set()];
    const request = this.#request();
    await ask("draft", request);
    this.#kept = request;
    this.#seen.clear();
  }

  /**
   * The newest copy that has something which the text lacks.
   * @returns {Promise<Choice | null>}
   */
  async #otherCopy() {
    for (const { page, base, text } of this.#disk.copies) {
      if (page === this.#page || this.#settled.has(text) || this.#seen.has(text)) continue;
      const { changes } = await ask("merge", { base, mine: this.draft.text, theirs: text });
      if (changes.length) return { kind: "copy", base, text, contrasts: changes };
      this.#seen.add(text);
    }
    return null;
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
