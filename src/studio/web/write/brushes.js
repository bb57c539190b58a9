// What a stroke on the board paints. One that begins on a square that has it already rubs it out.

import { regionAreas } from "../board/areas.js";
import { swatch } from "../board/badge.js";
import { discIcon, looksOf } from "../board/discs.js";
import { assign, html } from "../kit/dom.js";
import { stepper } from "./stepper.js";

/** @import {Mark} from "../board/square.js" */
/** @import {Control, Edit, Piece, Seat, Square, Variant} from "../protocol.js" */

/**
 * @typedef {object} Brush
 * @property {string} id
 * @property {string} name
 * @property {Element} picture
 * @property {string} help
 * @property {HTMLElement} [setting] Says what it paints.
 * @property {(squares: Square[], piece: Piece) => {edit: Edit, mark: Mark}} stroke
 *   `piece` is what the stroke's first square holds.
 */

/**
 * @param {Variant} variant
 * @param {string} start
 * @returns {Brush[]}
 */
export function brushesFor({ seats, board }, start) {
  const discs = Array.from(looksOf(seats), ([letter, look]) => discBrush(letter, look, start));
  return [holeBrush(), ...discs, ...regionAreas(board.regions).map(regionBrush)];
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
    help: "Click or drag to put squares in the region, or to take them out.",
    stroke(squares) {
      const on = !members.includes(squares[0]);
      return { edit: { kind: "region", name, squares, on }, mark: { ring: "chosen" } };
    },
  };
}

/**
 * For the squares of a rule, such as the locked ones.
 * @param {Control} control
 * @param {Seat[]} seats
 * @returns {Brush}
 */
export function keyBrush({ key, label, field }, seats) {
  const owner = seats.find(({ letter }) => key.startsWith(`for.${letter}.`));
  const worth = html("input", { type: "number", value: 2, "aria-label": "Worth" });
  const steps = stepper("Worth", worth, (way) => worth.stepUp(way));
  const hasWorth = field.kind === "squares" && field.hasWorth;
  return {
    id: key,
    name: owner ? `${label}, for ${owner.name}` : label,
    picture: swatch({ sign: "+" }),
    help: "Click or drag to add squares, or to take them out.",
    setting: hasWorth ? html("div", { class: "row" }, "Worth", steps) : undefined,
    stroke(squares) {
      const amount = hasWorth ? Math.round(worth.valueAsNumber) || 0 : null;
      return {
        edit: { kind: "squares", key, squares, first: squares[0], worth: amount },
        mark: { ring: "chosen" },
      };
    },
  };
}
