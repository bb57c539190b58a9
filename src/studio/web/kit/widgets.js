// Small parts that every screen uses.

import { assign, fill, html } from "./dom.js";
import { icon } from "./icons.js";

/** @import {Attributes, Children} from "./dom.js" */
/** @import {IconName} from "./icons.js" */

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {{icon?: IconName} & Attributes} [options]
 */
export function button(label, onclick, { icon: name, class: kind = "", ...rest } = {}) {
  const attributes = { type: "button", class: `button ${kind}`, onclick, ...rest };
  return html("button", attributes, name && icon(name), html("span", { class: "label" }, label));
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function iconButton(name, label, onclick) {
  return button(label, onclick, { icon: name, class: "quiet bare", title: label });
}

/**
 * Greys a button out. Unlike `disabled`, this leaves it the keyboard's focus.
 * @param {HTMLButtonElement} element
 * @param {boolean} isEnabled
 */
export function enable(element, isEnabled) {
  assign(element, { "aria-disabled": !isEnabled });
}

/**
 * @param {[value: string, label: string][]} choices
 * @param {string} chosen
 */
export function options(choices, chosen) {
  return choices.map(([value, label]) =>
    html("option", { value, selected: value === chosen }, label),
  );
}

/**
 * A card that shows one of several panels.
 * @param {Record<string, HTMLElement>} panels By title.
 */
export function tabbedCard(panels) {
  /** @param {string} chosen */
  const choose = (chosen) => {
    Object.entries(panels).forEach(([title, panel], index) => {
      panel.hidden = title !== chosen;
      assign(tabs[index], { "aria-pressed": title === chosen });
    });
  };
  const tabs = Object.keys(panels).map((title) =>
    button(title, () => choose(title), { class: "tab" }),
  );
  choose(Object.keys(panels)[0]);
  const head = html("div", { class: "tabs" }, tabs);
  const card = html("section", { class: "card tabbed" }, head, Object.values(panels));
  /** @param {string} title */
  const reveal = (title) => {
    choose(title);
    panels[title].focus({ preventScroll: true });
    card.scrollIntoView();
  };
  return Object.assign(card, { choose, reveal });
}

/**
 * @param {"info" | "warning" | "error"} level
 * @param {Children} message
 * @param {...Children} actions
 */
export function banner(level, message, ...actions) {
  const text = html("p", {}, message);
  return html(
    "div",
    { class: `banner ${level}` },
    level !== "info" && icon("alert"),
    text,
    ...actions,
  );
}

/**
 * Text in which code stands between backticks.
 * @param {string} text
 */
export function prose(text) {
  return text.split("`").map((part, index) => (index % 2 ? html("code", {}, part) : part));
}

/**
 * Sentences under their topics.
 * @param {{topic: string, sentences: string[]}[]} topics
 */
export function topicList(topics) {
  const entries = topics.map(({ topic, sentences }) =>
    html("div", {}, html("dt", {}, topic), ...sentences.map((it) => html("dd", {}, prose(it)))),
  );
  return html("dl", { class: "topics" }, entries);
}

/**
 * Sets text only if it differs, so that a live region does not repeat itself.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function say(element, text) {
  if (element.textContent !== text) fill(element, text);
}

/**
 * Such as `1 move` or `1,200 games`.
 * @param {number} number
 * @param {string} noun
 */
export function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}
