// Every move's value as a list, best first.

import { fill, html } from "../kit/dom.js";

/** @import {Advice} from "./advice.js" */

/** @param {Advice} advice */
export function valuesCard(advice) {
  const { session } = advice;
  const element = html("section", {
    class: "card panel values",
    "aria-label": "Values",
    hidden: true,
  });
  const draw = () => {
    const { analysis, wantsValues, isUseful } = advice;
    element.hidden = !wantsValues;
    if (!analysis) {
      const note = isUseful ? "Weighing every move" : "Values show when a person is to move.";
      return void fill(element, html("p", { class: isUseful ? "muted busy" : "muted" }, note));
    }
    const entries = analysis.moves.map(({ move, label }) => {
      const attributes = { type: "button", class: "move", onclick: () => session.play(move) };
      return html("li", {}, html("button", attributes, move, " ", html("b", {}, label)));
    });
    const letters = analysis.moves.reduce(
      (most, it) => Math.max(most, it.move.length + it.label.length),
      0,
    );
    fill(
      element,
      html("ol", { style: `--letters: ${letters}` }, entries),
      html("p", { class: "muted" }, analysis.meaning),
    );
  };
  session.changed.listen(draw);
  advice.changed.listen(draw);
  return element;
}
