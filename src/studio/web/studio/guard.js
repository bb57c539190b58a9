// What Play, Review and Judge have in common: they show the last text that had no errors.

import { assign, fill, html } from "../kit/dom.js";
import { Latest } from "../kit/tasks.js";
import { banner } from "../kit/widgets.js";

/** @import {Draft, Good} from "./draft.js" */

/**
 * A screen that says so while the text is broken.
 * @param {Draft} draft
 * @param {HTMLElement} content
 */
export function guarded(draft, content) {
  const warning = html("div", { class: "stack", role: "status" });
  draft.inspected.listen(() => {
    const message = draft.good
      ? "The text has an error, so this is its last version that worked."
      : "The text has an error, so there is nothing to show yet.";
    fill(
      warning,
      draft.isBroken &&
        banner("error", message, html("a", { class: "button", href: "#write" }, "Show the error")),
    );
    assign(content, { hidden: !draft.good });
  });
  return html("div", { class: "screen" }, warning, content);
}

/**
 * Does some work for the text on each visit to a screen, and again after each edit during the visit.
 * @param {Draft} draft
 * @param {(good: Good, signal: AbortSignal) => unknown} work The signal says when it has become stale.
 */
export function following(draft, work) {
  const working = new Latest();
  let isVisited = false;
  const again = () => {
    if (isVisited && draft.good) work(draft.good, working.begin());
  };
  /** @type {import("./router.js").Screen["enter"]} */
  const enter = (_, visit) => {
    isVisited = true;
    visit.addEventListener("abort", () => {
      isVisited = false;
      working.cancel();
    });
    again();
  };
  draft.onGood(again);
  return { enter, again, stop: () => working.cancel() };
}
