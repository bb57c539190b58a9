// The study's heat maps.

import { BoardView } from "../board/view.js";
import { fill, html } from "../kit/dom.js";

/** @import {Judgement, Variant} from "../protocol.js" */

/** Four maps of a wider board are too small side by side. */
const WIDEST_SMALL = 9;

export function heatMaps() {
  const [from, figures] = [html("p", { class: "muted" }), html("div", { class: "maps" })];
  const scale = html("p", { class: "scale", "aria-hidden": true }, "less", html("i"), "more");
  const element = html(
    "section",
    { class: "card padded" },
    html("header", {}, html("h2", {}, "The squares"), scale),
    from,
    figures,
  );
  /** @type {Map<string, ReturnType<typeof heatMap>>} */
  const views = new Map();
  return {
    element,
    /**
     * @param {Judgement} judgement
     * @param {Variant} variant
     */
    show({ maps, mapsFrom }, variant) {
      element.hidden = !maps.length;
      fill(from, mapsFrom);
      const shown = maps.map(({ title, cells }) => {
        const view = views.get(title) ?? heatMap(title);
        views.set(title, view);
        view.show(cells, variant);
        return view.element;
      });
      fill(figures, shown).classList.toggle("large", variant.board.width > WIDEST_SMALL);
    },
  };
}

/** @param {string} title */
function heatMap(title) {
  const [view, detail] = [new BoardView(title), html("p", { class: "muted" })];
  /** @type {Map<string, string>} */
  let details = new Map();
  /** @param {PointerEvent} event */
  const onpointerover = ({ target }) => {
    const square =
      target instanceof Element && target.closest("[data-square]")?.getAttribute("data-square");
    fill(detail, square && details.get(square));
  };
  return {
    element: html("figure", { onpointerover }, html("h3", {}, title), view.element, detail),
    /**
     * @param {Judgement["maps"][number]["cells"]} cells
     * @param {Variant} variant
     */
    show(cells, variant) {
      const { board } = variant;
      details = new Map(cells.map(({ square, detail }) => [square, `${square}: ${detail}`]));
      const rows = Array.from({ length: board.height }, () => "");
      for (const { row, kind } of board.cells) rows[row] += kind === "open" ? "." : "*";
      view.lay(variant, []);
      view.show(
        rows,
        new Map(
          cells.map(({ square, level, label, detail }) => [
            square,
            { heat: level, label, says: detail },
          ]),
        ),
      );
    },
  };
}
