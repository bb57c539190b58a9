// Where squares lie in the picture, in which neighbours are 100 units apart.

/** @import {Board, Cell} from "../protocol.js" */
/** @typedef {{x: number, y: number}} Point */

export const UNIT = 100;
const HEX_RADIUS = UNIT / Math.sqrt(3);

/**
 * @param {Point} cell
 * @returns {Point}
 */
export function centre({ x, y }) {
  return { x: Math.round(x * UNIT), y: Math.round(y * UNIT) };
}

/**
 * A square's outline, as path data.
 * @param {Board["grid"]} grid
 * @param {number} scale At 1 it touches its neighbours.
 * @param {Point} [at]
 */
export function outline(grid, scale, { x, y } = { x: 0, y: 0 }) {
  const [half, radius] = [(UNIT / 2) * scale, HEX_RADIUS * scale];
  const upperHalf =
    grid === "hex"
      ? [
          [-half, -radius / 2],
          [0, -radius],
          [half, -radius / 2],
        ]
      : [
          [-half, -half],
          [half, -half],
        ];
  const corners = [...upperHalf, ...upperHalf.map(([dx, dy]) => [-dx, -dy])];
  return `M${corners.map(([dx, dy]) => `${(x + dx).toFixed(1)} ${(y + dy).toFixed(1)}`).join("L")}Z`;
}

/**
 * The box round some cells' centres.
 * @param {Cell[]} cells
 * @param {Record<"top" | "bottom" | "left" | "right", number>} margins
 */
export function bounds(cells, { top, bottom, left, right }) {
  const [xs, ys] = [cells.map(({ x }) => x * UNIT), cells.map(({ y }) => y * UNIT)];
  const [x, y] = [Math.min(...xs) - left, Math.min(...ys) - top];
  return { x, y, width: Math.max(...xs) + right - x, height: Math.max(...ys) + bottom - y };
}

/**
 * The cell under a point, if there is one.
 * @param {Cell[]} cells
 * @param {Point} point
 */
export function cellAt(cells, point) {
  /** @param {Cell} cell */
  const distance = ({ x, y }) => Math.hypot(x - point.x / UNIT, y - point.y / UNIT);
  const nearest = cells.reduce((best, cell) => (distance(cell) < distance(best) ? cell : best));
  return distance(nearest) <= Math.SQRT1_2 ? nearest : null;
}

/**
 * The cells of each row, or of each column, that has any.
 * @param {Cell[]} cells
 * @param {"row" | "column"} axis
 */
export function ranks(cells, axis) {
  /** @type {Cell[][]} */
  const all = [];
  for (const cell of cells) (all[cell[axis]] ??= []).push(cell);
  return all.filter(Boolean);
}
