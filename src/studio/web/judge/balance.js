// The search for the smallest changes that make the game fair, each of which applies with a click.

import { fill, html } from "../kit/dom.js";
import { toast } from "../kit/notices.js";
import { Latest } from "../kit/tasks.js";
import { button, prose } from "../kit/widgets.js";
import { ask } from "../studio/http.js";
import { progressBar, shareBars } from "./shares.js";

/** @import {Balance, Progress, Seat} from "../protocol.js" */
/** @import {Draft} from "../studio/draft.js" */

const SECONDS = 30;

/** @param {Draft} draft */
export function balanceCard(draft) {
  const body = html("div", { class: "stack" });
  const searching = new Latest();
  const offer = () => {
    searching.cancel();
    const lead = `Tries komi, other starts and other rules for ${SECONDS} seconds, and proposes the smallest changes that even out the wins.`;
    fill(
      body,
      html("p", { class: "muted" }, lead),
      button("Search for changes", search, { icon: "scales", "data-key": "balance" }),
    );
  };
  const search = async () => {
    if (!draft.good) return;
    const [{ text, variant }, signal, progress] = [draft.good, searching.begin(), html("div")];
    /** @param {Progress} part */
    const onPart = (part) => fill(progress, progressBar(part));
    onPart({ stage: "Searching", done: 0, total: 0 });
    fill(body, progress, button("Stop", offer, { "data-key": "balance" }));
    try {
      const { summary, proposals } = await ask(
        "balance",
        { source: { text }, seconds: SECONDS },
        { signal, onPart },
      );
      fill(
        body,
        html("p", { role: "status" }, prose(summary)),
        proposals.map((it) => proposalRow(it, variant.seats, draft)),
      );
    } catch (error) {
      if (!signal.aborted) offer();
      throw error;
    }
  };
  draft.onGood(offer);
  return html("section", { class: "card padded balance" }, html("h2", {}, "Make it fair"), body);
}

/**
 * @param {Balance["proposals"][number]} proposal
 * @param {Seat[]} seats
 * @param {Draft} draft
 */
function proposalRow({ settings, shares }, seats, draft) {
  const apply = async () => {
    await draft.apply({ kind: "set", settings });
    toast(`\`${settings.join(", ")}\` is now in the text, and the study starts again.`);
  };
  const codes = html(
    "div",
    { class: "settings" },
    settings.map((it) => html("code", {}, it)),
  );
  const action = button("Apply", apply, { "aria-label": `Apply ${settings.join(", ")}` });
  return html(
    "div",
    { class: "proposal" },
    html("header", {}, codes, action),
    shareBars(shares, seats),
  );
}
