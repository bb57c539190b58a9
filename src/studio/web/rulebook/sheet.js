// What a shared file prints: the rules, and on a page of its own a blank board to play on.

import { specialAreas } from "../board/areas.js";
import { drawSign } from "../board/badge.js";
import { UNIT, bounds, centre, outline } from "../board/geometry.js";
import { drawExtraLines } from "../board/ground.js";
import { legend } from "../board/legend.js";
import { html, svg } from "../kit/dom.js";
import { rulebookView } from "./view.js";

/** @import {Board, Cell, Variant} from "../../types.js" */

/** In millimetres: a square, and the room that both A4 and Letter have for the board. */
const SQUARE = 25;
const ROOM = { width: 200.6, height: 250 };
/** Half of a line's thickness, in the picture's units. */
const LINE = 1;

/** @param {Variant} variant */
export function printedSheet(variant) {
  const head = html("header", {}, html("h1", {}, variant.name), html("p", {}, variant.about));
  const board = html(
    "section",
    { class: "blank-board" },
    blankBoard(variant),
    legend(variant.board),
  );
  return html("div", { class: "printout" }, head, rulebookView(variant), board);
}

/**
 * Lines on white. The board is turned on its side if its squares are larger that way.
 * @param {Variant} variant
 */
function blankBoard({ board, name }) {
  const cells = board.cells.filter(({ kind }) => kind !== "blank");
  const [across, down] = [UNIT / 2 + LINE, (board.grid === "hex" ? 58 : UNIT / 2) + LINE];
  const box = bounds(cells, { top: down, bottom: down, left: across, right: across });
  /** @type {(width: number, height: number) => number} Millimetres to a unit. */
  const scale = (width, height) =>
    Math.min(SQUARE / UNIT, ROOM.width / width, ROOM.height / height);
  const isTurned = scale(box.height, box.width) > scale(box.width, box.height);
  const [x, y, width, height] = isTurned
    ? [-box.y - box.height, box.x, box.height, box.width]
    : [box.x, box.y, box.width, box.height];
  const size = scale(width, height);
  const picture = svg(
    "g",
    { transform: isTurned ? "rotate(90)" : null },
    cells.map((cell) => square(board, cell)),
    drawExtraLines(board),
    signs(board),
  );
  const style = `width: ${width * size}mm; height: ${height * size}mm`;
  const label = `A blank board for ${name}`;
  const viewBox = `${x} ${y} ${width} ${height}`;
  return svg("svg", { viewBox, style, role: "img", "aria-label": label }, picture);
}

/**
 * Its name is inside it, so that the squares can fill the paper.
 * @param {Board} board
 * @param {Cell} cell
 */
function square({ grid }, cell) {
  const { x, y } = centre(cell);
  const at = grid === "hex" ? { x, y: y + 42 } : { x: x + 33, y: y + 42 };
  return svg(
    "g",
    { class: cell.kind },
    svg("path", { d: outline(grid, 1, { x, y }) }),
    cell.kind === "open" && svg("text", at, cell.square),
  );
}

/**
 * Each special square's sign, at its top, where a disc leaves it in sight.
 * @param {Board} board
 */
function signs(board) {
  const cells = new Map(board.cells.map((cell) => [cell.square, centre(cell)]));
  const [right, up] = board.grid === "hex" ? [0, 38] : [-35, 35];
  return specialAreas(board).flatMap((area) =>
    area.squares.map((square) => {
      const { x, y } = cells.get(square) ?? { x: 0, y: 0 };
      const place = { transform: `translate(${x + right} ${y - up})`, "data-tint": area.tint };
      return svg("g", place, svg("circle", { r: 13 }), drawSign(area));
    }),
  );
}
