// A game on which two sets of rules disagree, as two boards to step through.

import { discIcon, looksOf } from "../board/discs.js";
import { Marks } from "../board/marks.js";
import { animate } from "../board/motion.js";
import { BoardView } from "../board/view.js";
import { assign, fill, html } from "../kit/dom.js";
import { Latest } from "../kit/tasks.js";
import { enable, iconButton } from "../kit/widgets.js";
import { ask } from "../studio/http.js";

/** @import {Position, Square, Witness, WitnessSide} from "../protocol.js" */

/** @param {Witness} witness */
export function witnessCard({ sentence, disputed, start, seed, moves, old, new: now }) {
  const sides = [sideView("Snapshot", old), sideView("Now", now)];
  const stepping = new Latest();
  let count = moves.length;
  /** @param {number} wanted How many moves to show. */
  const goTo = async (wanted) => {
    if (wanted < 0 || wanted > moves.length) return;
    const [isNext, signal] = [wanted === count + 1, stepping.begin()];
    count = wanted;
    drawStepper();
    const replays = [old, now].map(({ source }) =>
      ask("play", { source, game: { start, seed, moves: moves.slice(0, wanted) } }, { signal }),
    );
    (await Promise.all(replays)).forEach(({ position }, index) => {
      sides[index].show(position, wanted === moves.length ? disputed : null, isNext);
    });
  };
  const back = [
    iconButton("first", "To the start", () => goTo(0)),
    iconButton("back", "A move back", () => goTo(count - 1)),
  ];
  const on = [
    iconButton("forward", "A move on", () => goTo(count + 1)),
    iconButton("last", "To the difference", () => goTo(moves.length)),
  ];
  /** @type {HTMLInputElement} */
  const slider = html("input", {
    type: "range",
    max: moves.length,
    "aria-label": "Moves shown",
    oninput: () => goTo(slider.valueAsNumber),
  });
  const place = html("span", { class: "place" });
  const drawStepper = () => {
    const words = count ? `Move ${count} of ${moves.length}: ${moves[count - 1]}` : "The start";
    back.forEach((it) => enable(it, count > 0));
    on.forEach((it) => enable(it, count < moves.length));
    assign(slider, { "aria-valuetext": words }).valueAsNumber = count;
    fill(place, words);
  };
  goTo(count);
  const boards = html(
    "div",
    { class: "sides" },
    sides.map(({ element }) => element),
  );
  const stepper = html("div", { class: "steps", hidden: !moves.length }, back, slider, on, place);
  return html(
    "section",
    { class: "card padded witness" },
    html("h2", {}, "Where it shows"),
    html("p", {}, sentence),
    boards,
    stepper,
  );
}

/**
 * @param {string} title
 * @param {WitnessSide} side
 */
function sideView(title, { variant, claim }) {
  const [view, caption] = [new BoardView(`${title}: the board`), html("p")];
  const [scores, looks] = [html("p", { class: "scores" }), looksOf(variant.seats)];
  view.lay(variant);
  return {
    element: html(
      "figure",
      {},
      view.element,
      html("figcaption", {}, html("h3", {}, title), scores, caption),
    ),
    /**
     * @param {Position} position
     * @param {Square[] | null} disputed At the witness's end, the squares on which the sides disagree.
     * @param {boolean} isNext
     */
    show(position, disputed, isNext) {
      const marks = new Marks().addLastMove(position).addLegalMoves(position);
      disputed?.forEach((square) => marks.add(square, { ring: "disputed", says: "differs" }));
      view.show(position.rows, marks);
      if (isNext && position.last) animate(view.squares, position.last);
      const score = position.sitting.map(({ seat, score }) =>
        html(
          "span",
          { class: "who" },
          discIcon(looks.get(seat)),
          `${looks.get(seat)?.name} ${score}`,
        ),
      );
      fill(scores, score);
      fill(caption, disputed ? claim : position.told || position.status);
    },
  };
}
