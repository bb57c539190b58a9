// The moves of the game, each of which leads back to its position.

import { discIcon, looksOf } from "../board/discs.js";
import { fill, html } from "../kit/dom.js";
import { lossInFigures } from "./costs.js";

/** @import {Costs} from "./costs.js" */

/** A game may be 100,000 moves long, so the list has only so many on either side of the shown one. */
const NEARBY = 200;

/** @param {Costs} costs */
export function moveList(costs) {
  const { session } = costs;
  const element = html("div", { class: "panel moves" });
  const draw = () => {
    if (!session.shown) return;
    const { steps, stopped, variant, line } = session.shown;
    const [looks, first] = [looksOf(variant.seats), Math.max(0, steps.length - NEARBY)];
    const entries = line.slice(first, steps.length + NEARBY).map(({ move, seat }, index) => {
      const [number, cost] = [first + index + 1, costs.known.get(first + index)];
      const loss = cost && lossInFigures(cost);
      const attributes = {
        type: "button",
        class: number <= steps.length ? "move" : stopped ? "move refused" : "move ahead",
        disabled: number > steps.length && Boolean(stopped),
        "aria-current": number === steps.length,
        "aria-label": [`Move ${number}`, looks.get(seat ?? "")?.name, move, loss && `cost ${loss}`]
          .filter(Boolean)
          .join(", "),
        "data-key": number,
        "data-cost": loss,
        "data-mistake": cost?.isMistake,
        onclick: () => session.goTo(number),
      };
      return html(
        "li",
        {},
        html(
          "button",
          attributes,
          html("small", {}, number),
          discIcon(looks.get(seat ?? "")),
          move,
        ),
      );
    });
    fill(
      element,
      entries.length ? html("ol", {}, entries) : html("p", { class: "muted" }, "No moves yet."),
    );
  };
  costs.changed.listen(draw);
  session.changed.listen(() => {
    draw();
    const current = element.querySelector("[aria-current=true]");
    if (current instanceof HTMLElement)
      element.scrollTop = current.offsetTop - element.clientHeight / 2;
  });
  return element;
}
