// Two versions of some part of the text, side by side, for the user to choose between.

import { assign, fill, html } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { button } from "../kit/widgets.js";

/** @import {Choice, VariantFile} from "./file.js" */

/**
 * It is no dialog, as it may come while the user types.
 * @param {VariantFile} file
 */
export function choicePanel(file) {
  const element = html("details", { class: "card choice", hidden: true });
  let [drawn, kind] = ["null", ""];
  file.changed.listen(() => {
    const { choice } = file;
    if (JSON.stringify(choice) === drawn) return;
    drawn = JSON.stringify(choice);
    assign(element, { hidden: !choice });
    if (choice && choice.kind !== kind) element.open = choice.kind === "clash";
    kind = choice?.kind ?? "";
    fill(element, choice && contents(file, choice));
  });
  return element;
}

/**
 * @param {VariantFile} file
 * @param {Choice} choice
 */
function contents(file, { kind, contrasts }) {
  const words = {
    clash: {
      title: `${file.name} was changed elsewhere, in a way that clashes with your unsaved work.`,
      lead: "Choose one version of this part. All other changes of both are kept.",
      mine: ["Here, unsaved", "Keep mine"],
      theirs: ["In the file", "Take the file's"],
    },
    copy: {
      title: `${file.name} has other unsaved changes, from another window or an earlier visit.`,
      lead: "They are kept until you choose.",
      mine: ["Without them", "Discard them"],
      theirs: ["With them", "Bring them in"],
    },
  }[kind];
  /**
   * @param {"mine" | "theirs"} side
   * @param {"mine" | "theirs"} other
   */
  const version = (side, other) => {
    const [title, action] = words[side];
    const parts = contrasts.map((it) => html("div", {}, marked(it[side], it[other])));
    return html(
      "section",
      { "aria-label": title },
      html(
        "header",
        {},
        html("h3", {}, title),
        button(action, () => file.choose(side), { "data-key": side }),
      ),
      html("div", { class: "version", tabindex: 0 }, parts),
    );
  };
  return [
    html("summary", {}, icon("alert"), html("b", { role: "alert" }, words.title)),
    html("p", { class: "muted" }, words.lead),
    html("div", { class: "versions" }, version("mine", "theirs"), version("theirs", "mine")),
  ];
}

/**
 * A text in which what differs from another stands out: in a map's row the square, and else the line.
 * @param {string} text
 * @param {string} other
 */
function marked(text, other) {
  if (!text) return [html("i", {}, "nothing")];
  const [lines, others] = [text.split("\n"), other.split("\n")];
  return lines.flatMap((line, index) => {
    const twin = lines.length === others.length ? others[index] : "";
    if (twin.length === line.length && !line.includes("="))
      return [
        ...line.split("").map((it, at) => (it === twin[at] ? it : html("mark", {}, it))),
        "\n",
      ];
    return [others.includes(line) ? line : html("mark", {}, line), "\n"];
  });
}
