// The one owner of a page's games: a list of them, and a place in it.
// No change loses a move. A game that another replaces stays in the list, just before it.

import { recall } from "../kit/storage.js";
import { Queue } from "../kit/tasks.js";

/** @import {Ask} from "../kit/handler.js" */
/** @import {Game, Source} from "../protocol.js" */

/**
 * @typedef {object} Kept
 * @property {Game} game With all of its moves, also those after the shown position.
 * @property {number} place How many of the moves are shown.
 * @property {Source | null} guest A loaded game's own rules.
 * @property {number} [received] How many moves it had when it came from a friend.
 * @property {string | null} [comment] What they sent with it.
 * @property {number} since Its place when it replaced the game before it.
 */
/** @typedef {{list: Kept[], at: number}} Shelf */

/** In characters, which is room for over a thousand games. Beyond it the oldest are dropped. */
const MOST_STORED = 500_000;
/** So many games before the current one stay, however long they are. */
const ALWAYS_KEPT = 3;

/**
 * A game that has not begun.
 * @param {Game} game Its start and its players.
 */
export function newGame({ start, players } = {}) {
  const seed = String(crypto.getRandomValues(new Uint32Array(1))[0]);
  return {
    game: { start, seed, players },
    place: 0,
    guest: null,
    received: undefined,
    comment: null,
  };
}

export class Games {
  /** @type {Kept[]} */
  #list = [{ ...newGame(), since: 0 }];
  #at = 0;
  /** @type {string | null} What was in the store when this page last looked. */
  #stored = null;
  #isSaved = true;
  #queue = new Queue();
  #ask;

  /**
   * @param {Ask} ask
   * @param {string} key What they are stored under.
   */
  constructor(ask, key) {
    this.#ask = ask;
    this.key = key;
    // The first release kept one game, in the browser.
    const old = /** @type {{game?: Game, guest?: {source: Source}} | null} */ (recall(key));
    if (!old?.game) return;
    const { game, guest } = old;
    this.#list = [{ game, place: game.moves?.length ?? 0, guest: guest?.source ?? null, since: 0 }];
  }

  get current() {
    return this.#list[this.#at];
  }

  get hasEarlier() {
    return this.#at > 0;
  }

  get hasLater() {
    return this.#at < this.#list.length - 1;
  }

  /** @param {Partial<Kept>} changes To the current game, or all that makes another. */
  change(changes) {
    const [old, next] = [this.current, { ...this.current, ...changes }];
    const [earlier, later] = [this.#list.slice(0, this.#at), this.#list.slice(this.#at + 1)];
    if (!holds(next, old)) {
      earlier.push(old);
      next.since = next.place;
    }
    // After another move, one that was undone is no longer there to redo.
    const isNewLine = !continues(old, next);
    const undone = later.filter((it) => isNewLine && beginning(it) === beginning(next));
    this.#list = [...undone, ...earlier, next, ...later.filter((it) => !undone.includes(it))];
    [this.#at, this.#isSaved] = [this.#list.indexOf(next), false];
  }

  /** @param {-1 | 1} step To the earlier game, or the later. */
  turnTo(step) {
    const [left, next] = [this.current, this.#list[this.#at + step]];
    this.#list = this.#list.filter((it) => it !== left || !isBlank(it));
    [this.#at, this.#isSaved] = [this.#list.indexOf(next), false];
  }

  /** Takes what another tab or an earlier visit has stored, and says whether there was anything new. */
  refresh() {
    return this.#queue.add(async () => {
      const { text } = await this.#ask("keep", { key: this.key });
      const shelf = text !== this.#stored && this.#isSaved && parse(text);
      if (shelf) [this.#list, this.#at, this.#stored] = [shelf.list, shelf.at, text];
      return Boolean(shelf);
    });
  }

  /** Stores the list, together with whatever another tab has stored meanwhile. */
  save() {
    return this.#queue.add(async () => {
      while (!this.#isSaved || this.#stored === null) {
        const text = this.#text();
        const found = await this.#ask("keep", { key: this.key, known: this.#stored, text });
        const theirs = found.text !== text && parse(found.text);
        if (theirs) this.#merge(theirs);
        [this.#stored, this.#isSaved] = [found.text, found.text === this.#text()];
      }
    });
  }

  #text() {
    for (;;) {
      const text = JSON.stringify({ list: this.#list, at: this.#at });
      if (text.length <= MOST_STORED || this.#at <= ALWAYS_KEPT) return text;
      this.#list.shift();
      this.#at--;
    }
  }

  /** @param {Shelf} theirs Its games go before the current one, so that Undo leads to them. */
  #merge({ list, at }) {
    const { current } = this;
    if (continues(list[at], current))
      current.game = { ...current.game, moves: list[at].game.moves };
    const unseen = [...list.toSpliced(at, 1), list[at]].filter(
      (it) => !this.#list.some((own) => holds(own, it)),
    );
    if (unseen.length) current.since = current.place;
    this.#list.splice(this.#at, 0, ...unseen);
    this.#at += unseen.length;
  }
}

/**
 * @param {string | null} text
 * @returns {Shelf | null}
 */
function parse(text) {
  try {
    const shelf = JSON.parse(text ?? "");
    return shelf.list[shelf.at].game ? shelf : null;
  } catch {
    return null;
  }
}

/** @param {Kept} kept */
const beginning = ({ game, guest }) => JSON.stringify([game.start, game.seed, game.first, guest]);

/** @param {Kept} kept Its passes are left out, since other rules may force others. */
const choices = ({ game }) => (game.moves ?? []).filter((move) => move !== "pass");

/** @param {Kept} kept */
const isBlank = (kept) => !choices(kept).length && !kept.game.first && !kept.guest;

/**
 * Whether one game is the other, with or without more moves.
 * @param {Kept} one
 * @param {Kept} other
 */
function continues(one, other) {
  const moves = choices(one);
  return beginning(one) === beginning(other) && choices(other).every((it, at) => it === moves[at]);
}

/**
 * Whether nothing is lost if one game takes the place of the other.
 * @param {Kept} one
 * @param {Kept} other
 */
const holds = (one, other) => isBlank(other) || continues(one, other);
