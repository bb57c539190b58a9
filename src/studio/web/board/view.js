// The picture of a board. Every screen of both pages draws its boards with this.

import { assign, fill, svg } from "../kit/dom.js";
import { looksOf } from "./discs.js";
import { UNIT, bounds, ranks } from "./geometry.js";
import { drawCoordinates, drawExtraLines, drawSeams, drawSlab, isWrapped } from "./ground.js";
import { SquareView } from "./square.js";

/** @import {Board, Cell, Seat, Square} from "../protocol.js" */
/** @import {Mark, Zone} from "./square.js" */
/** @typedef {Zone & {squares: Square[]}} Area */

const TINTS = 6;

/**
 * Gives each kind of square a tint.
 * @param {Board["specials"]} kinds
 * @returns {Area[]}
 */
export function tinted(kinds) {
  return kinds.map((kind, index) => ({ ...kind, tint: index % TINTS }));
}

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
  lay({ board, seats }, areas = tinted(board.specials)) {
    const drawn = JSON.stringify([board, seats, areas]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    const solid = board.cells.filter(({ kind }) => kind !== "blank");
    // A hexagon's blanks would take up a third of the picture.
    const hasBlanks = (this.options.showsBlanks && board.grid === "square") || !solid.length;
    this.cells = hasBlanks ? board.cells : solid;
    const looks = looksOf(seats);
    const zones = new Map(areas.flatMap((area) => area.squares.map((square) => [square, area])));
    this.squares = new Map(
      this.cells.map((cell) => [
        cell.square,
        new SquareView(cell, board.grid, looks, zones.get(cell.square)),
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
    const letterSize = Math.round(12 + 1.5 * Math.max(board.width, board.height));
    const margin = 72 + (isWrapped(board) ? 22 : 0) + (isThumbnail ? 0 : letterSize + 6);
    const { x, y, width, height } = bounds(this.cells, margin);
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
