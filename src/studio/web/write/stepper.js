// A number between two buttons.

import { html } from "../kit/dom.js";
import { iconButton } from "../kit/widgets.js";

/**
 * @param {string} name Such as `width`, for the buttons' labels.
 * @param {HTMLInputElement} input
 * @param {(way: 1 | -1) => unknown} step
 */
export function stepper(name, input, step) {
  return html(
    "div",
    { class: "stepper" },
    iconButton("minus", `Less: ${name}`, () => step(-1)),
    input,
    iconButton("plus", `More: ${name}`, () => step(1)),
  );
}
