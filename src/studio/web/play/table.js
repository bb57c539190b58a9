// The board of a game in progress: previews, picking a move, and its animation.

import { listenForPicks } from "../board/input.js";
import { Marks, legalInWords } from "../board/marks.js";
import { animate } from "../board/motion.js";
import { BoardView } from "../board/view.js";
import { assign } from "../kit/dom.js";
import { toast } from "../kit/notices.js";

/** @import {Position, Square} from "../protocol.js" */
/** @import {Advice} from "./advice.js" */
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
   * @param {Session} session
   * @param {Advice} advice
   */
  constructor(session, advice) {
    this.session = session;
    this.advice = advice;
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
  }

  /** @param {Square | null} square */
  #lift(square) {
    this.#lifted = square;
    this.#draw();
  }

  /** @param {Square} square */
  async #pick(square) {
    if (!this.#shown || this.session.turn !== "person") return;
    const { legal } = this.#shown.position;
    const turn = this.#turnTo(square);
    if (turn) return this.session.play(turn.move);
    if (square === this.#lifted) return this.#lift(null);
    if (legal.some(({ from }) => from === square)) return this.#lift(square);
    if (legal[0].move === "pass") return toast("There is no move to make. Pass to go on.");
    if (!this.#lifted && legal.some(({ to }) => to === square))
      return toast("First pick the disc to move there.");
    const objection = await this.session.objection(
      this.#lifted ? `${this.#lifted}-${square}` : square,
    );
    this.#lift(null);
    if (objection) toast(objection);
  }

  /** @param {Square | null} square */
  #turnTo(square) {
    return this.#shown?.position.legal.find(
      ({ from, to }) => to && to === square && from === this.#lifted,
    );
  }

  #draw() {
    if (!this.#shown) return;
    const { position } = this.#shown;
    const marks = new Marks().addLastMove(position);
    const preview = this.session.turn === "person" ? this.#turnTo(this.#pointed) : undefined;
    if (this.advice.isUseful) {
      this.#markChoices(marks, position);
      this.#markAdvice(marks, position);
    }
    if (preview) {
      marks.add(preview.from, { becomes: "." });
      marks.add(preview.to, { becomes: preview.seat });
      for (const { square, becomes } of preview.waves.flat()) marks.add(square, { becomes });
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
