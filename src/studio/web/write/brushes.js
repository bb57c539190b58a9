// What a stroke on the board paints. One that begins on a square that has it already rubs it out.

import { regionAreas } from "../board/areas.js";
import { swatch } from "../board/badge.js";
import { discIcon, looksOf } from "../board/discs.js";
import { assign } from "../kit/dom.js";

/** @import {Mark} from "../board/square.js" */
/** @import {Board, Edit, Piece, Square, Variant} from "../protocol.js" */

/**
 * @typedef {object} Brush
 * @property {string} id
 * @property {string} name
 * @property {Element} picture
 * @property {string} help
 * @property {(squares: Square[], piece: Piece) => {edit: Edit, mark: Mark}} stroke
 *   `piece` is what the stroke's first square holds.
 */

/**
 * @param {Variant} variant
 * @param {string} start
 * @param {Board["regions"]} regions
 * @returns {Brush[]}
 */
export function brushesFor({ seats }, start, regions) {
  const discs = Array.from(looksOf(seats), ([letter, look]) => discBrush(letter, look, start));
  return [holeBrush(), ...discs, ...regionAreas(regions).map(regionBrush)];
}

/** @returns {Brush} */
function holeBrush() {
  return {
    id: "*",
    name: "Hole",
    picture: assign(swatch({ sign: "×" }), { class: "swatch hole" }),
    help: "Click or drag to take squares out of play, or to put them back.",
    stroke(squares, first) {
      const on = first !== "*";
      return { edit: { kind: "holes", squares, on }, mark: { becomes: on ? "*" : "." } };
    },
  };
}

/**
 * @param {Piece} letter
 * @param {import("../board/discs.js").Look} look
 * @param {string} start
 * @returns {Brush}
 */
function discBrush(letter, look, start) {
  return {
    id: letter,
    name: look.name,
    picture: discIcon(look),
    help: "Click or drag to put discs on the start, or to take them off.",
    stroke(squares, first) {
      const piece = first === letter ? "." : letter;
      return { edit: { kind: "discs", start, squares, piece }, mark: { becomes: piece } };
    },
  };
}

/**
 * @param {import("../board/areas.js").Area} area
 * @returns {Brush}
 */
function regionBrush(area) {
  const { meaning: name, squares: members } = area;
  return {
    id: name,
    name,
    picture: swatch(area),
    help: `Paint the region, then name it in a rule: \`locked = ["${name}"]\`, or \`values = { ${name} = 3 }\`.`,
    stroke(squares) {
      const on = !members.includes(squares[0]);
      return { edit: { kind: "region", name, squares, on }, mark: { ring: "chosen" } };
    },
  };
}
