// A game in progress: its moves, who plays them, and the computer's turns.
// What the moves lead to is always the handler's answer.

import { Refusal } from "../kit/handler.js";
import { recall, remember } from "../kit/storage.js";
import { Latest, Topic, pause } from "../kit/tasks.js";

/** @import {Ask} from "../kit/handler.js" */
/** @import {Game, Move, Piece, Replay, Source, Variant} from "../protocol.js" */

/** @typedef {{source: Source, variant: Variant}} Rules */
/** @typedef {{move: Move, seat?: Piece, player?: number}} Entry A step, or a move that has never been one. */
/** @typedef {Rules & Replay & {game: Game, isNewMove: boolean}} Shown */

const USUAL_OPPONENT = "computer:4";
/** The least time between two moves, in milliseconds, so that each can be followed. */
const PACE = 450;

const drawSeed = () => String(crypto.getRandomValues(new Uint32Array(1))[0]);

export class Session {
  changed = new Topic();
  /** @type {Shown | null} Always a game together with the rules that it was replayed under. */
  shown = null;
  /** @type {Entry[]} Moves that were taken back. */
  ahead = [];
  /** @type {Rules | null} A loaded save's own rules. */
  guest = null;
  isPaused = false;
  /** When the last move's animation ends, by `performance.now`. */
  settlesAt = 0;
  /** @type {Rules | null} */
  #rules = null;
  /** @type {Game} */
  #game = { seed: drawSeed() };
  /** @type {{game: Game, guest: Rules | null} | null} The game that a new one has replaced, for undo. */
  #replaced = null;
  #isWatched = false;
  #isReplaying = false;
  #replaying = new Latest();
  #thinking = new Latest();
  #key = "";

  /** @param {Ask} ask */
  constructor(ask) {
    this.ask = ask;
  }

  /**
   * Replays the game under these rules. With a new key, it is the game last kept under that key.
   * @param {Rules} rules
   * @param {string} key
   */
  async follow(rules, key) {
    this.#rules = rules;
    if (key === this.#key) return this.#replay();
    [this.#key, this.#replaced] = [key, null];
    const kept = /** @type {{game?: Game, guest?: Rules} | null} */ (recall(key));
    try {
      return await this.#begin(kept?.game ?? { seed: drawSeed() }, kept?.guest ?? null);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return this.#begin({ seed: drawSeed() }, null);
    }
  }

  /**
   * The computer plays only while someone looks.
   * @param {boolean} isWatched
   */
  watch(isWatched) {
    this.#isWatched = isWatched;
    this.#think();
  }

  /** @param {string} [start] */
  restart(start = this.#game.start) {
    if (this.#game.moves?.length) this.#replaced = { game: this.#game, guest: this.guest };
    return this.#begin({ start, seed: drawSeed(), players: this.#game.players }, null);
  }

  /** @param {string} text A save, or moves. */
  async load(text) {
    if (!this.#rules || !this.shown) return null;
    const fresh = { ...this.shown.game, moves: [], first: undefined };
    const request = { source: this.#rules.source, game: fresh, text };
    const { game, source, note } = await this.ask("import", request);
    await this.#begin(game, source && { source, variant: await this.ask("variant", { source }) });
    return note;
  }

  /**
   * @param {number} index
   * @param {string} player
   */
  seat(index, player) {
    this.#game = { ...this.#game, players: this.#game.players?.with(index, player) };
    return this.#replay();
  }

  /** @param {Move} move A legal one. */
  async play(move) {
    if (this.#isReplaying) return;
    const moves = [...this.#played(), move];
    this.ahead = this.ahead[0]?.move === move && !this.#hasComputer() ? this.ahead.slice(1) : [];
    this.#game = { ...this.#game, moves };
    await this.#replay(true);
  }

  /**
   * Why a move is not legal now.
   * @param {Move} move
   */
  async objection(move) {
    if (!this.shown) return "";
    const game = { ...this.shown.game, moves: [...this.#played(), move] };
    const { stopped } = await this.ask("play", { source: this.shown.source, game });
    return stopped?.reason ?? "";
  }

  /**
   * Every move: those played, those that the rules no longer allow, and those taken back.
   * @returns {Entry[]}
   */
  line() {
    if (!this.shown) return [];
    const { steps, stopped, game } = this.shown;
    const refused = stopped ? (game.moves ?? []).slice(stopped.index) : [];
    return [...steps, ...refused.map((move) => ({ move })), ...this.ahead];
  }

  /** @param {number} count How many moves of the line to show. */
  async goTo(count) {
    if (this.#isReplaying) return;
    const line = this.line();
    const isNext = count === this.#played().length + 1;
    this.#game = { ...this.#game, moves: line.slice(0, count).map(({ move }) => move) };
    this.ahead = line.slice(count);
    await this.#replay(isNext);
  }

  /** Back to a person's last choice; or by one move; or from the start to the game before. */
  undo() {
    const [steps, replaced] = [this.shown?.steps ?? [], this.#replaced];
    const index = steps.findLastIndex((step) => this.#isChoice(step));
    if (index >= 0) return this.goTo(index);
    if (steps.length) return this.goTo(steps.length - 1);
    this.#replaced = null;
    return replaced && this.#begin(replaced.game, replaced.guest);
  }

  /** On to a person's next choice. */
  redo() {
    if (!this.canRedo) return undefined;
    const next = this.ahead.findIndex((entry, index) => index > 0 && this.#isChoice(entry));
    const count = !this.hasPerson ? 1 : next < 0 ? this.ahead.length : next;
    return this.goTo(this.#played().length + count);
  }

  /** Drops the moves after the shown position, and lets the computer go on. */
  resume() {
    [this.ahead, this.isPaused] = [[], false];
    this.#game = { ...this.#game, moves: this.#played() };
    return this.#replay();
  }

  pause() {
    this.isPaused = true;
    this.#thinking.cancel();
    this.changed.tell();
  }

  get canUndo() {
    return Boolean(this.shown?.steps.length || this.#replaced);
  }

  get canRedo() {
    return this.ahead.length > 0 && !this.shown?.stopped;
  }

  get hasPerson() {
    return this.shown?.position.sitting.some(({ isComputer }) => !isComputer) ?? false;
  }

  /** Who is to act: a person, the computer, the computer once it is told to, or nobody. */
  get turn() {
    const position = this.shown?.position;
    const mover = position?.sitting.find(({ seat }) => seat === position.toMove);
    if (!mover) return "over";
    if (!mover.isComputer) return "person";
    return this.isPaused || this.ahead.length || this.shown?.stopped ? "held" : "computer";
  }

  #played() {
    return this.shown?.steps.map(({ move }) => move) ?? [];
  }

  #hasComputer() {
    return this.shown?.position.sitting.some(({ isComputer }) => isComputer);
  }

  /** @param {Entry} entry */
  #isChoice({ move, player }) {
    const sitter = this.shown?.position.sitting.find((it) => it.player === player);
    return move !== "pass" && !sitter?.isComputer;
  }

  /**
   * @param {Game} game
   * @param {Rules | null} guest
   */
  #begin(game, guest) {
    [this.#game, this.guest, this.ahead, this.isPaused] = [game, guest, [], false];
    return this.#replay();
  }

  async #replay(isNewMove = false) {
    const rules = this.guest ?? this.#rules;
    if (!rules) return;
    this.#thinking.cancel();
    const seats = rules.variant.seats.filter(({ plays }) => plays);
    const players = seats.map(
      (_, index) => this.#game.players?.[index] ?? (index ? USUAL_OPPONENT : ""),
    );
    const game = (this.#game = { ...this.#game, players });
    const signal = this.#replaying.begin();
    this.#isReplaying = true;
    try {
      const replay = await this.ask("play", { source: rules.source, game }, { signal });
      this.shown = { ...rules, ...replay, game, isNewMove };
    } finally {
      if (!signal.aborted) this.#isReplaying = false;
    }
    remember(this.#key, { game, guest: this.guest });
    this.changed.tell();
    this.#think();
  }

  async #think() {
    const signal = this.#thinking.begin();
    if (!this.shown || !this.#isWatched || this.#isReplaying || this.turn !== "computer") return;
    const { source, game } = this.shown;
    const wait = pause(Math.max(PACE, this.settlesAt - performance.now() + PACE / 3), signal);
    try {
      const [{ move }] = await Promise.all([this.ask("think", { source, game }, { signal }), wait]);
      await this.play(move);
    } catch (error) {
      if (error instanceof Refusal) this.pause();
      throw error;
    }
  }
}
