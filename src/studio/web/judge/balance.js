// The search for the smallest changes that make the game fair, each of which applies with a click.

import { fill, html } from "../kit/dom.js";
import { toast } from "../kit/notices.js";
import { Latest } from "../kit/tasks.js";
import { button, options, prose } from "../kit/widgets.js";
import { editedText } from "../studio/draft.js";
import { ask } from "../studio/http.js";
import { progressBar, shareBars } from "./shares.js";

/** @import {BalanceSummary, Progress, Seat} from "../protocol.js" */
/** @import {Draft} from "../studio/draft.js" */

/**
 * What a search of a text has found. `applied` has the text that each proposal made, once it has.
 * @typedef {BalanceSummary & {text: string, start: string, seats: Seat[], applied: string[]}} Findings
 */

/** @type {[seconds: string, label: string][]} */
const LENGTHS = [
  ["10", "for 10 seconds"],
  ["30", "for 30 seconds"],
  ["120", "for 2 minutes"],
];

/**
 * @param {Draft} draft
 * @param {HTMLSelectElement} starts Which start to make fair.
 * @param {() => void} onSearch
 */
export function balanceCard(draft, starts, onSearch) {
  const body = html("div", { class: "stack" });
  const searching = new Latest();
  const length = html("select", { "aria-label": "How long to search" }, options(LENGTHS, "30"));
  /** @type {Findings | null} */
  let found = null;
  /** @param {string} label */
  const searchRow = (label) =>
    html("div", { class: "row" }, button(label, search, { "data-key": "balance" }), length);
  // The proposals stay for as long as the text is the one searched, or that with one of them.
  const draw = () => {
    searching.cancel();
    const [findings, now] = [found, draft.good?.text ?? ""];
    if (findings?.start !== starts.value || ![findings.text, ...findings.applied].includes(now)) {
      const lead = "Finds the smallest changes to the rules that even out the wins.";
      return fill(body, html("p", { class: "muted" }, lead), searchRow("Search for changes"));
    }
    const lead = now === findings.text ? "" : "Before this change: ";
    return fill(
      body,
      html("p", { role: "status" }, lead, prose(findings.summary)),
      findings.proposals.map((_, index) => proposalRow(findings, index, draft)),
      searchRow("Search again"),
    );
  };
  const search = async () => {
    if (!draft.good) return;
    onSearch();
    const [{ text, variant }, signal, progress] = [draft.good, searching.begin(), html("div")];
    /** @param {Progress} part */
    const onPart = (part) => fill(progress, progressBar(part));
    onPart({ stage: "Searching", done: 0, total: 0 });
    fill(body, progress, button("Cancel", draw, { "data-key": "balance" }));
    const request = { source: { text }, start: starts.value, seconds: Number(length.value) };
    try {
      const answer = await ask("balance", request, { signal, onPart });
      found = { ...answer, text, start: request.start, seats: variant.seats, applied: [] };
    } finally {
      if (!signal.aborted) draw();
    }
  };
  draft.onGood(draw);
  starts.addEventListener("change", draw);
  return html("section", { class: "card padded balance" }, html("h2", {}, "Make it fair"), body);
}

/**
 * Each proposal is for the text that was searched, so applying one takes back any other.
 * @param {Findings} findings
 * @param {number} index
 * @param {Draft} draft
 */
function proposalRow({ proposals, text, seats, applied }, index, draft) {
  const { settings, change, fairness, cautions, shares } = proposals[index];
  const isApplied = applied[index] === draft.good?.text;
  const toggle = async () => {
    if (draft.isBroken) return toast("Mend the text's errors first.");
    if (isApplied) return draft.rewrite(async () => text);
    await draft.rewrite(
      async () => (applied[index] = await editedText(text, { kind: "set", settings })),
    );
    const outcome = draft.isBroken ? "which has an error" : "and the study starts again";
    return toast(`\`${settings.join(", ")}\` is now in the text, ${outcome}.`);
  };
  const action = isApplied ? "Undo" : "Apply";
  const attributes = { "aria-label": `${action}: ${change}`, "data-key": `proposal ${index}` };
  const tags = [fairness, isApplied && "applied"].map(
    (it) => it && html("span", { class: "tag" }, it),
  );
  return html(
    "div",
    { class: "proposal" },
    html("header", {}, html("h3", {}, prose(change), tags), button(action, toggle, attributes)),
    html(
      "div",
      { class: "settings" },
      settings.map((it) => html("code", {}, it)),
    ),
    shareBars(shares, seats),
    cautions.map((it) => html("p", { class: "muted" }, prose(it))),
  );
}
