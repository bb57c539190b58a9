// The seats, each with its looks and its own rules.

import { discIcon, looksOf } from "../board/discs.js";
import { fill, html } from "../kit/dom.js";
import { button, iconButton } from "../kit/widgets.js";
import { Controls } from "./controls.js";

/** @import {Frame, Workbench} from "./controls.js" */

const MOST_SEATS = 4;

/**
 * @param {Workbench} bench
 * @param {(letter: string) => void} takeBrush
 */
export function seatsPanel(bench, takeBrush) {
  const { draft } = bench;
  const seats = () => draft.good?.variant.seats ?? [];
  /** @type {Map<string, {disc: HTMLElement, own: HTMLElement}>} By letter, what outlasts a new layout. */
  const parts = new Map();
  /** @param {string} seat */
  const partsOf = (seat) => {
    const found = parts.get(seat) ?? { disc: html("span"), own: ownRules(bench, seat) };
    parts.set(seat, found);
    return found;
  };
  /** @type {Frame} */
  const frame = ({ key, title }, rows) => {
    const { disc, own } = partsOf(key.slice(-1));
    const remove = () => list.apply({ kind: "control", key, value: null });
    const removal = seats().length > 2 && iconButton("close", `Remove ${title}`, remove);
    const head = html("header", {}, disc, html("h4", {}, title), removal);
    return html("section", { class: "entry", "aria-label": title }, head, rows, own);
  };
  const list = new Controls(bench, () => ({ kind: "seats" }), { frame });
  const addSeat = async () => {
    await list.apply({ kind: "addSeat" });
    takeBrush(seats().at(-1)?.letter ?? "");
  };
  const add = button("Add a seat", addSeat, { icon: "plus" });
  draft.onGood(() => {
    add.hidden = seats().length >= MOST_SEATS;
    const looks = looksOf(seats());
    for (const { letter, plays } of seats()) {
      fill(partsOf(letter).disc, discIcon(looks.get(letter)));
      partsOf(letter).own.hidden = !plays;
    }
  });
  return html("div", { class: "panel form" }, list.element, html("footer", {}, add));
}

/**
 * @param {Workbench} bench
 * @param {string} seat
 */
function ownRules(bench, seat) {
  const isSeated = () => bench.draft.good?.variant.seats.some(({ letter }) => letter === seat);
  const scope = () => (isSeated() ? /** @type {const} */ ({ kind: "ownRules", seat }) : null);
  const list = new Controls(bench, scope, { folds: true });
  const summary = html("summary", {}, "Its own rules");
  return html(
    "details",
    { class: "own-rules", ontoggle: () => list.refresh() },
    summary,
    list.element,
  );
}
