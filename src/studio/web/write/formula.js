// A field for a formula, which completes names and says what it comes to.

import { assign, fill, html } from "../kit/dom.js";
import { Refusal } from "../kit/handler.js";
import { pause } from "../kit/tasks.js";
import { prose } from "../kit/widgets.js";

/** @import {Probe} from "./probe.js" */
/** @import {Send, Widget} from "./widgets.js" */

const MOST_OFFERED = 6;
/** In milliseconds. What is below the field must not move during the click that leaves it. */
const CLICK = 400;

/**
 * A formula that is refused stays in the field, with the reason, until it is mended or Escape is pressed.
 * @param {Send} send
 * @param {Probe} probe
 * @returns {Widget<"formula">}
 */
export function formula(send, probe) {
  const input = html("textarea", {
    rows: 1,
    placeholder: "A formula",
    spellcheck: "false",
    autocapitalize: "off",
  });
  const offers = html("div", { class: "offers", role: "listbox", "aria-label": "Names" });
  const told = html("p", { role: "status" });
  /** @type {string[]} */
  let names = [];
  /** The text's formula, and what was last handed in or shown. */
  let [written, committed] = ["", ""];
  /** @param {string} words */
  const tell = (words, isWrong = false) =>
    assign(fill(told, words && prose(words)), { class: isWrong ? "refusal" : "muted" });
  const begun = () =>
    input.value.slice(0, input.selectionStart).match(/[a-z][a-z\d-]*$/)?.[0] ?? "";
  const offered = () => {
    const word = begun();
    const fitting = names.filter((name) => word && name.startsWith(word));
    return fitting.includes(word) ? [] : fitting.slice(0, MOST_OFFERED);
  };
  const offer = () => fill(offers, offered().map(option));
  /** @param {string} name */
  const complete = (name) => {
    input.setRangeText(name, input.selectionStart - begun().length, input.selectionEnd, "end");
    input.dispatchEvent(new Event("input"));
  };
  /** @param {string} name */
  const option = (name) => {
    /** @param {PointerEvent} event The field keeps the focus. */
    const onpointerdown = (event) => event.preventDefault();
    return html("code", { role: "option", onpointerdown, onclick: () => complete(name) }, name);
  };
  const read = async () => {
    offer();
    const reading = await probe.read(input.value, input.selectionStart, input.selectionEnd);
    if (!reading || document.activeElement !== input) return;
    names = reading.names;
    // Half a name is no mistake yet.
    tell(input.value.trim() && !offered().length ? reading.told : "", reading.isWrong);
    offer();
  };
  const commit = async () => {
    if (input.value === committed) return;
    committed = input.value;
    try {
      await send(committed.trim().replaceAll(/\s+/g, " ") || null);
      committed = written = input.value === committed ? committed : written;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      tell(error.message, true);
    }
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    const [name] = offered();
    if (name && !event.shiftKey && (event.key === "Tab" || event.key === "Enter")) complete(name);
    else if (event.key === "Enter") commit();
    else if (event.key === "Escape") input.value = committed = written;
    else return;
    event.preventDefault();
  };
  const onblur = async () => {
    await Promise.all([commit(), pause(CLICK)]);
    if (!document.activeElement?.closest(".formula")) probe.clear();
    if (document.activeElement === input) return;
    fill(offers);
    if (input.value === written) tell("");
  };
  assign(input, { onfocus: read, oninput: read, onkeyup: read, onclick: read, onkeydown, onblur });
  return {
    element: html("div", { class: "formula" }, input, offers, told),
    input,
    show({ value }) {
      if (value === written && input.value !== written) return;
      [written, committed, input.value] = [value, value, value];
    },
  };
}
