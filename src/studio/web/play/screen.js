// The whole screen of a game, in the studio and in a shared file.

import { legend } from "../board/legend.js";
import { assign, fill, html } from "../kit/dom.js";
import { button, enable, tabbedCard, topicList } from "../kit/widgets.js";
import { Advice } from "./advice.js";
import { moveList } from "./moves.js";
import { seatsCard } from "./seats.js";
import { statusBar } from "./status.js";
import { Table } from "./table.js";
import { valuesCard } from "./values.js";

/** @import {Session} from "./session.js" */

/**
 * @param {Session} session
 * @param {{rulesFirst?: boolean, toml?: HTMLElement}} [extras] For someone who is new to the variant.
 */
export function playScreen(session, { rulesFirst = false, toml } = {}) {
  const advice = new Advice(session);
  const table = new Table(session, advice);
  const [key, words] = [html("div"), html("div", { class: "panel", tabindex: 0 })];
  /** @type {unknown} */
  let described = null;
  session.changed.listen(() => {
    const variant = session.shown?.variant;
    if (!variant || variant === described) return;
    described = variant;
    fill(key, legend(variant.board));
    fill(words, topicList(variant.words));
  });
  const moves = moveList(session);
  const panels = rulesFirst ? { Rules: words, Moves: moves } : { Moves: moves, Rules: words };
  const stage = html(
    "div",
    { class: "stage" },
    statusBar(session, advice),
    table.view.element,
    key,
    toolbar(session, advice),
  );
  const notes = tabbedCard({ ...panels, ...(toml && { TOML: toml }) });
  const side = html("div", { class: "side" }, seatsCard(session), valuesCard(advice), notes);
  return {
    element: html("div", { class: "play" }, stage, side),
    /** @param {boolean} isWatched */
    watch(isWatched) {
      session.watch(isWatched);
      advice.watch(isWatched);
    },
  };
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
