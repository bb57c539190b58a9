// The author's own rules as cards, begun from the manual's recipes.

import { html } from "../kit/dom.js";
import { Refusal } from "../kit/handler.js";
import { openDialog } from "../kit/notices.js";
import { button, iconButton, prose } from "../kit/widgets.js";
import { ask } from "../studio/http.js";
import { Controls } from "./controls.js";
import { askName } from "./naming.js";

/** @import {Frame, Workbench} from "./controls.js" */

/** @param {Workbench} bench */
export function cardsPanel(bench) {
  /** @type {Frame} */
  const frame = ({ key, title }, rows, index) => {
    const raise = () => list.apply({ kind: "reorder", list: "rules", from: index, to: index - 1 });
    const head = html(
      "header",
      {},
      html("h4", {}, title),
      key.startsWith("rules.") && index > 0 && button("Earlier", raise, { class: "quiet" }),
      iconButton("close", `Remove ${title}`, () =>
        list.apply({ kind: "control", key, value: null }),
      ),
    );
    return html("section", { class: "entry", "aria-label": title }, head, rows);
  };
  const list = new Controls(bench, () => ({ kind: "cards" }), { frame });
  const addRule = async () => {
    const choices = (await ask("recipes", {})).map(({ title, about }) => {
      const onclick = () => {
        dialog.close();
        return list.apply({ kind: "addRecipe", title });
      };
      const words = [html("b", {}, title), html("span", { class: "muted" }, prose(about))];
      return html("button", { type: "button", onclick }, words);
    });
    const lead = html("p", { class: "muted" }, "Take the one nearest to your idea, and change it.");
    const dialog = openDialog(
      "Begin from a recipe",
      lead,
      html("div", { class: "recipes" }, choices),
    );
  };
  /**
   * @param {"marks" | "define"} table
   * @param {string} value
   * @returns {(name: string) => Promise<void>}
   */
  const adder = (table, value) => async (name) => {
    if (list.has(`${table}.${name}`)) throw new Refusal("That name is taken.");
    await list.apply({ kind: "control", key: `${table}.${JSON.stringify(name)}`, value });
  };
  const addMark = () =>
    askName(
      "New mark",
      "A mark is a set of squares that rules can change, and so remember.",
      "worn",
      adder("marks", "[]"),
    );
  const addDefinition = () =>
    askName(
      "New definition",
      "A definition gives a formula a name, for others to use.",
      "rim",
      adder("define", '"edges | corners"'),
    );
  return html(
    "div",
    { class: "panel form" },
    html("p", { class: "muted" }, "Rules of your own, which run in order after each move."),
    list.element,
    html(
      "footer",
      {},
      button("Add a rule", addRule, { icon: "plus" }),
      button("Mark", addMark, { icon: "plus", class: "quiet", "aria-label": "Add a mark" }),
      button("Definition", addDefinition, {
        icon: "plus",
        class: "quiet",
        "aria-label": "Add a definition",
      }),
    ),
  );
}
