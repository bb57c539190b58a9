// The board's width and height.

import { html } from "../kit/dom.js";
import { editedText } from "../studio/draft.js";
import { stepper } from "./stepper.js";

/** @import {Draft} from "../studio/draft.js" */

/** @param {Draft} draft */
export function sizeControls(draft) {
  const resize = resizer(draft);
  return html(
    "div",
    { class: "size" },
    sideControl(draft, "width", (change) => resize("width", change)),
    sideControl(draft, "height", (change) => resize("height", change)),
  );
}

/** @typedef {(length: number) => number} Change Of the size that the edits before this one leave. */

/**
 * Resizes in a row all start from the text before the first, so stepping back loses nothing.
 * @param {Draft} draft
 * @returns {(side: "width" | "height", change: Change) => Promise<void>}
 */
function resizer(draft) {
  let [origin, result] = ["", ""];
  return (side, change) =>
    draft.rewrite(async (text) => {
      if (!draft.good) return text;
      if (text !== result) origin = text;
      const { board } = draft.good.variant;
      const size = { width: board.width, height: board.height, [side]: change(board[side]) };
      return (result = await editedText(text, { kind: "size", ...size, origin }));
    });
}

/**
 * @param {Draft} draft
 * @param {"width" | "height"} side
 * @param {(change: Change) => Promise<void>} apply
 */
function sideControl(draft, side, apply) {
  const label = side === "width" ? "Width" : "Height";
  const show = () => (field.value = String(draft.good?.variant.board[side] ?? ""));
  /** @param {Change} change */
  const resize = (change) => apply(change).finally(show);
  const onchange = () => {
    const length = field.valueAsNumber;
    return field.checkValidity() ? resize(() => length) : show();
  };
  /** @type {HTMLInputElement} */
  const field = html("input", {
    type: "number",
    min: 0,
    required: true,
    "aria-label": label,
    onchange,
  });
  draft.onGood(show);
  const element = stepper(label, field, (way) => resize((length) => length + way));
  element.prepend(html("span", { "aria-hidden": true }, label));
  return element;
}
