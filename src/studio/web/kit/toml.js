// Colours for TOML. This only looks at the text: whether it is right is for the handler to say.

import { html } from "./dom.js";

/** @typedef {{from: number, to: number, kind: string}} Span */

const TOKEN = new RegExp(
  [
    /(?<comment>#.*)/,
    /(?<picture>"""[^]*?(?:"""|(?![^]))|'''[^]*?(?:'''|(?![^])))/,
    /(?<string>"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?)/,
    /(?<table>^\[\[?[A-Za-z][\w.-]*\]\]?)/,
    /(?<word>[\w.+-]+)(?<equals>[ \t]*=)?/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gm",
);

/**
 * @param {string} text
 * @returns {Span[]}
 */
export function tokens(text) {
  return Array.from(text.matchAll(TOKEN), ({ index, groups = {} }) => {
    const [name, token] = Object.entries(groups).find(([, it]) => it !== undefined) ?? ["", ""];
    const kind = name !== "word" ? name : groups.equals ? "key" : "literal";
    return { from: index, to: index + token.length, kind };
  });
}

/**
 * Cuts text into lines, each with the parts of the spans that lie in it.
 * @param {string} text
 * @param {Span[]} spans
 */
export function linesOf(text, spans) {
  let next = 0;
  const lines = text.split("\n").map((line) => {
    const start = next;
    next += line.length + 1;
    return { start, text: line, spans: /** @type {Span[]} */ ([]) };
  });
  let first = 0;
  for (const { from, to, kind } of spans.toSorted((one, other) => one.from - other.from)) {
    while (lines[first + 1]?.start <= from) first++;
    for (let index = first; lines[index]?.start < to; index++) {
      const { start, text, spans } = lines[index];
      spans.push({ from: Math.max(from - start, 0), to: Math.min(to - start, text.length), kind });
    }
  }
  return lines.map(({ text, spans }) => ({ text, spans }));
}

/** A line with more spans than this is left plain, as spans may overlap and so cost their square. */
const MOST_SPANS = 500;

/** @param {{text: string, spans: Span[]}} line */
export function drawLine({ text, spans }) {
  const shown = spans.length > MOST_SPANS ? [] : spans;
  const cuts = [...new Set([0, text.length, ...shown.flatMap(({ from, to }) => [from, to])])];
  const parts = cuts
    .sort((one, other) => one - other)
    .map((cut, index) => {
      const part = text.slice(cut, cuts[index + 1]);
      const kinds = shown
        .filter(({ from, to }) => from <= cut && cut < to)
        .map(({ kind }) => `toml-${kind}`);
      return kinds.length ? html("span", { class: kinds.join(" ") }, part) : part;
    });
  const level = ["error", "warning"].find((level) => spans.some(({ kind }) => kind === level));
  return html("div", { class: "line", "data-level": level }, parts);
}

/**
 * TOML to read.
 * @param {string} text
 */
export function listing(text) {
  return html("div", { class: "toml" }, linesOf(text, tokens(text)).map(drawLine));
}
