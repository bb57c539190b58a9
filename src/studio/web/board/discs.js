// How discs look. Where lightness alone does not tell them apart, each kind has an emblem.

import { svg } from "../kit/dom.js";

/** @import {Piece, Seat} from "../protocol.js" */
/** @typedef {{name: string, colour: string, ink: string, emblem: string}} Look */

const RADIUS = 39;
const EMBLEMS = [
  "M-13 0a13 13 0 1 0 26 0a13 13 0 1 0-26 0",
  "M0-17 16 11h-32z",
  "M-12-12h24v24h-24z",
  "M-5-16h10v11h11v10h-11v11h-10v-11h-11v-10h11z",
];
/** @type {Look} */
const NEUTRAL = {
  name: "Neutral",
  colour: "#969c9a",
  ink: "#ffffff",
  emblem: "M-15-4h30v8h-30z",
};

/**
 * Relative luminance, as WCAG defines it.
 * @param {string} colour `#rrggbb`
 */
function luminance(colour) {
  const [red, green, blue] = [1, 3, 5].map((at) => {
    const level = parseInt(colour.slice(at, at + 2), 16) / 255;
    return level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4;
  });
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/**
 * The look of each kind of disc, the neutral one last.
 * @param {Seat[]} seats
 * @returns {Map<Piece, Look>}
 */
export function looksOf(seats) {
  const lights = seats.map(({ colour }) => luminance(colour) + 0.05);
  const isPlain = seats.length === 2 && Math.max(...lights) / Math.min(...lights) >= 7;
  const looks = new Map();
  seats.forEach(({ letter, name, colour, ink }, index) => {
    looks.set(letter, { name, colour, ink, emblem: isPlain ? "" : EMBLEMS[index] });
  });
  return looks.set("N", NEUTRAL);
}

/**
 * A disc round the origin.
 * @param {Look} look
 */
export function drawDisc({ colour, ink, emblem }) {
  return svg(
    "g",
    { class: "disc" },
    svg("circle", { class: "disc-shadow", r: RADIUS, cy: 3.5 }),
    svg("circle", { class: "disc-face", r: RADIUS, style: `--colour: ${colour}` }),
    svg("circle", { class: "disc-rim", r: RADIUS - 8, stroke: ink }),
    emblem && svg("path", { class: "disc-emblem", d: emblem, fill: ink }),
  );
}

/**
 * A disc to stand in a line of text.
 * @param {Look | undefined} look
 */
export function discIcon(look) {
  const attributes = { class: "disc-icon", viewBox: "-44 -44 88 88", "aria-hidden": true };
  return svg("svg", attributes, look && drawDisc(look));
}
