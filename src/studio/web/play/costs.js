// What each move of a finished game cost its player: the figures of `annotate`.

import { Latest, Topic } from "../kit/tasks.js";

/** @import {Cost} from "../protocol.js" */
/** @import {Session, Shown} from "./session.js" */

export class Costs {
  changed = new Topic();
  /** @type {Map<number, Cost>} By the move's index in the line. */
  known = new Map();
  isWorking = false;
  /** The game that the player has asked about, or nothing. */
  #subject = "";
  #working = new Latest();

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    session.changed.listen(() => this.isOpen && subject(session) !== this.#subject && this.close());
  }

  get isOpen() {
    return this.#subject !== "";
  }

  /** Estimates each move in turn, and then replaces the last ones by what can be proved. */
  async open() {
    const { shown, ask } = this.session;
    if (!shown) return;
    const [signal, { source, line }] = [this.#working.begin(), shown];
    const game = { ...shown.game, moves: line.map(({ move }) => move) };
    [this.#subject, this.isWorking] = [subject(this.session), true];
    this.changed.tell();
    await this.session.goTo(1);
    try {
      for (const index of [...line.keys(), null]) {
        const costs = await ask("costs", { source, game, index }, { signal });
        for (const cost of costs) this.known.set(cost.index, cost);
        this.changed.tell();
      }
    } finally {
      if (!signal.aborted) this.isWorking = false;
      this.changed.tell();
    }
  }

  close() {
    this.#working.cancel();
    [this.#subject, this.isWorking] = ["", false];
    this.known.clear();
    this.changed.tell();
  }

  /** That of the move which led to the shown position. */
  get shown() {
    return this.known.get((this.session.shown?.steps.length ?? 0) - 1);
  }
}

/** @param {{shown: Shown | null}} session */
function subject({ shown }) {
  const { start, seed, first } = shown?.game ?? {};
  return JSON.stringify([shown?.source, start, seed, first, shown?.line.map(({ move }) => move)]);
}

/**
 * `4`, or `~2.5` for an estimate.
 * @param {Pick<Cost, "loss" | "isExact">} cost
 */
export const lossInFigures = ({ loss, isExact }) =>
  `${isExact ? "" : "~"}${Number(loss.toFixed(1))}`;
