// A move, animated. The board already shows its result, so cutting this short loses nothing.

import { drawDisc } from "./discs.js";
import { centre } from "./geometry.js";

/** @import {Piece, Square, MoveEffect} from "../protocol.js" */
/** @import {SquareView} from "./square.js" */

/** In milliseconds. A long chain's waves follow each other sooner. */
const [LANDING, WAVE, ALL_WAVES] = [180, 320, 2400];

/**
 * @param {Map<Square, SquareView>} squares
 * @param {MoveEffect} turn
 * @returns {number} How many milliseconds it takes.
 */
export function animate(squares, { from, to, waves: flips, ruled }) {
  const flipped = new Set(flips.flat().map(({ square }) => square));
  const later = ruled.filter(({ square }) => !flipped.has(square));
  const waves = later.length ? [...flips, later] : flips;
  const landing = squares.get(to ?? "");
  if (!landing || matchMedia("(prefers-reduced-motion: reduce)").matches) return 0;
  land(landing, squares.get(from ?? ""));
  const gap = Math.min(WAVE, ALL_WAVES / waves.length);
  waves.forEach((wave, index) => {
    for (const { square, was } of wave) flip(squares.get(square), was, LANDING + index * gap);
  });
  return LANDING + waves.length * gap;
}

/**
 * @param {SquareView} square
 * @param {SquareView | undefined} origin
 */
function land({ cell, disc }, origin) {
  const way = origin && centre({ x: origin.cell.x - cell.x, y: origin.cell.y - cell.y });
  const first = way
    ? { transform: `translate(${way.x}px, ${way.y}px)` }
    : { transform: "scale(1.3)", opacity: 0 };
  disc?.animate([{ ...first, offset: 0 }], { duration: LANDING, easing: "ease-out" });
}

/**
 * The old disc narrows to its edge, and the new one, if there is one, widens from there.
 * @param {SquareView | undefined} square
 * @param {Piece} was
 * @param {number} delay
 */
function flip(square, was, delay) {
  const look = square?.looks.get(was);
  if (!square || !look) return;
  const [old, duration] = [drawDisc(look), WAVE / 2];
  const transform = square.disc ? "scale(0, 1.12)" : "scale(0)";
  square.element.insertBefore(old, square.element.lastChild);
  const leaving = old.animate([{ transform }], {
    delay,
    duration,
    easing: "ease-in",
    fill: "forwards",
  });
  leaving.onfinish = leaving.oncancel = () => old.remove();
  const timing = { delay: delay + duration, duration, easing: "ease-out" };
  square.disc?.animate([{ transform, offset: 0 }], { ...timing, fill: "backwards" });
}
