// Each side's share of the games, as a bar with its interval.

import { discIcon, looksOf } from "../board/discs.js";
import { html } from "../kit/dom.js";

/** @import {Progress, Seat, Share} from "../protocol.js" */

/**
 * @param {Share[]} shares
 * @param {Seat[]} seats
 */
export function shareBars(shares, seats) {
  const looks = looksOf(seats);
  const rows = shares.map(({ name, seat, value, low, high, even, label }) => {
    const style = `--value: ${value}; --low: ${low}; --high: ${high}; --even: ${even}`;
    return html(
      "li",
      {},
      html("span", { class: "who" }, seat && discIcon(looks.get(seat)), html("span", {}, name)),
      html(
        "span",
        { class: "track", style, "aria-hidden": true },
        html("i", { class: "interval" }),
      ),
      html("b", {}, label),
    );
  });
  return html("ul", { class: "shares" }, rows);
}

/** @param {Progress} progress */
export function progressBar({ stage, done, total }) {
  const bar = html("progress", {
    max: total || null,
    value: total ? done : null,
    "aria-label": stage,
  });
  return html("div", { class: "progress" }, html("span", { class: "muted" }, stage), bar);
}
