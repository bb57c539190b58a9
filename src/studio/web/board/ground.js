// The parts of a board's picture that no move changes.

import { svg } from "../kit/dom.js";
import { UNIT, centre, outline, ranks } from "./geometry.js";

/** @import {Board, Cell} from "../protocol.js" */
/** @import {Point} from "./geometry.js" */

/** How far from a square's middle the things outside the board stand. */
const REACH = { seam: 0.76, label: 0.86, labelPastSeam: 1.08 };

/** @param {Board} board */
export const isWrapped = ({ wrap }) => wrap.horizontal || wrap.vertical;

/**
 * The direction in which a column runs.
 * @param {Board} board
 */
const down = ({ grid }) => (grid === "hex" ? { x: 0.5, y: Math.sqrt(3) / 2 } : { x: 0, y: 1 });
const RIGHT = { x: 1, y: 0 };

/**
 * @param {Point} from
 * @param {Point} direction
 * @param {number} steps
 */
const beyond = (from, direction, steps) =>
  centre({ x: from.x + direction.x * steps, y: from.y + direction.y * steps });

/**
 * One shape under all squares, whatever the board's outline.
 * @param {Board} board
 * @param {Cell[]} cells
 */
export function drawSlab({ grid }, cells) {
  const d = cells.map((cell) => outline(grid, 1, centre(cell))).join("");
  return svg("path", { class: "slab", d });
}

/**
 * Column letters above, and row numbers on the left. A hex board's letters take its left side, so its
 * numbers go on the right, as in the terminal.
 * @param {Board} board
 * @param {Cell[]} cells
 * @param {number} size Of the letters.
 */
export function drawCoordinates(board, cells, size) {
  const isHex = board.grid === "hex";
  /** @param {boolean} hasSeam */
  const reach = (hasSeam) => (hasSeam ? REACH.labelPastSeam : REACH.label) + (size - 24) / UNIT / 2;
  const numbers = ranks(cells, "row").map((row) => {
    const [last, steps] = [row[row.length - 1], reach(board.wrap.horizontal)];
    const at = isHex ? beyond(last, RIGHT, steps) : beyond({ x: 0, y: last.y }, RIGHT, -steps);
    return svg("text", at, last.row + 1);
  });
  const letters = ranks(cells, "column").map(([first]) => {
    const top = isHex ? first : { x: first.x, y: 0 };
    return svg("text", beyond(top, down(board), -reach(board.wrap.vertical)), first.square[0]);
  });
  return svg("g", { class: "coordinates", "font-size": size }, numbers, letters);
}

/**
 * Arrowheads at the edges that are joined.
 * @param {Board} board
 */
export function drawSeams(board) {
  /**
   * @param {"row" | "column"} axis
   * @param {Point} direction
   */
  const arrows = (axis, direction) =>
    ranks(board.cells, axis).flatMap((rank) =>
      [-1, 1].map((sign) => {
        const end = rank[sign < 0 ? 0 : rank.length - 1];
        const { x, y } = beyond(end, direction, sign * REACH.seam);
        const angle = (Math.atan2(sign * direction.y, sign * direction.x) * 180) / Math.PI;
        const transform = `translate(${x} ${y}) rotate(${angle})`;
        return end.kind !== "blank" && svg("path", { d: "M-4-11 5 0-4 11", transform });
      }),
    );
  const { horizontal, vertical } = board.wrap;
  return svg(
    "g",
    { class: "seams" },
    horizontal && arrows("row", RIGHT),
    vertical && arrows("column", down(board)),
  );
}

/** @param {Board} board */
export function drawExtraLines({ cells, lines }) {
  const points = new Map(cells.map((cell) => [cell.square, Object.values(centre(cell)).join(" ")]));
  const d = lines.map((line) => `M${line.map((square) => points.get(square)).join("L")}`).join("");
  return svg("path", { class: "extra-lines", d });
}
