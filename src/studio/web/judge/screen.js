// Judge: a study that fills in as its games finish, and starts again on an edit.

import { fill, html } from "../kit/dom.js";
import { Refusal } from "../kit/handler.js";
import { banner, button, options, prose } from "../kit/widgets.js";
import { following, guarded } from "../studio/guard.js";
import { ask } from "../studio/http.js";
import { balanceCard } from "./balance.js";
import { studyReport } from "./report.js";
import { progressBar } from "./shares.js";
import { trainingCard } from "./training.js";

/** @import {Judgement} from "../protocol.js" */
/** @import {Draft, Good} from "../studio/draft.js" */

/**
 * @param {Draft} draft
 * @returns {import("../studio/router.js").Screen}
 */
export function judgeScreen(draft) {
  const state = html("div", { class: "study-state" });
  /** @type {HTMLSelectElement} */
  const starts = html("select", { "aria-label": "The start to study", onchange: () => again() });
  /** @type {{good: Good, start: string} | null} What the shown study is of, if it ran to its end. */
  let finished = null;
  /** @param {string} work It is by the clock, so it should have every core. */
  const makeRoom = (work) => {
    if (finished) return;
    stop();
    fill(
      state,
      html(
        "p",
        {},
        `The study has made room for ${work}.`,
        button("Study again", again, { class: "link" }),
      ),
    );
  };
  const { element, show } = studyReport([
    balanceCard(draft, starts, () => makeRoom("the search")),
    trainingCard(draft, {
      onStart: () => makeRoom("the training"),
      onEnd(isStronger) {
        if (isStronger) finished = null;
        again();
      },
    }),
  ]);

  const { enter, again, stop } = following(draft, async (good, signal) => {
    const { text, variant } = good;
    const { id: start } = variant.starts.find(({ id }) => id === starts.value) ?? variant.starts[0];
    if (finished?.good === good && finished.start === start) return;
    fill(
      starts,
      options(
        variant.starts.map(({ id, name }) => [id, name]),
        start,
      ),
    );
    starts.hidden = variant.starts.length < 2;
    [finished, element.inert] = [null, true];
    fill(state, progressBar({ stage: "Playing the first games", done: 0, total: 0 }));
    /** @param {Judgement} judgement */
    const onPart = (judgement) => {
      fill(state, progressBar(judgement.progress));
      show(judgement, variant);
      element.hidden = element.inert = false;
    };
    try {
      onPart(await ask("study", { source: { text }, start }, { signal, onPart }));
      fill(state, html("p", {}, "The study is done. It starts again when the rules change."));
      finished = { good, start };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fill(state, banner("error", prose(error.message)));
    }
  });
  const title = html("div", {}, html("h1", {}, "Is it a good game?"), state);
  const heading = html("header", { class: "heading" }, title, starts);
  return { element: guarded(draft, html("div", { class: "findings" }, heading, element)), enter };
}
