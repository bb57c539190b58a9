// What the marks of a board's picture mean.

import { html, svg } from "../kit/dom.js";
import { specialAreas } from "./areas.js";
import { drawToken, swatch } from "./badge.js";
import { isWrapped } from "./ground.js";

/** More kinds than this are left to the rules in words. */
const MOST_EXPLAINED = 8;

/** @param {import("../protocol.js").Board} board */
export function legend(board) {
  const areas = specialAreas(board);
  return html(
    "ul",
    { class: "legend" },
    board.marks.map(({ sign, meaning }, index) => {
      const attributes = { class: "token-icon", viewBox: "-21 -21 42 42", "aria-hidden": true };
      return html("li", {}, svg("svg", attributes, drawToken({ sign, index })), meaning);
    }),
    areas.slice(0, MOST_EXPLAINED).map((area) => html("li", {}, swatch(area), area.meaning)),
    areas.length > MOST_EXPLAINED && html("li", {}, `and ${areas.length - MOST_EXPLAINED} more`),
    isWrapped(board) && html("li", {}, swatch({ sign: "‹›" }), "joined to the opposite edge"),
    board.lines.length > 0 &&
      html("li", {}, swatch({ sign: "···" }), "an extra line to flip along"),
  );
}
