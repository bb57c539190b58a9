// The board's width and height.

import { html } from "../kit/dom.js";
import { iconButton } from "../kit/widgets.js";
import { ask } from "../studio/http.js";

/** @import {Draft} from "../studio/draft.js" */

/** @param {Draft} draft */
export function sizeControls(draft) {
  return html(
    "div",
    { class: "size" },
    stepper(draft, "width", "Width"),
    stepper(draft, "height", "Height"),
  );
}

/**
 * @param {Draft} draft
 * @param {"width" | "height"} side
 * @param {string} label
 */
function stepper(draft, side, label) {
  const show = () => (field.value = String(draft.good?.variant.board[side] ?? ""));
  /** @param {(length: number) => number} change Of the size that the edits before this one leave. */
  const resize = (change) => {
    const edited = draft.rewrite(async (text) => {
      if (!draft.good) return text;
      const { width, height } = draft.good.variant.board;
      const size = { width, height, [side]: change(draft.good.variant.board[side]) };
      return (await ask("edit", { text, edit: { kind: "size", ...size } })).text;
    });
    return edited.finally(show);
  };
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
  const less = iconButton("minus", `Less ${side}`, () => resize((length) => length - 1));
  const more = iconButton("plus", `More ${side}`, () => resize((length) => length + 1));
  return html(
    "div",
    { class: "stepper" },
    html("span", { "aria-hidden": true }, label),
    less,
    field,
    more,
  );
}
