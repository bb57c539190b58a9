// The text, its history's buttons and its problems.

import { fill, html } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { enable, iconButton, prose } from "../kit/widgets.js";
import { commitField } from "../studio/fields.js";
import { Editor } from "./editor.js";

/** @import {Problem} from "../protocol.js" */
/** @import {Draft} from "../studio/draft.js" */

/** @param {Draft} draft */
export function textPane(draft) {
  const editor = new Editor(draft);
  const undo = iconButton("undo", "Undo the last edit", () => draft.undo());
  const redo = iconButton("redo", "Redo the edit", () => draft.redo());
  draft.edited.listen(() => {
    enable(undo, draft.past.length > 0);
    enable(redo, draft.future.length > 0);
  });
  const problems = html("div", { class: "problems", role: "status" });
  let listed = "";
  draft.inspected.listen(() => {
    const all = draft.findings.problems;
    if (JSON.stringify(all) === listed) return;
    listed = JSON.stringify(all);
    const fine = html("p", { class: "problem fine" }, icon("check"), "No problems");
    fill(problems, all.length ? all.map((it) => problemRow(it, editor)) : fine);
  });
  const head = html("header", {}, html("h2", {}, "Text"), undo, redo);
  const element = html(
    "section",
    { class: "card text-pane", "aria-label": "Text" },
    head,
    editor.element,
    problems,
  );
  addEventListener("keydown", (event) => takeHistoryKey(event, draft, editor));
  return element;
}

/**
 * A field's own history knows nothing of the text, the controls and painting, so the draft's takes
 * its keys in all fields that edit the variant.
 * @param {KeyboardEvent} event
 * @param {Draft} draft
 * @param {Editor} editor
 */
function takeHistoryKey(event, draft, editor) {
  const { target, ctrlKey, metaKey, shiftKey } = event;
  const key = event.key?.toLowerCase();
  const isOtherField =
    target instanceof Element &&
    target.matches("input:not([type=checkbox]), textarea") &&
    !target.closest(".editor, .write");
  if (!(ctrlKey || metaKey) || (key !== "z" && key !== "y") || isOtherField) return;
  if (!editor.element.checkVisibility()) return;
  event.preventDefault();
  commitField();
  if (key === "z" && !shiftKey) draft.undo();
  else draft.redo();
}

/**
 * @param {Problem} problem
 * @param {Editor} editor
 */
function problemRow({ level, message, help, span, elsewhere }, editor) {
  const place = elsewhere ?? (span && `line ${span.line}`);
  const words = html(
    "span",
    {},
    html("b", {}, level === "error" ? "Error" : "Warning", place && `, ${place}`, ": "),
    prose(message),
    help && html("small", {}, prose(help)),
  );
  const attributes = {
    type: "button",
    class: `problem ${level}`,
    onclick: () => span && editor.select(span),
  };
  return html("button", attributes, icon("alert"), words);
}
