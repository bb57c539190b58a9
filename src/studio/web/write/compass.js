// Directions, as arrows round a disc.

import { assign, html } from "../kit/dom.js";
import { icon } from "../kit/icons.js";

/** @import {Field} from "../protocol.js" */
/** @import {Send, Widget} from "./widgets.js" */

/** Clockwise from north: a way's name, its name on a hex grid, and its angle there. */
const WAYS = /** @type {const} */ ([
  ["n", "Up", "Up left", -30],
  ["ne", "Up right", "Up right", 30],
  ["e", "Right", "Right", 90],
  ["se", "Down right", "", 0],
  ["s", "Down", "Down right", 150],
  ["sw", "Down left", "Down left", 210],
  ["w", "Left", "Left", 270],
  ["nw", "Up left", "", 0],
]);
/** @type {Record<string, string>} */
const FAMILIES = { "": "none", "n,e,s,w": "orthogonal", "ne,se,sw,nw": "diagonal" };

/**
 * @param {Extract<Field, {kind: "compass"}>} field
 * @param {Send} send
 * @returns {Widget<"compass">}
 */
export function compass({ ways, isPaired }, send) {
  const isHex = ways.length < WAYS.length;
  /** @type {string[]} */
  let chosen = [];
  /** @param {number} index */
  const toggle = (index) => {
    const [way, opposite] = [index, (index + 4) % 8].map((at) => WAYS[at][0]);
    /** @param {string} it */
    const isToggled = (it) => it === way || (isPaired && it === opposite);
    chosen = ways.filter((it) => chosen.includes(it) !== isToggled(it));
    const family = isHex && chosen.length ? undefined : FAMILIES[String(chosen)];
    return send(chosen.length === ways.length ? "all" : (family ?? chosen));
  };
  const arrows = WAYS.map(([way, name, hexName, hexAngle], index) => {
    const label = isHex ? hexName : name;
    const attributes = { type: "button", "aria-label": label, title: `${label} (${way})` };
    const style = `--angle: ${isHex ? hexAngle : 45 * index}deg`;
    return html("button", { ...attributes, style, onclick: () => toggle(index) }, icon("forward"));
  });
  const shown = arrows.filter((_, index) => ways.includes(WAYS[index][0]));
  return {
    element: html("div", { class: "compass", role: "group" }, shown),
    show(field) {
      chosen = field.chosen;
      arrows.forEach((it, at) => assign(it, { "aria-pressed": chosen.includes(WAYS[at][0]) }));
    },
  };
}
