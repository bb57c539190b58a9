// Training the computer on the rules as they stand.

import { fill, html } from "../kit/dom.js";
import { toast } from "../kit/notices.js";
import { Latest } from "../kit/tasks.js";
import { button, options } from "../kit/widgets.js";
import { ask } from "../studio/http.js";
import { progressBar } from "./shares.js";

/** @import {Progress} from "../protocol.js" */
/** @import {Draft} from "../studio/draft.js" */

/** @type {[seconds: string, label: string][]} */
const LENGTHS = [
  ["30", "for 30 seconds"],
  ["120", "for 2 minutes"],
  ["600", "for 10 minutes"],
];
const LEAD =
  "The computer learns these rules by playing itself. If it gets stronger, Play, this study and a shared file use what it has learned.";

/**
 * The training goes on while other screens are shown, and while the text is edited.
 * @param {Draft} draft
 * @param {{onStart: () => void, onEnd: (isStronger: boolean) => void}} listeners
 */
export function trainingCard(draft, { onStart, onEnd }) {
  const body = html("div", { class: "stack" });
  const training = new Latest();
  const length = html("select", { "aria-label": "How long to train" }, options(LENGTHS, "120"));
  /** @param {HTMLElement} words */
  const offer = (words = html("p", { class: "muted" }, LEAD)) => {
    const start = button("Train the computer", train, { "data-key": "train" });
    fill(body, words, html("div", { class: "row" }, start, length));
  };
  const stop = () => {
    training.cancel();
    toast("Stopped. What it has learned is kept if a short match shows that it is stronger.");
  };
  const train = async () => {
    if (!draft.good) return;
    onStart();
    const [{ text }, signal, progress] = [draft.good, training.begin(), html("div")];
    /** @param {Progress} part */
    const onPart = (part) => fill(progress, progressBar(part));
    onPart({ stage: "Training", done: 0, total: 0 });
    fill(body, progress, button("Stop", stop, { "data-key": "train" }));
    /** @type {HTMLElement | undefined} */
    let result;
    try {
      const request = { source: { text }, seconds: Number(length.value) };
      const { isKept, summary } = await ask("train", request, { signal, onPart });
      const lead = text === draft.good.text ? "" : "For the rules as they were when it began: ";
      result = html("p", { role: "status" }, lead, summary);
      onEnd(isKept);
    } finally {
      offer(result);
      if (!result) onEnd(false);
    }
  };
  offer();
  return html("section", { class: "card padded" }, html("h2", {}, "A stronger computer"), body);
}
