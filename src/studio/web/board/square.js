// One square of a board's picture: its tile, its disc, and the marks on it.

import { assign, fill, freshId, svg } from "../kit/dom.js";
import { drawSign, drawToken } from "./badge.js";
import { drawDisc } from "./discs.js";
import { centre, outline } from "./geometry.js";

/** @import {Board, Cell, Piece} from "../protocol.js" */
/** @import {Area} from "./areas.js" */
/** @import {Token} from "./badge.js" */
/** @import {Look} from "./discs.js" */

/**
 * What a screen wants shown on a square.
 * @typedef {object} Mark
 * @property {"legal" | "landing" | "last" | "vacated" | "ruled"} [dot]
 * @property {"movable" | "chosen" | "hint" | "deciding" | "disputed"} [ring]
 * @property {Token[]} [tokens] The variant's own marks that the square has.
 * @property {Piece} [becomes] What a move or a stroke would leave there.
 * @property {string} [label] A move's value, or a heat map's figure.
 * @property {boolean} [isBest]
 * @property {boolean} [isRefused] A rule keeps the mover from it.
 * @property {number} [heat] From 0 to 1.
 * @property {string} [says] The same for a screen reader.
 */

export class SquareView {
  /** @type {Piece} */
  piece = "";
  /** @type {SVGGElement | null} */
  disc = null;
  #drawn = "";

  /**
   * @param {Cell} cell
   * @param {Board["grid"]} grid
   * @param {Map<Piece, Look>} looks
   * @param {Area | undefined} area
   */
  constructor(cell, grid, looks, area) {
    this.cell = cell;
    this.grid = grid;
    this.looks = looks;
    this.area = area;
    const { x, y } = centre(cell);
    this.tile = svg("path", { d: outline(grid, 0.86, { x, y }), "data-tint": area?.tint });
    this.element = svg("g", { id: freshId(), role: "gridcell", transform: `translate(${x} ${y})` });
    this.element.dataset.square = cell.square;
  }

  /**
   * @param {Piece} piece
   * @param {Mark} mark
   */
  draw(piece, mark) {
    const drawn = piece + JSON.stringify(mark);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    if (piece !== this.piece) this.#setPiece(piece);
    const kind = this.#kind(mark.becomes ?? piece);
    const style = mark.heat === undefined ? null : `--heat: ${mark.heat}`;
    assign(this.tile, { class: `tile ${kind}`, style });
    assign(this.element, { "aria-label": this.#describe(mark), "data-piece": piece });
    this.element.classList.toggle("changing", mark.becomes !== undefined);
    // The disc stays where it is, since moving it would cut its animation short.
    this.element.querySelector(".marks")?.remove();
    this.element.append(svg("g", { class: "marks", "aria-hidden": true }, this.#marks(kind, mark)));
  }

  /** @param {Piece} piece */
  #setPiece(piece) {
    const look = this.looks.get(piece);
    this.piece = piece;
    this.disc = look ? drawDisc(look) : null;
    fill(this.element, svg("path", { class: "reach", d: outline(this.grid, 0.94) }), this.disc);
  }

  /** @param {Piece} piece */
  #kind(piece) {
    if (piece !== "*") return "open";
    return this.cell.kind === "blank" ? "blank" : "hole";
  }

  /**
   * @param {string} kind
   * @param {Mark} mark
   */
  #marks(kind, { dot, ring, becomes, label, isBest, isRefused, heat, tokens = [] }) {
    const coming = this.looks.get(becomes ?? "");
    return [
      kind === "hole" && svg("path", { class: "cross", d: "M-13-13 13 13M13-13-13 13" }),
      isRefused && svg("path", { class: "refused-cross", d: "M-20-20 20 20M20-20-20 20" }),
      coming && svg("g", { class: this.disc ? "turning" : "ghost" }, drawDisc(coming)),
      dot &&
        !label &&
        !becomes &&
        svg("circle", { class: `dot ${dot}`, r: dot === "last" || dot === "ruled" ? 44 : 11 }),
      ring && svg("circle", { class: `ring ${ring}`, r: 44 }),
      kind === "open" && this.area && this.#badge(this.area),
      ...tokens.map((token, place) =>
        assign(drawToken(token), { transform: `translate(${TOKEN_PLACES[this.grid][place]})` }),
      ),
      label && heat === undefined && svg("rect", { class: isBest ? "chip best" : "chip", ...CHIP }),
      label && drawLabel(label, heat === undefined ? !isBest : heat > 0.55),
    ];
  }

  /** @param {Area} area */
  #badge(area) {
    const transform = this.grid === "hex" ? "translate(0 -38)" : "translate(-31 -31)";
    return svg("g", { class: "badge", transform }, svg("circle", { r: 14 }), drawSign(area));
  }

  /** @param {Mark} mark */
  #describe({ says }) {
    const content =
      this.looks.get(this.piece)?.name ?? (this.piece === "*" ? "unplayable" : "empty");
    return [this.cell.square, content, this.area?.meaning, says].filter(Boolean).join(", ");
  }
}

/** Round a disc, and clear of an area's badge. A variant has four marks at most. */
const TOKEN_PLACES = {
  square: ["29 -29", "29 29", "-29 29", "0 32"],
  hex: ["29 -18", "29 18", "-29 18", "-29 -18"],
};
const CHIP = { x: -41, y: -21, width: 82, height: 42, rx: 21 };

/**
 * @param {string} label
 * @param {boolean} isOnDark
 */
function drawLabel(label, isOnDark) {
  const size = Math.min(30, 122 / label.length);
  return svg("text", { class: isOnDark ? "figure on-dark" : "figure", "font-size": size }, label);
}
