// The game on a page: what a player does to it, and the computer's turns.
// `Games` owns the moves. What they lead to is always the handler's answer.

import { Refusal } from "../kit/handler.js";
import { toast } from "../kit/notices.js";
import { Latest, Topic, pause } from "../kit/tasks.js";
import { Games, newGame } from "./games.js";

/** @import {Ask} from "../kit/handler.js" */
/** @import {Game, Move, Piece, Played, Source, Variant} from "../protocol.js" */
/** @import {Kept} from "./games.js" */

/** @typedef {{source: Source, variant: Variant}} Rules */
/** @typedef {{move: Move, seat?: Piece, player?: number}} Entry A step, or a move that the rules refuse. */
/**
 * `game` goes as far as the shown position, and `line` has all of the moves.
 * @typedef {Rules & Played & {game: Game, line: Entry[], isNewMove: boolean}} Shown
 */

const USUAL_OPPONENT = "computer:4";
/** The least time between two moves, in milliseconds, so that each can be followed. */
const PACE = 450;

export class Session {
  changed = new Topic();
  /** @type {Shown | null} Always a game together with the rules that it was replayed under. */
  shown = null;
  /** @type {Rules | null} A loaded game's own rules. */
  guest = null;
  isPaused = false;
  /** Settles once the last change of a seat is shown. A name takes effect with the very click that follows it. */
  seated = Promise.resolve();
  /** When the last move's animation ends, by `performance.now`. */
  settlesAt = 0;
  /** @type {Rules | null} */
  #rules = null;
  #games;
  #opened = Promise.resolve();
  /** The last action was an Undo to the game before, so Redo leads back to the other. */
  #hasTurnedBack = false;
  #hasWarned = false;
  #isWatched = false;
  #isReplaying = false;
  #replaying = new Latest();
  #thinking = new Latest();

  /**
   * @param {Ask} ask
   * @param {string | null} address Where a friend can open this page, if anywhere.
   */
  constructor(ask, address = null) {
    this.ask = ask;
    this.address = address;
    this.#games = new Games(ask, "");
    // Another tab may move while this one is still opening the game that it has read.
    const catchUp = async () => {
      await this.#opened;
      return this.shown && (await this.#refresh()) && this.#replay();
    };
    for (const event of ["focus", "storage", "visibilitychange"]) addEventListener(event, catchUp);
  }

  /**
   * Replays the game that is kept under this key, under these rules.
   * @param {Rules} rules
   * @param {string} key
   */
  async follow(rules, key) {
    this.#rules = rules;
    if (key === this.#games.key) return this.#replay();
    [this.#games, this.#isReplaying, this.isPaused] = [new Games(this.ask, key), true, false];
    const opening = this.#open();
    this.#opened = opening.catch(() => {});
    return opening;
  }

  async #open() {
    await this.#refresh();
    return this.#replay().catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      return this.#change(newGame());
    });
  }

  /**
   * The computer plays only while someone looks.
   * @param {boolean} isWatched
   */
  watch(isWatched) {
    this.#isWatched = isWatched;
    this.#think();
  }

  /** @param {string | null} [start] */
  restart(start = this.#games.current.game.start) {
    this.isPaused = false;
    return this.#change(newGame({ start, players: this.shown?.game.players }));
  }

  /**
   * Gives anything that the player should know of it.
   * @param {string} text A sent game, a save, or moves.
   */
  async load(text) {
    if (!this.#rules || !this.shown) return null;
    const request = { source: this.#rules.source, game: this.shown.game, text };
    const { game, source, note, wasSent, comment } = await this.ask("import", request);
    const place = game.moves?.length ?? 0;
    const received = wasSent ? place : undefined;
    this.isPaused = false;
    await this.#change({ game, guest: source, place, received, comment }, wasSent);
    return note;
  }

  /**
   * @param {number} index
   * @param {string} player
   */
  seat(index, player) {
    const { game } = this.#games.current;
    const players = this.shown?.game.players?.map((it, at) => game.players?.[at] ?? it);
    const seating = this.#change({ game: { ...game, players: players?.with(index, player) } });
    this.seated = seating.catch(() => {});
    return seating;
  }

  /** Puts a person in each of the computer's seats, for a game by post. */
  seatPeople() {
    const { game, place } = this.#games.current;
    const isComputer = (/** @type {number} */ index) =>
      this.shown?.position.sitting.some((it) => it.player === index && it.isComputer);
    const players = this.shown?.game.players?.map((it, index) => (isComputer(index) ? "" : it));
    return this.#change({ game: { ...game, players }, received: place });
  }

  /** @param {Move} move A legal one. */
  async play(move) {
    await this.seated;
    const played = this.#played();
    const isAsBefore = this.ahead[0]?.move === move && !this.hasComputer;
    await (isAsBefore ? this.goTo(played.length + 1) : this.#show([...played, move]));
  }

  /** @param {number} place How many moves of the line to show. */
  goTo(place) {
    return this.#show(this.shown?.line.map(({ move }) => move) ?? [], place);
  }

  /** @param {-1 | 1} step Back or on by one move. Quick presses add up, though none is shown yet. */
  async step(step) {
    const { game, place } = this.#games.current;
    const next = place + step;
    if (next >= 0 && next <= (game.moves?.length ?? 0))
      await this.#change({ place: next }, step > 0);
  }

  /** Back to a person's last choice, or else by one move; but first to any game that this one replaced. */
  undo() {
    if (!this.shown || this.#isReplaying) return undefined;
    const [{ steps }, { since }] = [this.shown, this.#games.current];
    const choice = steps.findLastIndex((step) => this.#isChoice(step));
    const place =
      choice >= 0 || (this.hasPerson && this.#games.hasEarlier) ? choice : steps.length - 1;
    const passesReplacement = place < (steps.length >= since ? since : 0);
    if (passesReplacement && this.#games.hasEarlier) return this.#turnTo(-1);
    return place < 0 ? undefined : this.goTo(place);
  }

  /** On to a person's next choice, or to the game that Undo has left. */
  redo() {
    if (!this.canRedo || this.#isReplaying) return undefined;
    const { ahead } = this;
    if (this.#games.hasLater && (this.#hasTurnedBack || !ahead.length)) return this.#turnTo(1);
    const next = ahead.findIndex((entry, index) => index > 0 && this.#isChoice(entry));
    const count = !this.hasPerson ? 1 : next < 0 ? ahead.length : next;
    return this.goTo(this.#played().length + count);
  }

  /** Goes on from the shown position, and lets the computer do so. */
  resume() {
    this.isPaused = false;
    return this.#show(this.#played());
  }

  pause() {
    this.isPaused = true;
    this.#thinking.cancel();
    this.changed.tell();
  }

  /** The moves after the shown position, unless the rules refuse the next. */
  get ahead() {
    return !this.shown || this.shown.stopped ? [] : this.shown.line.slice(this.shown.steps.length);
  }

  get canUndo() {
    return Boolean(this.shown?.steps.length) || this.#games.hasEarlier;
  }

  get canRedo() {
    return this.ahead.length > 0 || this.#games.hasLater;
  }

  get hasPerson() {
    return this.shown?.position.sitting.some(({ isComputer }) => !isComputer) ?? false;
  }

  get hasComputer() {
    return this.shown?.position.sitting.some(({ isComputer }) => isComputer) ?? false;
  }

  /** Whether a game by post has a move that the friend has not seen. */
  get owesReply() {
    const { received = Infinity, place } = this.#games.current;
    return place > received && !this.hasComputer && !this.ahead.length;
  }

  get comment() {
    return this.#games.current.comment;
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

  /** @param {Entry} entry */
  #isChoice({ move, player }) {
    const sitter = this.shown?.position.sitting.find((it) => it.player === player);
    return move !== "pass" && !sitter?.isComputer;
  }

  /**
   * @param {Move[]} moves Made from what is shown, so not while that is out of date.
   * @param {number} place
   */
  async #show(moves, place = moves.length) {
    if (this.#isReplaying) return;
    const game = { ...this.#games.current.game, moves };
    await this.#change({ game, place }, place === this.#played().length + 1);
  }

  /** @param {Partial<Kept>} changes */
  #change(changes, isNewMove = false) {
    this.#games.change(changes);
    this.#hasTurnedBack = false;
    return this.#replay(isNewMove);
  }

  /** @param {-1 | 1} step */
  #turnTo(step) {
    const wasBlank = !this.shown?.line.length;
    this.#games.turnTo(step);
    this.#hasTurnedBack = step < 0 && !wasBlank;
    return this.#replay();
  }

  /** A store that cannot be read cannot be written either, and the player is told then. */
  #refresh() {
    return this.#games.refresh().catch(() => false);
  }

  async #replay(isNewMove = false) {
    this.#thinking.cancel();
    const signal = this.#replaying.begin();
    this.#isReplaying = true;
    try {
      // Stored first, so that whatever has been seen outlasts a reload.
      await this.#games.save().catch((error) => this.#warn(error));
      const kept = this.#games.current;
      const guest = await this.#guestRules(kept.guest, signal);
      const rules = guest ?? this.#rules;
      if (!rules) return;
      this.shown = { ...rules, ...(await this.#playOut(rules, kept, signal)), isNewMove };
      this.guest = guest;
    } finally {
      if (!signal.aborted) this.#isReplaying = false;
    }
    this.changed.tell();
    this.#think();
  }

  /** @param {Error} error */
  #warn({ message }) {
    if (!this.#hasWarned) toast(`This game will not outlast the page: ${message}`);
    this.#hasWarned = true;
  }

  /**
   * @param {Source | null} source
   * @param {AbortSignal} signal
   */
  async #guestRules(source, signal) {
    if (source === this.guest?.source) return this.guest;
    return source && { source, variant: await this.ask("variant", { source }, { signal }) };
  }

  /**
   * @param {Rules} rules
   * @param {Kept} kept
   * @param {AbortSignal} signal
   */
  async #playOut({ source, variant }, kept, signal) {
    const { moves = [], players: seated } = kept.game;
    const players = variant.seats
      .filter(({ plays }) => plays)
      .map((_, index) => seated?.[index] ?? (index ? USUAL_OPPONENT : ""));
    const game = { ...kept.game, players, moves: moves.slice(0, kept.place) };
    /** @param {Game} game */
    const play = (game) => this.ask("play", { source, game }, { signal });
    const played = await play(game);
    const whole = kept.place < moves.length ? await play({ ...game, moves }) : played;
    const refused = moves.slice(whole.stopped?.index ?? moves.length).map((move) => ({ move }));
    return { ...played, game, line: [...whole.steps, ...refused] };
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
