// Sets of squares that a board tints: regions, and squares that the rules single out.

/** @import {Board, Square} from "../protocol.js" */

/**
 * @typedef {object} Area
 * @property {string} sign A figure or a letter, unless there is a symbol.
 * @property {"lock" | "star"} [symbol]
 * @property {string} meaning
 * @property {number} tint
 * @property {Square[]} squares
 */

const TINTS = 6;

/**
 * @param {Board["regions"]} regions
 * @returns {Area[]}
 */
export function regionAreas(regions) {
  return regions.map(({ name, squares }, index) => ({
    sign: name[0],
    meaning: name,
    tint: index % TINTS,
    squares,
  }));
}

/**
 * Those that lie in a region have its tint.
 * @param {Board} board
 * @returns {Area[]}
 */
export function specialAreas({ specials, regions }) {
  const named = regionAreas(regions).map(({ tint, squares }) => ({
    tint,
    members: new Set(squares),
  }));
  let others = named.length;
  return specials.map(({ worth, isGoal, isLocked, meaning, squares }) => {
    const region = named.find(({ members }) => squares.every((square) => members.has(square)));
    const symbol = isGoal ? "star" : isLocked ? "lock" : undefined;
    return {
      sign: String(worth ?? ""),
      symbol,
      meaning,
      tint: region?.tint ?? others++ % TINTS,
      squares,
    };
  });
}
