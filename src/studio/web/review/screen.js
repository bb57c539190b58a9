// Review: what has changed since the snapshot, and accepting it.

import { BoardView } from "../board/view.js";
import { fill, html } from "../kit/dom.js";
import { Refusal } from "../kit/handler.js";
import { toast } from "../kit/notices.js";
import { banner, button, counted, prose } from "../kit/widgets.js";
import { rulebookView } from "../rulebook/view.js";
import { following, guarded } from "../studio/guard.js";
import { ask } from "../studio/http.js";
import { witnessCard } from "./witness.js";

/** @import {Review} from "../protocol.js" */
/** @import {Good} from "../studio/draft.js" */
/** @import {VariantFile} from "../studio/file.js" */

/**
 * @param {VariantFile} file
 * @returns {import("../studio/router.js").Screen}
 */
export function reviewScreen(file) {
  const content = html(
    "div",
    { class: "findings review" },
    html("p", { class: "muted busy" }, "Comparing with the snapshot"),
  );
  /**
   * @param {Good} good
   * @param {AbortSignal} signal
   */
  const compare = async (good, signal) => {
    content.inert = true;
    try {
      const review = await ask("review", { text: good.text }, { signal });
      const onAccept = () => accept(file, good.text, review.stamp);
      fill(content, heading(review, file, onAccept), details(review, good));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fill(content, banner("error", prose(error.message)));
    }
    content.inert = false;
  };
  const { enter, again } = following(file.draft, compare);
  file.snapshotChanged.listen(again);
  return { element: guarded(file.draft, content), enter };
}

/**
 * A snapshot is of the file, so that is saved first.
 * @param {VariantFile} file
 * @param {string} text What was reviewed.
 * @param {string} stamp The snapshot's, as it was reviewed.
 */
async function accept(file, text, stamp) {
  if (file.draft.isBroken) throw new Refusal("Mend the text's errors first.");
  await file.save();
  if (file.draft.text !== text) throw new Refusal("The text has changed. Look again, then accept.");
  toast(`Wrote ${await ask("accept", { path: file.path, text, stamp })}.`);
}

/**
 * @param {Review} review
 * @param {VariantFile} file
 * @param {() => unknown} onAccept
 */
function heading({ state, path, changes }, file, onAccept) {
  const what = changes.length ? counted(changes.length, "change") : "Changes";
  const [title, lead, action] = {
    missing: [
      "No snapshot yet",
      "A snapshot records how the game plays today. Take one, and each later change shows here, with a game that it alters.",
      "Take a snapshot",
    ],
    same: ["Nothing has changed", "The rules are those of the snapshot.", ""],
    changed: [
      `${what} since the snapshot`,
      "Accept to make these rules the snapshot.",
      file.isSaved ? "Accept" : "Save and accept",
    ],
  }[state];
  const words = html(
    "div",
    {},
    html("h1", {}, title),
    html("p", {}, lead, " ", html("code", {}, path)),
  );
  return html(
    "header",
    { class: "heading" },
    words,
    action && button(action, onAccept, { icon: "check", class: "primary" }),
  );
}

/**
 * @param {Review} review
 * @param {Good} good
 */
function details({ state, changes, starts, witness, note, lines }, { variant }) {
  const rules =
    state !== "changed" &&
    html(
      "section",
      { class: "card padded" },
      html("h2", {}, "The rules as they stand"),
      rulebookView(variant),
    );
  const changed =
    changes.length > 0 &&
    html(
      "section",
      { class: "card padded changes" },
      html("h2", {}, "What changed"),
      changes.map(changeRow),
    );
  return [
    html("div", { class: "columns" }, rules, changed, witness && witnessCard(witness)),
    starts.length > 0 && startsCard(starts),
    note && banner("info", prose(note)),
    lines &&
      html(
        "details",
        { class: "card padded" },
        html("summary", {}, "The snapshot's lines"),
        linesView(lines),
      ),
  ];
}

/** @param {Review["changes"][number]} change */
function changeRow({ topic, keys, was, now }) {
  /**
   * @param {"was" | "now"} when
   * @param {string[]} sentences
   */
  const version = (when, sentences) =>
    sentences.map((it) =>
      html("p", { class: when }, html("b", {}, when), html("span", {}, prose(it))),
    );
  const title = html(
    "h3",
    {},
    topic,
    keys.map((key) => html("code", {}, key)),
  );
  return html("div", { class: "change" }, title, version("was", was), version("now", now));
}

/** @param {Review["starts"]} starts */
function startsCard(starts) {
  const figures = starts.map((start) => {
    const view = new BoardView(start.title);
    view.lay(start);
    view.show(start.rows);
    return html("figure", {}, view.element, html("figcaption", {}, html("h3", {}, start.title)));
  });
  const boards = html("div", { class: "start-boards" }, figures);
  return html(
    "section",
    { class: "card padded" },
    html("h2", {}, "Starts that came or went"),
    boards,
  );
}

/** @param {string} lines */
function linesView(lines) {
  const rows = lines
    .trimEnd()
    .split("\n")
    .map((line) => html("div", { "data-sign": line[0] }, line));
  return html("div", { class: "snapshot-lines", tabindex: 0 }, rows);
}
