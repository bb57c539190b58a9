// The board of a start, to paint on.

import { regionAreas, specialAreas } from "../board/areas.js";
import { listenForStrokes } from "../board/input.js";
import { legend } from "../board/legend.js";
import { Marks } from "../board/marks.js";
import { BoardView } from "../board/view.js";
import { fill, html } from "../kit/dom.js";
import { openForm } from "../kit/notices.js";
import { Latest, painted, pause } from "../kit/tasks.js";
import { counted, prose } from "../kit/widgets.js";
import { ask } from "../studio/http.js";
import { sizeControls } from "./size.js";

/** @import {Edit, Position, Square} from "../protocol.js" */
/** @import {Draft} from "../studio/draft.js" */
/** @import {Palette} from "./palette.js" */
/** @import {Probe} from "./probe.js" */

const MOST_NAMED = 8;

export class Painter {
  #view = new BoardView("The start. Arrow keys choose a square, and Enter paints it.", {
    showsBlanks: true,
  });
  #legend = html("div");
  #caption = html("p", { class: "caption" });
  /** @type {string[]} */
  #rows = [];
  /** @type {Position | null} The start as it is played, if no opening or draw changes it. */
  #position = null;
  #playing = new Latest();

  /**
   * @param {Draft} draft
   * @param {Palette} palette
   * @param {Probe} probe
   */
  constructor(draft, palette, probe) {
    this.draft = draft;
    this.palette = palette;
    this.probe = probe;
    probe.changed.listen(() => this.#draw([]));
    const parts = [
      sizeControls(draft),
      this.#view.element,
      this.#caption,
      this.#legend,
      palette.element,
    ];
    this.element = html("div", { class: "painter" }, parts);
    palette.changed.listen(() => this.#lay());
    palette.start.changed.listen(() => this.#playStart());
    listenForStrokes(this.#view, {
      grow: (squares) => this.#draw(squares),
      end: (squares) => this.#paint(squares),
    });
  }

  /** On a narrow screen the controls are far below the board. */
  reveal() {
    this.#view.element.scrollIntoView({ block: "nearest" });
  }

  #lay() {
    const [{ good }, { area, start }] = [this.draft, this.palette];
    if (!good) return;
    const [{ board }, rows] = [good.variant, good.layouts[start.id]];
    if (String(rows) !== String(this.#rows)) this.#position = null;
    this.#rows = rows;
    // Where areas overlap the last one shows, and that must be the one being painted.
    const areas = [regionAreas(board.regions), specialAreas(board), area ?? []];
    this.#view.lay(good.variant, areas.flat());
    fill(this.#legend, legend(board));
    this.#draw([]);
  }

  async #playStart() {
    const [{ good }, signal] = [this.draft, this.#playing.begin()];
    if (!good) return;
    const request = { source: { text: good.text }, game: { start: this.palette.start.id } };
    await painted();
    const { position } = await ask("play", request, { signal });
    this.#position = String(position.rows) === String(this.#rows) ? position : null;
    this.#draw([]);
  }

  /** @param {Square[]} squares */
  #stroke(squares) {
    const first = this.#view.squares.get(squares[0]);
    return first && this.palette.brush?.stroke(squares, first.piece);
  }

  /** @param {Square[]} squares Those of a stroke in progress. */
  #draw(squares) {
    const [marks, stroke] = [new Marks(), this.#stroke(squares)];
    // While a formula is in hand, the board is that of the game being played.
    const lit = stroke ? null : this.probe.reading;
    fill(this.#caption, lit && prose(lit.caption));
    lit?.squares.forEach((square) => marks.add(square, { ring: "hint", says: "in the formula" }));
    if (this.#position && !lit) marks.addLegalMoves(this.#position);
    if (stroke) squares.forEach((square) => marks.add(square, stroke.mark));
    this.#view.show(lit?.rows ?? this.#rows, marks);
  }

  /** @param {Square[]} squares */
  async #paint(squares) {
    const stroke = this.#stroke(squares);
    try {
      // The click that ends a stroke would close a dialog that opened during it.
      await pause(0);
      if (stroke && !this.#askFirst(stroke.edit)) await this.draft.apply(stroke.edit);
    } finally {
      this.#draw([]);
    }
  }

  /**
   * A hole takes the disc off every start, and rubbing it out brings none back. So if that would
   * happen to starts that are not shown, a dialog asks, and this is true.
   * @param {Edit} edit
   */
  #askFirst(edit) {
    const { good } = this.draft;
    if (!good || edit.kind !== "holes" || !edit.on) return false;
    const cells = good.variant.board.cells.filter(({ square }) => edit.squares.includes(square));
    const losers = good.variant.starts.filter(
      ({ id }) =>
        id !== this.palette.start.id &&
        cells.some(({ row, column }) => !".*".includes(good.layouts[id][row][column])),
    );
    if (!losers.length) return false;
    const names = losers.slice(0, MOST_NAMED).map(({ name }) => html("li", {}, name));
    const lead = `A hole there takes a disc off ${counted(losers.length, "other start")}. Undo brings it back, but rubbing out the hole does not.`;
    openForm(
      "Take discs off other starts?",
      "Make the hole",
      () => this.draft.apply(edit),
      html("p", {}, lead),
      html("ul", {}, names, losers.length > MOST_NAMED && html("li", {}, "and more")),
    );
    return true;
  }
}
