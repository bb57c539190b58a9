// The rules as controls. The handler says which there are, from its table of keys.

import { assign, fill, freshId, html } from "../kit/dom.js";
import { iconButton, options, prose } from "../kit/widgets.js";

/** @import {Control, Edit} from "../protocol.js" */
/** @import {Draft} from "../studio/draft.js" */

/** A longer value gets a line of its own, below its label. */
const LONGEST_BESIDE = 18;

/** @param {Draft} draft */
export function controlsPanel(draft) {
  const list = html("div", { class: "panel controls" });
  const help = html(
    "div",
    { class: "help", "aria-hidden": true },
    "Point at a rule to read what it does.",
  );
  /** @param {Control} control */
  const explain = ({ key, kind, help: text, example }) => {
    const sample = kind === "text" &&
      !text.includes("such as") && [" For example, ", html("code", {}, example)];
    fill(help, html("code", { class: "key" }, key), " ", prose(text), sample);
  };
  /** @type {ControlRow[]} */
  let rows = [];
  let listed = "";
  draft.onGood(({ controls }) => {
    const keys = JSON.stringify(controls.map(({ key, label, choices }) => [key, label, choices]));
    if (keys !== listed) {
      rows = controls.map((control) => new ControlRow(control, draft, explain));
      fill(list, byTopic(rows));
    }
    listed = keys;
    rows.forEach((row, index) => row.show(controls[index]));
  });
  return html("div", { class: "controls-panel" }, list, help);
}

/** @param {ControlRow[]} rows */
function byTopic(rows) {
  return [...new Set(rows.map(({ control }) => control.topic))].map((topic) => {
    const members = rows
      .filter(({ control }) => control.topic === topic)
      .map(({ element }) => element);
    return html("div", { role: "group", "aria-label": topic }, html("h3", {}, topic), members);
  });
}

class ControlRow {
  /** Whether the field has typing that is not yet in the text. */
  #isTyped = false;
  /** @type {string | null} The value in the field, unless the user has changed it. */
  #shown = null;

  /**
   * @param {Control} control
   * @param {Draft} draft
   * @param {(control: Control) => void} explain
   */
  constructor(control, draft, explain) {
    const [{ key, label, help }, id] = [control, freshId()];
    this.control = control;
    this.draft = draft;
    const [field, suggestions] = fieldFor(control);
    const oninput = () => (this.#isTyped = true);
    /** @type {HTMLInputElement | HTMLSelectElement} */
    this.field = assign(field, {
      id,
      name: key,
      "data-key": key,
      "aria-description": help,
      oninput,
      onchange: () => this.#commit(),
    });
    this.reset = iconButton("restart", `Take ${key} out of the text`, () => {
      if (field.type !== "text") field.focus();
      return this.#apply({ kind: "unset", key });
    });
    const point = () => explain(control);
    const attributes = { class: "control", onpointerenter: point, onfocusin: point };
    this.element = html(
      "div",
      attributes,
      html("label", { for: id }, label),
      this.reset,
      field,
      suggestions,
    );
  }

  /** @param {Control} control */
  show(control) {
    const { field } = this;
    this.control = control;
    this.element.classList.toggle("is-set", control.isSet);
    this.element.classList.toggle("is-long", control.value.length > LONGEST_BESIDE);
    this.reset.hidden = !control.isSet;
    if (this.#isTyped || control.value === this.#shown) return;
    this.#shown = control.value;
    if (field instanceof HTMLInputElement && field.type === "checkbox")
      field.checked = control.value === "true";
    else
      field.value =
        control.kind === "number" && control.choices.includes(control.value) ? "" : control.value;
  }

  #commit() {
    const [{ field }, { key, kind, choices }] = [this, this.control];
    const typed =
      field instanceof HTMLInputElement && kind === "switch"
        ? String(field.checked)
        : field.value.trim();
    const value = typed || (kind === "number" && choices[0]);
    [this.#isTyped, this.#shown] = [false, null];
    return this.#apply(
      value ? { kind: "set", settings: [`${key}=${value}`] } : { kind: "unset", key },
    );
  }

  /** @param {Edit} edit */
  async #apply(edit) {
    try {
      await this.draft.apply(edit);
    } catch (error) {
      this.show(this.control);
      throw error;
    }
  }
}

/**
 * @param {Control} control
 * @returns {[HTMLInputElement | HTMLSelectElement, HTMLDataListElement?]}
 */
function fieldFor({ kind, choices, value, min, max }) {
  const offered = options(
    choices.map((choice) => [choice, choice]),
    value,
  );
  switch (kind) {
    case "switch":
      return [html("input", { type: "checkbox", role: "switch" })];
    case "choice":
      return [html("select", {}, offered)];
    case "number":
      return [html("input", { type: "number", step: "any", min, max, placeholder: choices[0] })];
    default: {
      const list = choices.length ? freshId() : null;
      const field = html("input", {
        type: "text",
        list,
        spellcheck: "false",
        autocapitalize: "off",
      });
      return list ? [field, html("datalist", { id: list }, offered)] : [field];
    }
  }
}
