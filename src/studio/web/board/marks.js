// Marks that more than one screen puts on a board.

/** @import {MarkedSquares, Position, Square} from "../protocol.js" */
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
   * Where the variant's own `[marks]` are.
   * @param {MarkedSquares[]} marked
   */
  addTokens(marked) {
    marked.forEach(({ sign, meaning, squares }, index) => {
      for (const square of squares) {
        const tokens = [...(this.get(square)?.tokens ?? []), { sign, index }];
        this.add(square, { tokens, says: meaning });
      }
    });
    return this;
  }

  /**
   * What a position's rows leave out: its marks, its last move, and the squares that have decided its game.
   * @param {Position} position
   */
  addLastMove({ marks, last, deciding }) {
    this.addTokens(marks);
    for (const { square } of last?.ruled ?? [])
      this.add(square, { dot: "ruled", says: "changed by a rule" });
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
