// Write: beside the text, the board to paint and the rules as controls.

import { assign, fill, html } from "../kit/dom.js";
import { banner, counted, tabbedCard, topicList } from "../kit/widgets.js";
import { stopInWords } from "../play/status.js";
import { controlsPanel } from "./controls.js";
import { Painter } from "./painter.js";

/** @import {Session} from "../play/session.js" */
/** @import {Draft} from "../studio/draft.js" */

/**
 * @param {Draft} draft
 * @param {Session} session
 * @returns {import("../studio/router.js").Screen}
 */
export function writeScreen(draft, session) {
  const [title, state] = [html("h1"), html("p", { class: "muted" })];
  const words = html("div", { class: "panel", tabindex: 0 });
  const painter = new Painter(draft);
  const rules = assign(tabbedCard({ Rules: controlsPanel(draft), "In words": words }), {
    "aria-label": "Rules",
  });
  draft.onGood(({ variant }) => fill(words, topicList(variant.words)));
  draft.inspected.listen(() => {
    const { good, isBroken } = draft;
    const broken = good
      ? "This is the last version that worked."
      : "The board appears once the text has no errors.";
    fill(title, good?.variant.name ?? "No game yet");
    fill(state, isBroken ? broken : good?.variant.about);
    state.className = isBroken ? "refusal" : "muted";
    painter.element.hidden = rules.hidden = !good;
  });
  const stage = html(
    "section",
    { class: "easel" },
    html("header", {}, title, painter.starts, state),
    painter.element,
    gameNote(session),
  );
  rules.classList.add("rules-pane");
  return { element: html("div", { class: "write" }, stage, rules) };
}

/**
 * What the edits have done to the game on the Play screen.
 * @param {Session} session
 */
function gameNote(session) {
  const element = html("div", { class: "stack" });
  const link = html("a", { href: "#play" }, "See the game");
  session.changed.listen(() => {
    const shown = session.guest ? null : session.shown;
    const moves = shown?.steps.length ?? 0;
    if (shown?.stopped) fill(element, banner("warning", [stopInWords(shown), " ", link]));
    else
      fill(
        element,
        moves > 0 &&
          banner("info", [
            `Your game of ${counted(moves, "move")} is legal under these rules. `,
            link,
          ]),
      );
  });
  return element;
}
