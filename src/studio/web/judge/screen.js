// Judge: the study's verdict, filling in as its games finish.

import { fill, html } from "../kit/dom.js";
import { Refusal } from "../kit/handler.js";
import { banner, counted, options, prose, topicList } from "../kit/widgets.js";
import { following, guarded } from "../studio/guard.js";
import { ask } from "../studio/http.js";
import { balanceCard } from "./balance.js";
import { heatMaps } from "./maps.js";
import { progressBar, shareBars } from "./shares.js";

/** @import {Judgement, Variant} from "../protocol.js" */
/** @import {Draft, Good} from "../studio/draft.js" */

/**
 * @param {Draft} draft
 * @returns {import("../studio/router.js").Screen}
 */
export function judgeScreen(draft) {
  const [state, verdict, samples] = [
    html("div", { class: "study-state" }),
    html("div"),
    html("div", { class: "stack" }),
  ];
  const starts = html("select", { "aria-label": "The start to study", onchange: () => again() });
  const maps = heatMaps();
  const findings = [
    html("section", { class: "card padded verdict" }, html("h2", {}, "Verdict"), verdict),
    balanceCard(draft),
  ];
  const results = html(
    "div",
    { class: "findings", hidden: true },
    html("div", { class: "columns" }, html("div", { class: "stack" }, findings), samples),
    maps.element,
  );
  /** @type {{good: Good, start: string} | null} What the shown study is of, if it ran to its end. */
  let finished = null;

  /**
   * @param {Judgement} judgement
   * @param {Variant} variant
   */
  const show = (judgement, variant) => {
    fill(state, progressBar(judgement.progress));
    fill(verdict, topicList(judgement.verdict));
    fill(
      samples,
      judgement.samples.map((sample) => sampleCard(sample, variant)),
    );
    maps.show(judgement, variant);
    results.hidden = results.inert = false;
  };

  const { enter, again } = following(draft, async (good, signal) => {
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
    [finished, starts.hidden, results.inert] = [null, variant.starts.length < 2, true];
    fill(state, progressBar({ stage: "Playing the first games", done: 0, total: 0 }));
    try {
      const judgement = await ask(
        "study",
        { source: { text }, start },
        { signal, onPart: (it) => show(it, variant) },
      );
      show(judgement, variant);
      fill(
        state,
        html("p", { class: "muted" }, "The study is done. It starts again when the rules change."),
      );
      finished = { good, start };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fill(state, banner("error", prose(error.message)));
    }
  });
  const heading = html(
    "header",
    { class: "heading" },
    html("div", {}, html("h1", {}, "Is it a good game?"), state),
    starts,
  );
  return { element: guarded(draft, html("div", { class: "findings" }, heading, results)), enter };
}

/**
 * @param {Judgement["samples"][number]} sample
 * @param {Variant} variant
 */
function sampleCard({ player, games, shares, figures }, { seats }) {
  const entries = figures.map(({ label, value }) =>
    html("div", {}, html("dt", {}, label), html("dd", {}, value)),
  );
  return html(
    "section",
    { class: "card padded sample" },
    html(
      "header",
      {},
      html("h2", {}, `Played by ${player}`),
      html("span", { class: "muted" }, counted(games, "game")),
    ),
    shareBars(shares, seats),
    html("dl", { class: "figures" }, entries),
  );
}
