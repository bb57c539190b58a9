// The whole screen of a game, in the studio and in a shared file.

import { discIcon, looksOf } from "../board/discs.js";
import { legend } from "../board/legend.js";
import { assign, fill, html } from "../kit/dom.js";
import { button, enable, prose, tabbedCard } from "../kit/widgets.js";
import { rulebookPanel } from "../rulebook/view.js";
import { Advice } from "./advice.js";
import { Costs } from "./costs.js";
import { moveList } from "./moves.js";
import { seatsCard } from "./seats.js";
import { statusBar } from "./status.js";
import { stepper } from "./stepper.js";
import { Table } from "./table.js";
import { openFeedback } from "./transfer.js";
import { valuesCard } from "./values.js";

/** @import {Session} from "./session.js" */

/**
 * @param {Session} session
 * @param {{rulesFirst?: boolean, toml?: HTMLElement}} [extras] For someone who is new to the variant.
 */
export function playScreen(session, { rulesFirst = false, toml } = {}) {
  const [advice, costs] = [new Advice(session), new Costs(session)];
  const table = new Table(advice, costs);
  // A shared file comes with its examples.
  const rulebook = rulebookPanel(toml ? undefined : session.ask);
  const [key, words] = [html("div"), rulebook.element];
  /** @type {unknown} */
  let described = null;
  session.changed.listen(() => {
    const { source, variant } = session.shown ?? {};
    if (!source || !variant || variant === described) return;
    described = variant;
    fill(key, legend(variant.board));
    stage.classList.toggle("has-rules", variant.hasRules);
    rulebook.show(source, variant);
  });
  const moves = moveList(costs);
  const panels = rulesFirst ? { Rules: words, Moves: moves } : { Moves: moves, Rules: words };
  const notes = tabbedCard({ ...panels, ...(toml && { TOML: toml }) });
  // On a phone the rules are far below the board.
  const toRules = button("Rules", () => notes.reveal("Rules"), {
    class: "quiet to-rules",
    "aria-label": "Read the rules",
  });
  costs.changed.listen(() => costs.isOpen && !costs.known.size && notes.choose("Moves"));
  const stage = html(
    "div",
    { class: "stage" },
    statusBar(advice, costs, toRules),
    table.view.element,
    key,
    endButtons(costs),
    toolbar(session, advice),
    stepper(costs),
    actList(session),
  );
  const side = html("div", { class: "side" }, seatsCard(session), valuesCard(advice), notes);
  return {
    element: html("div", { class: "play" }, stage, side),
    /** @param {boolean} isWatched */
    watch(isWatched) {
      session.watch(isWatched);
      advice.watch(isWatched);
      if (!isWatched) costs.close();
    },
  };
}

/**
 * What the variant's own rules have just done.
 * @param {Session} session
 */
function actList(session) {
  const element = html("ul", {
    class: "acts",
    "aria-label": "What the rules did",
    "aria-live": "polite",
  });
  session.changed.listen(() => {
    if (!session.shown) return;
    const looks = looksOf(session.shown.variant.seats);
    const entries = session.shown.position.acts.map(({ move, seat, words }) =>
      html(
        "li",
        {},
        discIcon(looks.get(seat)),
        html("p", {}, html("b", {}, move), " ", prose(words)),
      ),
    );
    fill(element, entries);
  });
  return element;
}

/** @param {Costs} costs */
function endButtons(costs) {
  const { session } = costs;
  const element = html(
    "div",
    { class: "ending", hidden: true },
    button("Play again", () => session.restart(), { class: "primary" }),
    button("Step through", () => costs.open()),
    button("Send to the author", () => openFeedback(session)),
  );
  const draw = () => (element.hidden = session.turn !== "over" || costs.isOpen);
  session.changed.listen(draw);
  costs.changed.listen(draw);
  return element;
}

/**
 * @param {Session} session
 * @param {Advice} advice
 */
function toolbar(session, advice) {
  const undo = button("Undo", () => session.undo(), { icon: "undo" });
  const redo = button("Redo", () => session.redo(), { icon: "redo" });
  const hint = button("Hint", () => advice.askForHint(), { icon: "hint" });
  const values = button("Values", () => advice.toggleValues(), { icon: "values" });
  const draw = () => {
    enable(undo, session.canUndo);
    enable(redo, session.canRedo);
    enable(hint, advice.isUseful);
    assign(values, { "aria-pressed": advice.wantsValues });
  };
  session.changed.listen(draw);
  advice.changed.listen(draw);
  return html("div", { class: "toolbar" }, undo, redo, hint, values);
}
