// What the marks of a board's picture mean.

import { html } from "../kit/dom.js";
import { isWrapped } from "./ground.js";
import { tinted } from "./view.js";

/** @import {Board} from "../protocol.js" */

/** More kinds than this are left to the rules in words. */
const MOST_EXPLAINED = 8;

/**
 * @param {Board} board
 * @param {import("./view.js").Area[]} [areas]
 */
export function legend(board, areas = tinted(board.specials)) {
  /**
   * @param {string} sign
   * @param {string} meaning
   * @param {number} [tint]
   */
  const entry = (sign, meaning, tint) =>
    html("li", {}, html("span", { class: "swatch", "data-tint": tint }, sign), meaning);
  return html(
    "ul",
    { class: "legend" },
    areas.slice(0, MOST_EXPLAINED).map(({ label, meaning, tint }) => entry(label, meaning, tint)),
    areas.length > MOST_EXPLAINED && html("li", {}, `and ${areas.length - MOST_EXPLAINED} more`),
    isWrapped(board) && entry("‹›", "joined to the opposite edge"),
    board.lines.length > 0 && entry("⋯", "an extra line to flip along"),
  );
}
