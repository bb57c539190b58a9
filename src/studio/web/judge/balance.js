// The search for the smallest changes that make the game fair, each of which applies with a click.

import { fill, html } from "../kit/dom.js";
import { toast } from "../kit/notices.js";
import { Latest } from "../kit/tasks.js";
import { button, options, prose } from "../kit/widgets.js";
import { ask } from "../studio/http.js";
import { progressBar, shareBars } from "./shares.js";

/** @import {Progress, ProposalSummary, Seat} from "../protocol.js" */
/** @import {Draft} from "../studio/draft.js" */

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
  const offer = () => {
    searching.cancel();
    const lead = "Finds the smallest changes to the rules that even out the wins.";
    fill(body, html("p", { class: "muted" }, lead), searchRow("Search for changes"));
  };
  /** @param {string} label */
  const searchRow = (label) =>
    html("div", { class: "row" }, button(label, search, { "data-key": "balance" }), length);
  const search = async () => {
    if (!draft.good) return;
    onSearch();
    const [{ text, variant }, signal, progress] = [draft.good, searching.begin(), html("div")];
    /** @param {Progress} part */
    const onPart = (part) => fill(progress, progressBar(part));
    onPart({ stage: "Searching", done: 0, total: 0 });
    fill(body, progress, button("Cancel", offer, { "data-key": "balance" }));
    try {
      const { summary, proposals } = await ask(
        "balance",
        { source: { text }, start: starts.value, seconds: Number(length.value) },
        { signal, onPart },
      );
      fill(
        body,
        html("p", { role: "status" }, prose(summary)),
        proposals.map((it) => proposalRow(it, variant.seats, draft)),
        searchRow("Search again"),
      );
    } catch (error) {
      if (!signal.aborted) offer();
      throw error;
    }
  };
  draft.onGood(offer);
  starts.addEventListener("change", offer);
  return html("section", { class: "card padded balance" }, html("h2", {}, "Make it fair"), body);
}

/**
 * @param {ProposalSummary} proposal
 * @param {Seat[]} seats
 * @param {Draft} draft
 */
function proposalRow({ settings, change, fairness, cautions, shares }, seats, draft) {
  const apply = async () => {
    // The proposal is for the last text that worked, and the study follows only such a text.
    if (draft.isBroken) return toast("Mend the text's errors first.");
    await draft.apply({ kind: "set", settings });
    const outcome = draft.isBroken ? "which has an error" : "and the study starts again";
    toast(`\`${settings.join(", ")}\` is now in the text, ${outcome}.`);
  };
  const title = html("h3", {}, prose(change), html("span", { class: "tag" }, fairness));
  return html(
    "div",
    { class: "proposal" },
    html("header", {}, title, button("Apply", apply, { "aria-label": `Apply: ${change}` })),
    html(
      "div",
      { class: "settings" },
      settings.map((it) => html("code", {}, it)),
    ),
    shareBars(shares, seats),
    cautions.map((it) => html("p", { class: "muted" }, prose(it))),
  );
}
