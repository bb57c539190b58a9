// The rulebook: its words, the set-up, and a move before and after for each rule that has one.

import { legend } from "../board/legend.js";
import { BoardView } from "../board/view.js";
import { assign, fill, html } from "../kit/dom.js";
import { Latest } from "../kit/tasks.js";

/** @import {Example, Source, Variant} from "../../types.js" */
/** @import {Mark} from "../board/square.js" */
/** @import {Ask} from "../kit/handler.js" */

/** @param {Variant} variant */
export function rulebookView(variant) {
  const chapters = variant.rulebook.map(({ title, paragraphs, start }) =>
    html(
      "section",
      {},
      html("h3", {}, title),
      paragraphs.flatMap(({ text, examples }) => [
        html("p", {}, text),
        ...examples.map((example) => beforeAndAfter(variant, example)),
      ]),
      start && setUp(variant, start),
    ),
  );
  return html("div", { class: "rulebook" }, chapters);
}

/**
 * A panel that shows the words at once. With `ask`, it fetches the examples once it is in sight.
 * @param {Ask} [ask]
 */
export function rulebookPanel(ask) {
  const element = html("div", { class: "panel", tabindex: 0 });
  const asking = new Latest();
  /** @type {{source: Source, variant: Variant} | null} */
  let unillustrated = null;
  const sight = new IntersectionObserver(async (entries) => {
    if (!ask || !unillustrated || !entries.some((it) => it.isIntersecting)) return;
    const [{ source, variant }, signal] = [unillustrated, asking.begin()];
    unillustrated = null;
    // Without its examples the rulebook is still whole.
    const rulebook = await ask("rulebook", { source }, { signal }).catch(() => null);
    if (rulebook && !signal.aborted) fill(element, rulebookView({ ...variant, rulebook }));
  });
  return {
    element,
    /**
     * @param {Source} source
     * @param {Variant} variant
     */
    show(source, variant) {
      asking.cancel();
      unillustrated = { source, variant };
      fill(element, rulebookView(variant));
      sight.disconnect();
      sight.observe(element);
    },
  };
}

/**
 * @param {Variant} variant
 * @param {string[]} rows
 */
function setUp(variant, rows) {
  const view = new BoardView("The set-up");
  view.lay(variant);
  view.show(rows);
  return html("figure", { class: "set-up" }, asPicture(view), legend(variant.board));
}

/**
 * @param {Variant} variant
 * @param {Example} example
 */
function beforeAndAfter(variant, example) {
  const { to, from, changed, refused, deciding, marked } = example;
  const before = picture(variant, "Before", example.before, [
    [marked[0], { dot: "landing" }],
    [refused, { isRefused: true }],
    [[from], { ring: "movable" }],
    [[to], { ring: "chosen" }],
  ]);
  const after = picture(variant, "After", example.after, [
    [changed, { ring: "hint" }],
    [[from], { dot: "vacated" }],
    [[to], { dot: "last" }],
    [marked[1], { dot: "landing" }],
    [deciding, { ring: "deciding" }],
  ]);
  const arrow = html("span", { "aria-hidden": true }, "→");
  const caption = html("figcaption", {}, example.caption);
  return html("figure", { class: "example" }, before, arrow, after, caption);
}

/**
 * @param {Variant} variant
 * @param {string} label
 * @param {string[]} rows
 * @param {[(string | null)[], Mark][]} marks
 */
function picture(variant, label, rows, marks) {
  const view = new BoardView(label, { isThumbnail: true });
  view.lay(variant);
  /** @type {Map<string, Mark>} */
  const all = new Map();
  for (const [squares, mark] of marks) {
    for (const square of squares) if (square) all.set(square, { ...all.get(square), ...mark });
  }
  view.show(rows, all);
  return asPicture(view);
}

/**
 * Nobody plays on it, so neither a screen reader nor a search for a square should find a grid.
 * @param {BoardView} view
 */
function asPicture({ element }) {
  for (const part of element.querySelectorAll("[role]")) {
    ["role", "aria-label", "data-square"].forEach((name) => part.removeAttribute(name));
  }
  return assign(element, { role: "img" });
}
