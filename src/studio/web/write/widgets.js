// The part of a control that shows its value and changes it, for each kind of value.

import { assign, fill, html } from "../kit/dom.js";
import { button, enable, iconButton, options } from "../kit/widgets.js";
import { stepper } from "./stepper.js";

/** @import {Field} from "../protocol.js" */

/**
 * Gives the key a value, whose JSON is also its TOML, or with null takes the key out.
 * @typedef {(value: string | number | boolean | unknown[] | null) => unknown} Send
 */

/**
 * @template {Field["kind"]} Kind
 * @typedef {Extract<Field, {kind: Kind}>} FieldOf
 */

/**
 * `input` is what the label names, if that is not the whole element.
 * @template {Field["kind"]} Kind
 * @typedef {{element: HTMLElement, input?: HTMLElement, show(field: FieldOf<Kind>): void}} Widget
 */

/**
 * @param {Send} send
 * @returns {Widget<"switch">}
 */
export function toggle(send) {
  const element = html("input", { type: "checkbox", role: "switch" });
  element.onchange = () => send(element.checked);
  return { element, show: ({ on }) => (element.checked = on) };
}

/**
 * @param {FieldOf<"choice">["choices"]} choices
 * @param {string} chosen
 */
const optionsOf = (choices, chosen) =>
  options(
    choices.map(({ value, label }) => [value, label]),
    chosen,
  );

/**
 * @param {Send} send
 * @returns {Widget<"choice">}
 */
export function choice(send) {
  const element = html("select");
  element.onchange = () => send(element.value || null);
  return { element, show: ({ choices, value }) => fill(element, optionsOf(choices, value)) };
}

/**
 * @param {FieldOf<"number">} field
 * @param {Send} send
 * @param {string} label
 * @returns {Widget<"number">}
 */
export function number({ min, max, step, none, first }, send, label) {
  const input = html("input", { type: "number", min, max, step, placeholder: none });
  const commit = () => send(input.value ? input.valueAsNumber : none && "none");
  /** @param {1 | -1} way */
  const onStep = (way) => {
    const next = input.value ? input.valueAsNumber + way * step : first;
    if (next < min && !none) return undefined;
    input.value = next < min ? "" : String(Math.min(next, max));
    return commit();
  };
  input.onchange = commit;
  const element = stepper(label, input, onStep);
  return { element, input, show: ({ value }) => (input.value = String(value ?? "")) };
}

/**
 * @param {FieldOf<"text">} field
 * @param {Send} send
 * @returns {Widget<"text">}
 */
export function text({ isLong }, send) {
  const element = isLong ? html("textarea", { rows: 2 }) : html("input", { type: "text" });
  element.onchange = () => send(element.value.trim() || null);
  return { element, show: ({ value }) => (element.value = value) };
}

/**
 * @param {Send} send
 * @returns {Widget<"colour">}
 */
export function colour(send) {
  const element = html("input", { type: "color" });
  element.onchange = () => send(element.value);
  return { element, show: ({ value }) => (element.value = value) };
}

/**
 * @param {FieldOf<"lines">} field
 * @param {Send} send
 * @returns {Widget<"lines">}
 */
export function lines({ isSplit, example }, send) {
  const placeholder = `Such as ${example}, one on each line`;
  const element = html("textarea", { rows: 1, placeholder, spellcheck: "false" });
  element.onchange = () => {
    const typed = element.value.split("\n").map((line) => line.match(/[^\s,]+/g) ?? []);
    const all = typed.filter((words) => words.length);
    if (isSplit) return send(all);
    const joined = all.map((words) => words.join(" "));
    return send(joined.length > 1 ? joined : (joined[0] ?? null));
  };
  return { element, show: (field) => (element.value = field.lines.join("\n")) };
}

/**
 * @param {FieldOf<"distances">} field
 * @param {Send} send
 * @returns {Widget<"distances">}
 */
export function distances({ max }, send) {
  const all = Array.from({ length: max }, (_, index) => index + 1);
  /** @type {number[]} */
  let chosen = [];
  /** @param {number} distance */
  const flip = (distance) => {
    chosen = all.filter((it) => chosen.includes(it) !== (it === distance));
    return send(chosen.length > 1 ? chosen : (chosen[0] ?? "none"));
  };
  const buttons = all.map((it) => button(String(it), () => flip(it), { title: `${it} away` }));
  return {
    element: html("div", { class: "distances", role: "group" }, buttons),
    show(field) {
      chosen = field.chosen;
      buttons.forEach((it, at) => assign(it, { "aria-pressed": chosen.includes(all[at]) }));
    },
  };
}

/**
 * @param {() => unknown} paint Takes up the brush.
 * @param {string} label
 * @returns {Widget<"squares">}
 */
export function squares(paint, label) {
  const summary = html("span", { class: "muted" });
  const brush = button("Paint", paint, { "aria-label": `Paint: ${label}` });
  return {
    element: html("div", { class: "row squares", role: "group" }, summary, brush),
    show: (field) => fill(summary, field.summary),
  };
}

/**
 * Every seat must have a turn, so a seat that loses its only one takes that of the seat chosen.
 * @param {Send} send
 * @returns {Widget<"order">}
 */
export function order(send) {
  const element = html("div", { class: "order", role: "group" });
  return {
    element,
    show({ turns, choices }) {
      /** @param {number} index */
      const isOnly = (index) => turns.indexOf(turns[index]) === turns.lastIndexOf(turns[index]);
      const menus = turns.map((seat, index) => {
        const attributes = { "aria-label": `Turn ${index + 1}`, "data-key": `turn ${index}` };
        const menu = html("select", attributes, optionsOf(choices, seat));
        menu.onchange = () => {
          const next = turns.with(index, menu.value);
          return send(isOnly(index) ? next.with(turns.indexOf(menu.value), seat) : next);
        };
        return menu;
      });
      const spare = turns.findLastIndex((_, index) => !isOnly(index));
      const less = iconButton("minus", "A turn fewer", () => send(turns.toSpliced(spare, 1)));
      const more = iconButton("plus", "One more turn", () => send([...turns, turns.at(-1)]));
      enable(less, spare >= 0);
      const steps = [less, more].map((it) => assign(it, { "data-key": it.title }));
      fill(element, menus, steps);
    },
  };
}
