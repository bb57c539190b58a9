// The moves of the game, each of which leads back to its position.

import { discIcon, looksOf } from "../board/discs.js";
import { fill, html } from "../kit/dom.js";

/** @import {Session} from "./session.js" */

/** A game may be 100,000 moves long, so the list has only so many on either side of the shown one. */
const NEARBY = 200;

/** @param {Session} session */
export function moveList(session) {
  const element = html("div", { class: "panel moves" });
  session.changed.listen(() => {
    if (!session.shown) return;
    const { steps, stopped, variant, line } = session.shown;
    const [looks, first] = [looksOf(variant.seats), Math.max(0, steps.length - NEARBY)];
    const entries = line.slice(first, steps.length + NEARBY).map(({ move, seat }, index) => {
      const number = first + index + 1;
      const attributes = {
        type: "button",
        class: number <= steps.length ? "move" : stopped ? "move refused" : "move ahead",
        disabled: number > steps.length && Boolean(stopped),
        "aria-current": number === steps.length,
        "aria-label": [`Move ${number}`, looks.get(seat ?? "")?.name, move]
          .filter(Boolean)
          .join(", "),
        "data-key": number,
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
    const current = element.querySelector("[aria-current=true]");
    if (current instanceof HTMLElement)
      element.scrollTop = current.offsetTop - element.clientHeight / 2;
  });
  return element;
}
