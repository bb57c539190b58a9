// The formula under the cursor, as it stands in the game that is being played.

import { Latest, Topic } from "../kit/tasks.js";
import { ask } from "../studio/http.js";

/** @import {Session} from "../play/session.js" */
/** @import {FormulaReading} from "../protocol.js" */
/** @import {Draft} from "../studio/draft.js" */

export class Probe {
  changed = new Topic();
  /** @type {FormulaReading | null} */
  reading = null;
  #asking = new Latest();

  /**
   * @param {Draft} draft
   * @param {Session} session
   */
  constructor(draft, session) {
    this.draft = draft;
    this.session = session;
  }

  /**
   * Reads a formula, or the part of it that is selected.
   * @param {string} whole
   * @param {number} from
   * @param {number} to
   */
  async read(whole, from, to) {
    const [{ good }, { shown, guest }, signal] = [this.draft, this.session, this.#asking.begin()];
    if (!good) return null;
    const [game, formula] = [(!guest && shown?.game) || {}, whole.slice(from, to).trim() || whole];
    const request = { text: good.text, game, formula, parts: partsAround(whole, from) };
    this.reading = await ask("formula", request, { signal });
    this.changed.tell();
    return this.reading;
  }

  clear() {
    this.#asking.cancel();
    if (!this.reading) return;
    this.reading = null;
    this.changed.tell();
  }
}

/**
 * What may be squares within a number or a condition, the likeliest first: the clause at a place,
 * what stands between the brackets round it, its word, and then what any brackets hold.
 * @param {string} text
 * @param {number} place
 */
function partsAround(text, place) {
  /** @param {RegExp} pattern */
  const matchAt = (pattern) =>
    [...text.matchAll(pattern)].find((it) => it.index <= place && place <= it.index + it[0].length);
  /** @type {[from: number, to: number][]} */
  const pairs = [];
  const open = [];
  for (const { 0: bracket, index } of text.matchAll(/[()]/g)) {
    if (bracket === "(") open.push(index + 1);
    else pairs.unshift([open.pop() ?? 0, index]);
  }
  const around = pairs.filter(([from, to]) => from <= place && place <= to);
  const clause = matchAt(/(?<=^|\b(?:and|or|not)\b|[<>=]).+?(?=$|\b(?:and|or|not)\b|[<>=!])/g);
  /** @param {[number, number]} pair */
  const inside = (pair) => text.slice(...pair);
  const parts = [clause?.[0], ...around.map(inside), matchAt(/[\w:-]+/g)?.[0]];
  return [...parts, ...pairs.toReversed().map(inside)]
    .flatMap((it) => it?.trim() || [])
    .slice(0, 12);
}
