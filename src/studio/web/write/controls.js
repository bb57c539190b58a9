// A part of the variant as controls. The handler says which there are, from its table of keys.

import { assign, fill, freshId, html } from "../kit/dom.js";
import { Latest } from "../kit/tasks.js";
import { iconButton } from "../kit/widgets.js";
import { ask } from "../studio/http.js";
import { compass } from "./compass.js";
import { formula } from "./formula.js";
import * as widgets from "./widgets.js";

/** @import {Children} from "../kit/dom.js" */
/** @import {Control, Edit, Field, Group, Scope} from "../protocol.js" */
/** @import {Draft} from "../studio/draft.js" */
/** @import {Send} from "./widgets.js" */

/**
 * What the controls of a screen share.
 * @typedef {object} Workbench
 * @property {Draft} draft
 * @property {import("./probe.js").Probe} probe
 * @property {(control: Control) => void} explain Is told of the control that is pointed at.
 * @property {(control: Control) => void} paint Takes up the brush for a control's squares.
 */

/** @typedef {(group: Group, rows: HTMLElement[], index: number) => Children} Frame */

/** @type {Frame} */
const underTitle = ({ title }, rows) =>
  rows.length > 0 &&
  html("div", { role: "group", "aria-label": title }, html("h3", {}, title), rows);

/** Follows the text while it is on show. */
export class Controls {
  element = html("div", { class: "controls" });
  /** @type {Map<string, ControlRow>} */
  #rows = new Map();
  #folded = html("details", { class: "folded" });
  #layout = "";
  #asking = new Latest();

  /**
   * @param {Workbench} bench
   * @param {() => Scope | null} scope
   * @param {{frame?: Frame, folds?: boolean}} [options] `frame` goes round a group's rows. Unless
   *   the list `folds` the controls that cannot matter, it leaves them out.
   */
  constructor(bench, scope, { frame = underTitle, folds = false } = {}) {
    this.bench = bench;
    this.scope = scope;
    this.frame = frame;
    this.folds = folds;
    bench.draft.onGood(() => this.refresh());
    let wasShown = false;
    new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width > 0 && !wasShown) this.refresh();
      wasShown = contentRect.width > 0;
    }).observe(this.element);
  }

  /** @param {string} key */
  has(key) {
    return this.#rows.has(key);
  }

  async refresh() {
    const [{ draft }, signal] = [this.bench, this.#asking.begin()];
    await draft.settled();
    const scope = this.scope();
    if (!draft.good || !scope || !this.element.checkVisibility()) return;
    this.#show(await ask("controls", { text: draft.good.text, scope }, { signal }));
  }

  /**
   * Afterwards the controls show the text's values, also if the edit was refused.
   * @param {Edit} edit
   */
  async apply(edit) {
    this.#asking.cancel();
    await this.bench.draft.apply(edit).finally(() => void this.refresh());
  }

  /** @param {Group[]} groups */
  #show(groups) {
    const controls = groups.flatMap((group) => group.controls);
    const rows = controls.map((control) => {
      const old = this.#rows.get(control.key);
      return (old?.fits(control) ? old : new ControlRow(control, this)).show(control);
    });
    this.#rows = new Map(rows.map((row) => [row.control.key, row]));
    const layout = JSON.stringify([
      groups.map(({ key, title }) => [key, title]),
      rows.map(({ id, isFolded }) => [id, isFolded]),
    ]);
    if (layout !== this.#layout) this.#arrange(groups);
    this.#layout = layout;
  }

  /** @param {Group[]} groups */
  #arrange(groups) {
    const focused = this.element.contains(document.activeElement) && document.activeElement;
    /**
     * @param {Group} group
     * @param {boolean} areFolded
     */
    const rowsOf = ({ controls }, areFolded) =>
      controls.flatMap(({ key }) => {
        const row = this.#rows.get(key);
        return row?.isFolded === areFolded ? row.element : [];
      });
    const folded = groups.map((group, index) => underTitle(group, rowsOf(group, true), index));
    const shown = groups.map((group, index) => this.frame(group, rowsOf(group, false), index));
    fill(this.#folded, html("summary", {}, "Rules that cannot matter in this game"), folded.flat());
    fill(this.element, shown.flat(), this.folds && folded.some(Boolean) && this.#folded);
    if (focused instanceof HTMLElement && focused.isConnected)
      focused.focus({ preventScroll: true });
  }
}

class ControlRow {
  id = freshId();
  /** Whether the field has typing that is not yet in the text. */
  #isTyped = false;

  /**
   * @param {Control} control
   * @param {Controls} list
   */
  constructor(control, list) {
    const [{ key, label, help, field }, { id }] = [control, this];
    this.control = control;
    /** @type {Send} */
    const send = (value) => {
      this.#isTyped = false;
      const toml = value === null ? null : JSON.stringify(value);
      return list.apply({ kind: "control", key, value: toml });
    };
    this.widget = widgetFor(control, send, list.bench);
    const { element, input = element } = this.widget;
    assign(input, { id, name: key, "aria-labelledby": `${id}-label`, "aria-description": help });
    input.addEventListener("input", () => (this.#isTyped = true));
    input.addEventListener("blur", () => (this.#isTyped = false));
    this.reset = iconButton("restart", `Take ${key} out of the text`, () => {
      if (input.matches("select, [type=checkbox]")) input.focus();
      return send(null);
    });
    const point = () => list.bench.explain(control);
    this.element = html(
      "div",
      { class: "control", "data-kind": field.kind, onpointerenter: point, onfocusin: point },
      html("label", { for: id, id: `${id}-label` }, label),
      this.reset,
      element,
    );
  }

  /** One that the text sets stays in sight, to be taken out. */
  get isFolded() {
    return this.control.isIdle && !this.control.isSet;
  }

  /**
   * Whether this row can show a later state of its control. Only a compass changes its build.
   * @param {Control} control
   */
  fits({ field }) {
    const old = this.control.field;
    return "ways" in field && "ways" in old ? field.ways.length === old.ways.length : true;
  }

  /** @param {Control} control */
  show(control) {
    this.control = control;
    this.element.classList.toggle("is-set", control.isSet);
    this.reset.hidden = !control.isSet;
    if (!this.#isTyped) this.widget.show(control.field);
    return this;
  }
}

/**
 * @param {Control} control
 * @param {Send} send
 * @param {Workbench} bench
 * @returns {{element: HTMLElement, input?: HTMLElement, show(field: Field): void}}
 */
function widgetFor(control, send, bench) {
  const { field, label } = control;
  switch (field.kind) {
    case "switch":
      return widgets.toggle(send);
    case "choice":
      return widgets.choice(send);
    case "number":
      return widgets.number(field, send, label);
    case "text":
      return widgets.text(field, send);
    case "formula":
      return formula(send, bench.probe);
    case "colour":
      return widgets.colour(send);
    case "compass":
      return compass(field, send);
    case "distances":
      return widgets.distances(field, send);
    case "squares":
      return widgets.squares(() => bench.paint(control), label);
    case "lines":
      return widgets.lines(field, send);
    case "order":
      return widgets.order(send);
  }
}
