// The small sign that says what is special about a square.

import { html, svg } from "../kit/dom.js";

/** @typedef {Pick<import("./areas.js").Area, "sign" | "symbol">} Signed */

/** @typedef {{sign: string, index: number}} Token One of a variant's `[marks]`. */

const SYMBOLS = {
  lock: "M-7-2h14v10h-14zM-5.5-2v-2a5.5 5.5 0 0 1 11 0v2h-2.5v-2a3 3 0 0 0-6 0v2z",
  star: "M0-10l2.9 6.2 6.6.8-4.9 4.6 1.3 6.6L0 5l-5.9 3.2 1.3-6.6-4.9-4.6 6.6-.8z",
};

/**
 * The sign round the origin, in 28 units.
 * @param {Signed} area
 */
export function drawSign({ sign, symbol }) {
  if (symbol) return svg("path", { class: "sign", d: SYMBOLS[symbol] });
  return svg("text", { class: "sign", "font-size": Math.min(20, 38 / sign.length) }, sign);
}

/**
 * A mark, as a lettered diamond round the origin.
 * @param {Token} token
 */
export function drawToken({ sign, index }) {
  const diamond = svg("path", { d: "M0-19 19 0 0 19-19 0z" });
  return svg("g", { class: "token", "data-mark": index }, diamond, drawSign({ sign }));
}

/**
 * The sign on its tint, to stand in a line of text.
 * @param {Signed & {tint?: number}} area
 */
export function swatch(area) {
  const picture = svg("svg", { viewBox: "-15 -15 30 30" }, drawSign(area));
  return html("span", { class: "swatch", "data-tint": area.tint, "aria-hidden": true }, picture);
}
