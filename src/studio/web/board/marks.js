// Marks that more than one screen puts on a board.

/** @import {Position, Square} from "../protocol.js" */
/** @import {Mark} from "./square.js" */

/** @extends {Map<Square, Mark>} */
export class Marks extends Map {
  /**
   * Adds to what a square already has.
   * @param {Square | null} square
   * @param {Mark} mark
   */
  add(square, mark) {
    if (!square) return;
    const before = this.get(square);
    const says = [before?.says, mark.says].filter(Boolean).join(", ");
    this.set(square, { ...before, ...mark, says });
  }

  /**
   * The move that led to a position, and the squares that have decided its game.
   * @param {Position} position
   */
  addLastMove({ last, deciding }) {
    this.add(last?.from ?? null, { dot: "vacated" });
    this.add(last?.to ?? null, { dot: "last", says: "last move" });
    for (const square of deciding) this.add(square, { ring: "deciding", says: "decided the game" });
    return this;
  }

  /**
   * Where a disc may be placed, and which discs may be lifted.
   * @param {Position} position
   */
  addLegalMoves({ legal }) {
    for (const { from, to, waves } of legal) {
      if (!from) this.add(to, { dot: "legal", says: legalInWords(waves.flat().length) });
    }
    for (const from of new Set(legal.map(({ from }) => from)))
      this.add(from, { ring: "movable", says: "can move" });
    return this;
  }
}

/** @param {number} flips */
export const legalInWords = (flips) => (flips ? `legal, flips ${flips}` : "legal");
