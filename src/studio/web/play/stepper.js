// Below the board of a finished game: buttons that step through it, and what the moves cost in all.

import { assign, html } from "../kit/dom.js";
import { button, enable, iconButton, say } from "../kit/widgets.js";
import { lossInFigures } from "./costs.js";

/** @import {Costs} from "./costs.js" */
/** @import {Shown} from "./session.js" */

/** @param {Costs} costs */
export function stepper(costs) {
  const { session } = costs;
  const place = () => session.shown?.steps.length ?? 0;
  const end = () => session.shown?.line.length ?? 0;
  const backwards = [
    iconButton("first", "First position", () => session.goTo(0)),
    iconButton("back", "Previous move", () => session.step(-1)),
  ];
  const forwards = [
    iconButton("forward", "Next move", () => session.step(1)),
    iconButton("last", "Last position", () => session.goTo(end())),
  ];
  const done = button("Done", () => (costs.close(), session.goTo(end())));
  const totals = html("p", { class: "muted" });
  const buttons = html("div", { class: "toolbar" }, backwards, forwards, done);
  const element = html("div", { class: "stepping", hidden: true }, buttons, totals);
  const draw = () => {
    element.hidden = !costs.isOpen;
    if (!session.shown || !costs.isOpen) return;
    backwards.forEach((it) => enable(it, place() > 0));
    forwards.forEach((it) => enable(it, place() < end()));
    totals.classList.toggle("busy", costs.isWorking);
    say(totals, totalsInWords(costs, session.shown));
  };
  session.changed.listen(draw);
  costs.changed.listen(draw);
  /** @param {KeyboardEvent} event */
  const onkeydown = ({ key }) =>
    (key === "ArrowLeft" || key === "ArrowRight") && session.step(key === "ArrowLeft" ? -1 : 1);
  return assign(element, { onkeydown });
}

/**
 * @param {Costs} costs
 * @param {Shown} shown
 */
function totalsInWords({ known, isWorking }, { position, line, variant }) {
  const totals = position.sitting.map(({ player, name }) => {
    const own = [...known.values()].filter(({ index }) => line[index].player === player);
    const loss = own.reduce((sum, cost) => sum + cost.loss, 0);
    return `${name} ${lossInFigures({ loss, isExact: own.every((cost) => cost.isExact) })}`;
  });
  if (isWorking) return `Lost so far: ${totals.join(", ")}. Still weighing`;
  const unit = variant.hasMargins
    ? "A cost is in points of the final lead"
    : "Turning a win into a draw costs 1, and into a loss 2";
  return `Lost in all: ${totals.join(", ")}. ${unit}. ~ marks an estimate.`;
}
