// The study's samples side by side: who wins, and the other figures.

import { html } from "../kit/dom.js";
import { counted } from "../kit/widgets.js";
import { shareBars } from "./shares.js";

/** @import {Judgement, Seat} from "../protocol.js" */

/**
 * @param {Judgement["samples"]} samples
 * @param {Seat[]} seats
 */
export function sharesBySample(samples, seats) {
  return samples.map(({ player, games, shares }) => {
    const title = html("p", { class: "muted" }, counted(games, `${player} game`));
    return html("div", { class: "sample" }, title, shareBars(shares, seats));
  });
}

/** @param {Judgement["samples"]} samples */
export function figuresTable(samples) {
  const labels = new Set(samples.flatMap(({ figures }) => figures.map(({ label }) => label)));
  const head = html(
    "tr",
    {},
    html("td"),
    samples.map(({ player }) => html("th", { scope: "col" }, player)),
  );
  const rows = Array.from(labels, (label) => {
    const values = samples.map(({ figures }) => figures.find((it) => it.label === label)?.value);
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, label),
      values.map((it) => html("td", {}, it)),
    );
  });
  return html("table", { class: "figures" }, head, rows);
}
