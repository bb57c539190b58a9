// The board of a game in progress: previews, picking a move, and its animation.

import { listenForPicks } from "../board/input.js";
import { Marks, legalInWords } from "../board/marks.js";
import { animate } from "../board/motion.js";
import { BoardView } from "../board/view.js";
import { assign } from "../kit/dom.js";
import { toast } from "../kit/notices.js";

/** @import {Position, Square} from "../protocol.js" */
/** @import {Advice} from "./advice.js" */
/** @import {Costs} from "./costs.js" */
/** @import {Session, Shown} from "./session.js" */

export class Table {
  view = new BoardView("The board. Arrow keys choose a square, and Enter plays there.");
  /** @type {Square | null} */
  #pointed = null;
  /** @type {Square | null} The disc that is about to be moved. */
  #lifted = null;
  /** @type {Shown | null} */
  #shown = null;

  /**
   * @param {Advice} advice
   * @param {Costs} costs
   */
  constructor(advice, costs) {
    const { session } = advice;
    this.session = session;
    this.advice = advice;
    this.costs = costs;
    costs.changed.listen(() => this.#draw());
    session.changed.listen(() => this.#follow());
    advice.changed.listen(() => this.#draw());
    listenForPicks(this.view, {
      point: (square) => this.#point(square),
      pick: (square) => this.#pick(square),
    });
    /** @param {KeyboardEvent} event */
    const onkeydown = ({ key }) => key === "Escape" && this.#lift(null);
    assign(this.view.element, { onkeydown });
  }

  #follow() {
    const { shown } = this.session;
    const isNew = shown !== this.#shown;
    if (!shown) return;
    if (isNew) [this.#shown, this.#lifted] = [shown, null];
    this.view.lay(shown.variant);
    this.#draw();
    if (isNew && shown.isNewMove && shown.position.last) {
      this.session.settlesAt = performance.now() + animate(this.view.squares, shown.position.last);
    }
  }

  /** @param {Square | null} square */
  #point(square) {
    if (square === this.#pointed) return;
    this.#pointed = square;
    this.#draw();
    this.advice.objectTo(square && this.#isIllegal(square) ? this.#attempt(square) : null);
  }

  /** @param {Square | null} square */
  #lift(square) {
    this.#lifted = square;
    this.#draw();
  }

  /** @param {Square} square */
  async #pick(square) {
    if (!this.#shown || !this.#isOpen) return;
    const { legal } = this.#shown.position;
    const turn = this.#turnTo(square);
    if (turn) return this.session.play(turn.move);
    if (square === this.#lifted) return this.#lift(null);
    if (legal.some(({ from }) => from === square)) return this.#lift(square);
    if (legal[0].move === "pass") return toast("There is no move to make. Pass to go on.");
    if (!this.#lifted && legal.some(({ to }) => to === square))
      return toast("First pick the disc to move there.");
    const objection = await this.advice.whyNot(this.#attempt(square));
    this.#lift(null);
    if (objection) toast(objection);
  }

  /** Whether the board takes a move now. */
  get #isOpen() {
    return this.session.turn === "person" && !this.costs.isOpen;
  }

  /**
   * The move that a click on a square means, legal or not.
   * @param {Square} square
   */
  #attempt(square) {
    if (this.#lifted) return `${this.#lifted}-${square}`;
    return this.#shown?.position.drops[square] ?? square;
  }

  /** @param {Square | null} square */
  #turnTo(square) {
    const attempt = square && this.#attempt(square);
    return this.#shown?.position.legal.find(({ move }) => move === attempt);
  }

  /** @param {Square} square */
  #isIllegal(square) {
    const legal = this.#shown?.position.legal ?? [];
    const canPick = this.#turnTo(square) || legal.some(({ from }) => from === square);
    return this.#isOpen && !canPick && legal[0]?.move !== "pass";
  }

  #draw() {
    if (!this.#shown) return;
    const { position } = this.#shown;
    const marks = new Marks().addLastMove(position);
    const preview = this.#isOpen ? this.#turnTo(this.#pointed) : undefined;
    if (this.costs.isOpen) {
      for (const square of this.costs.shown?.better?.split("-") ?? [])
        marks.add(square, { ring: "hint", says: "best move" });
    } else if (this.advice.isUseful) {
      this.#markChoices(marks, position);
      this.#markAdvice(marks, position);
    }
    if (preview) {
      marks.add(preview.from, { becomes: "." });
      marks.add(preview.to, { becomes: preview.seat });
      for (const { square, becomes } of [...preview.waves.flat(), ...preview.ruled])
        marks.add(square, { becomes });
    }
    this.view.show(position.rows, marks);
    this.view.element.classList.toggle("inviting", Boolean(preview));
  }

  /**
   * @param {Marks} marks
   * @param {Position} position
   */
  #markChoices(marks, position) {
    if (!this.#lifted) return void marks.addLegalMoves(position);
    marks.add(this.#lifted, { ring: "chosen", says: "lifted" });
    for (const { from, to, waves } of position.legal) {
      if (from === this.#lifted)
        marks.add(to, { dot: "landing", says: legalInWords(waves.flat().length) });
    }
  }

  /**
   * A disc that can move shows the value of its best move, until it is lifted.
   * @param {Marks} marks
   * @param {Position} position
   */
  #markAdvice(marks, { legal }) {
    const turns = new Map(legal.map((turn) => [turn.move, turn]));
    const valued = this.advice.analysis?.moves ?? [];
    for (const { move, label, value } of valued) {
      const { from = null, to = null } = turns.get(move) ?? {};
      const square = from === this.#lifted ? to : this.#lifted ? null : from;
      if (square && !marks.get(square)?.label) {
        marks.add(square, { label, isBest: value === valued[0].value, says: `worth ${label}` });
      }
    }
    const hinted = turns.get(this.advice.hint ?? "");
    for (const square of hinted ? [hinted.from, hinted.to] : [])
      marks.add(square, { ring: "hint", says: "hint" });
  }
}
