// What the computer says of the shown position: a hint, every move's value, and why a move is illegal.

import { Latest, Topic, pause } from "../kit/tasks.js";

/** @import {Analysis, Move} from "../protocol.js" */
/** @import {Session, Shown} from "./session.js" */

const ADVISER = "computer:7";
/** How many milliseconds a pointer rests on a square before it is told why that is illegal. */
const REST = 150;

export class Advice {
  changed = new Topic();
  /** @type {Move | null} */
  hint = null;
  isHinting = false;
  /** @type {Analysis | null} */
  analysis = null;
  wantsValues = false;
  /** Why the move that is pointed at is illegal. */
  objection = "";
  /** @type {Shown | null} */
  #about = null;
  #isWatched = false;
  #hinting = new Latest();
  #objecting = new Latest();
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

  /** @param {Move | null} move An illegal one that is pointed at, or none. */
  async objectTo(move) {
    const signal = this.#objecting.begin();
    await pause(REST, signal);
    const objection = move ? await this.whyNot(move, signal) : "";
    if (objection === this.objection) return;
    this.objection = objection;
    this.changed.tell();
  }

  /**
   * @param {Move} move
   * @param {AbortSignal} [signal]
   */
  async whyNot(move, signal) {
    if (!this.#about) return "";
    const { source, game, steps } = this.#about;
    const tried = { ...game, moves: [...steps.map((step) => step.move), move] };
    const { stopped } = await this.session.ask("play", { source, game: tried }, { signal });
    return stopped?.reason ?? "";
  }

  toggleValues() {
    this.wantsValues = !this.wantsValues;
    this.#analyse();
    this.changed.tell();
  }

  #forget() {
    this.#hinting.cancel();
    this.#objecting.cancel();
    this.objection = "";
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
