// A text area over a coloured copy of its text, in which problems are underlined.

import { html } from "../kit/dom.js";
import { drawLine, linesOf, tokens } from "../kit/toml.js";

/** @import {Span} from "../kit/toml.js" */
/** @import {Draft} from "../studio/draft.js" */

export class Editor {
  /** @type {string[]} What each line of the copy was drawn from. */
  #drawn = [];
  #copy = html("div", { class: "toml", "aria-hidden": true });
  #area = html("textarea", {
    "aria-label": "The variant's text",
    spellcheck: "false",
    autocapitalize: "off",
    autocomplete: "off",
    autocorrect: "off",
  });
  element = html(
    "div",
    { class: "editor" },
    html("div", { class: "sheet" }, this.#copy, this.#area),
  );

  /** @param {Draft} draft */
  constructor(draft) {
    this.draft = draft;
    this.#area.addEventListener("input", () => draft.type(this.#area.value));
    draft.edited.listen(() => this.#follow());
    draft.inspected.listen(() => this.#draw());
  }

  /** @param {{from: number, to: number, line: number}} span */
  select({ from, to, line }) {
    this.#area.focus({ preventScroll: true });
    this.#area.setSelectionRange(from, to);
    this.#copy.children[line - 1]?.scrollIntoView({ block: "nearest" });
  }

  #follow() {
    const [{ value, selectionStart, selectionEnd }, { text }] = [this.#area, this.draft];
    const changed = this.#draw();
    if (value === text) return;
    const change = difference(value, text);
    this.#area.value = text;
    this.#area.setSelectionRange(moved(selectionStart, change), moved(selectionEnd, change));
    if (value) this.#pointOut(changed);
  }

  /** @param {HTMLElement[]} lines Those that a control, a stroke or another editor has changed. */
  #pointOut(lines) {
    const background = getComputedStyle(this.element).getPropertyValue("--wash");
    lines.forEach((line) =>
      line.animate([{ background, offset: 0 }], { duration: 1600, easing: "ease-in" }),
    );
    const { scrollTop, clientHeight } = this.element;
    const top = lines[0]?.offsetTop;
    if (top < scrollTop || top > scrollTop + clientHeight - 40)
      this.element.scrollTop = top - clientHeight / 3;
  }

  /** Draws the lines that differ, and gives those that are new. */
  #draw() {
    const lines = linesOf(this.draft.text, [...tokens(this.draft.text), ...this.#underlines()]);
    const drawn = lines.map((line) => JSON.stringify(line));
    const { start, oldEnd, newEnd } = difference(this.#drawn, drawn);
    const fresh = lines.slice(start, newEnd).map(drawLine);
    const old = Array.from(this.#copy.children);
    old.slice(start, oldEnd).forEach((line) => line.remove());
    fresh.forEach((line) => this.#copy.insertBefore(line, old[oldEnd] ?? null));
    this.#drawn = drawn;
    // Between two changes lie lines that were only drawn again.
    const before = new Set(old.slice(start, oldEnd).map((line) => line.textContent));
    return fresh.filter((line) => !before.has(line.textContent));
  }

  /**
   * The problems are of a text that may be some keystrokes old, so they move with what was typed since.
   * @returns {Span[]}
   */
  #underlines() {
    const { findings, text } = this.draft;
    const change = difference(findings.text, text);
    return findings.problems.flatMap(({ span, level }) => {
      if (!span) return [];
      const [from, to] = [moved(span.from, change), moved(span.to, change)];
      // Something that is missing at a line's end is shown on the character before.
      const isAtEnd = to <= from + 1 && (text[from] ?? "\n") === "\n";
      return {
        from: isAtEnd ? Math.max(from - 1, 0) : from,
        to: Math.max(to, from + 1),
        kind: level,
      };
    });
  }
}

/**
 * The one stretch outside which two texts or lists are the same.
 * @param {ArrayLike<string>} old
 * @param {ArrayLike<string>} now
 */
function difference(old, now) {
  let [start, oldEnd, newEnd] = [0, old.length, now.length];
  while (start < oldEnd && start < newEnd && old[start] === now[start]) start++;
  while (start < oldEnd && start < newEnd && old[oldEnd - 1] === now[newEnd - 1])
    [oldEnd, newEnd] = [oldEnd - 1, newEnd - 1];
  return { start, oldEnd, newEnd };
}

/**
 * Where a place in the old text is in the new.
 * @param {number} index
 * @param {ReturnType<typeof difference>} change
 */
function moved(index, { start, oldEnd, newEnd }) {
  return index <= start
    ? index
    : index >= oldEnd
      ? index + newEnd - oldEnd
      : Math.min(index, newEnd);
}
