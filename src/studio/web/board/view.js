// The picture of a board. Every screen of both pages draws its boards with this.

import { assign, fill, svg } from "../kit/dom.js";
import { specialAreas } from "./areas.js";
import { looksOf } from "./discs.js";
import { UNIT, bounds, ranks } from "./geometry.js";
import { drawCoordinates, drawExtraLines, drawSeams, drawSlab, isWrapped } from "./ground.js";
import { SquareView } from "./square.js";

/** @import {Board, Cell, Seat, Square} from "../protocol.js" */
/** @import {Area} from "./areas.js" */
/** @import {Mark} from "./square.js" */

export class BoardView {
  /** @type {Map<Square, SquareView>} */
  squares = new Map();
  /** @type {Cell[]} Those that are drawn. */
  cells = [];
  #drawn = "";

  /**
   * @param {string} label
   * @param {{isThumbnail?: boolean, showsBlanks?: boolean}} [options]
   */
  constructor(label, options = {}) {
    this.options = options;
    const role = options.isThumbnail ? "img" : "grid";
    this.element = svg("svg", { class: "board", role, "aria-label": label });
  }

  /**
   * Lays the board out, unless it is as before. {@link show} then puts the discs on it.
   * @param {{board: Board, seats: Seat[]}} variant
   * @param {Area[]} [areas]
   */
  lay({ board, seats }, areas = specialAreas(board)) {
    const solid = board.cells.filter(({ kind }) => kind !== "blank");
    // Holes come with the discs, so painting one lays nothing out anew.
    const drawn = JSON.stringify([
      { ...board, cells: solid.map(({ square }) => square) },
      seats,
      areas,
    ]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    // A hexagon's blanks would take up a third of the picture.
    const hasBlanks = (this.options.showsBlanks && board.grid === "square") || !solid.length;
    this.cells = hasBlanks ? board.cells : solid;
    const looks = looksOf(seats);
    const areaOf = new Map(areas.flatMap((area) => area.squares.map((square) => [square, area])));
    this.squares = new Map(
      this.cells.map((cell) => [
        cell.square,
        new SquareView(cell, board.grid, looks, areaOf.get(cell.square)),
      ]),
    );
    this.#compose(board, solid);
  }

  /**
   * @param {string[]} rows
   * @param {Map<Square, Mark>} [marks]
   */
  show(rows, marks) {
    for (const [square, view] of this.squares) {
      view.draw(rows[view.cell.row][view.cell.column], marks?.get(square) ?? {});
    }
  }

  /**
   * @param {Board} board
   * @param {Cell[]} solid
   */
  #compose(board, solid) {
    const { isThumbnail } = this.options;
    const extent = Math.max(...this.cells.flatMap(({ x, y }) => [x, y]));
    const letterSize = Math.round(Math.min(16 + 1.5 * extent, 58));
    const edge = isWrapped(board) ? 90 : 72;
    const labelled = isThumbnail ? edge : edge + letterSize + 6;
    const [left, right] = board.grid === "hex" ? [edge, labelled] : [labelled, edge];
    const { x, y, width, height } = bounds(this.cells, {
      top: labelled,
      bottom: edge,
      left,
      right,
    });
    const ground = svg(
      "g",
      { "aria-hidden": true },
      drawSlab(board, solid),
      Array.from(this.squares.values(), ({ tile }) => tile),
      drawExtraLines(board),
      drawSeams(board),
      !isThumbnail && drawCoordinates(board, this.cells, letterSize),
    );
    const rows = ranks(this.cells, "row").map((row) =>
      svg(
        "g",
        { role: "row" },
        row.map(({ square }) => this.squares.get(square)?.element),
      ),
    );
    const style = `--across: ${width / UNIT}; --aspect: ${width / height}`;
    assign(this.element, {
      viewBox: `${x} ${y} ${width} ${height}`,
      style,
      "aria-activedescendant": null,
    });
    fill(this.element, ground, rows);
  }
}
