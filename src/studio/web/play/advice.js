// What the computer says of the shown position: a hint, and every move's value.

import { Latest, Topic } from "../kit/tasks.js";

/** @import {Analysis, Move} from "../protocol.js" */
/** @import {Session, Shown} from "./session.js" */

const ADVISER = "computer:7";

export class Advice {
  changed = new Topic();
  /** @type {Move | null} */
  hint = null;
  isHinting = false;
  /** @type {Analysis | null} */
  analysis = null;
  wantsValues = false;
  /** @type {Shown | null} */
  #about = null;
  #isWatched = false;
  #hinting = new Latest();
  #analysing = new Latest();

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    session.changed.listen(() => session.shown !== this.#about && this.#forget());
  }

  /** Whether there is a move to give advice on. */
  get isUseful() {
    return this.session.turn === "person" || this.session.turn === "held";
  }

  /** @param {boolean} isWatched */
  watch(isWatched) {
    this.#isWatched = isWatched;
    this.#forget();
    this.changed.tell();
  }

  async askForHint() {
    if (!this.#about || !this.isUseful) return;
    const [{ source, game }, signal] = [this.#about, this.#hinting.begin()];
    this.isHinting = true;
    this.changed.tell();
    try {
      this.hint = (
        await this.session.ask("think", { source, game, player: ADVISER }, { signal })
      ).move;
    } finally {
      if (!signal.aborted) this.isHinting = false;
      this.changed.tell();
    }
  }

  toggleValues() {
    this.wantsValues = !this.wantsValues;
    this.#analyse();
    this.changed.tell();
  }

  #forget() {
    this.#hinting.cancel();
    [this.#about, this.hint, this.isHinting] = [this.session.shown, null, false];
    this.#analyse();
  }

  async #analyse() {
    const signal = this.#analysing.begin();
    this.analysis = null;
    if (!this.#about || !this.wantsValues || !this.#isWatched || !this.isUseful) return;
    const { source, game } = this.#about;
    this.analysis = await this.session.ask("analyse", { source, game }, { signal });
    this.changed.tell();
  }
}
