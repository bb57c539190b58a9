// Write: beside the text, the board to paint and the rules as controls.

import { assign, fill, html } from "../kit/dom.js";
import { banner, counted, prose, tabbedCard } from "../kit/widgets.js";
import { stopInWords } from "../play/status.js";
import { rulebookPanel } from "../rulebook/view.js";
import { cardsPanel } from "./cards.js";
import { Controls } from "./controls.js";
import { Painter } from "./painter.js";
import { Palette } from "./palette.js";
import { Probe } from "./probe.js";
import { seatsPanel } from "./seats.js";
import { ShownStart, startsPanel } from "./starts.js";

/** @import {Session} from "../play/session.js" */
/** @import {Draft} from "../studio/draft.js" */
/** @import {Workbench} from "./controls.js" */

/**
 * @param {Draft} draft
 * @param {Session} session
 * @returns {import("../studio/router.js").Screen}
 */
export function writeScreen(draft, session) {
  const [title, state] = [html("h1"), html("p", { class: "muted" })];
  const rulebook = rulebookPanel(session.ask);
  rulebook.element.classList.add("words");
  const help = html("div", { class: "help", "aria-hidden": true });
  fill(help, "Point at a control to read what it does.");
  /** @type {Workbench} */
  const bench = {
    draft,
    probe: new Probe(draft, session),
    explain: (it) => void fill(help, html("code", { class: "key" }, it.key), " ", prose(it.help)),
    paint(control) {
      palette.borrow(control);
      painter.reveal();
    },
  };
  const start = new ShownStart(draft);
  const palette = new Palette(bench, start);
  const painter = new Painter(draft, palette, bench.probe);
  const game = new Controls(bench, () => ({ kind: "game" }), { folds: true });
  const rules = tabbedCard({
    Rules: html("div", { class: "panel form" }, game.element),
    Seats: seatsPanel(bench, (letter) => palette.choose(letter)),
    Starts: startsPanel(bench, start),
    Extras: cardsPanel(bench),
    Rulebook: rulebook.element,
  });
  assign(rules, { "aria-label": "Rules" }).append(help);
  draft.onGood(({ text, variant }) => rulebook.show({ text }, variant));
  draft.inspected.listen(() => {
    const { good, isBroken } = draft;
    const broken = good
      ? "This is the last version that worked."
      : "The board appears once the text has no errors.";
    fill(title, good?.variant.name ?? "No game yet");
    fill(state, isBroken ? broken : good?.variant.about);
    state.className = isBroken ? "refusal" : "muted";
    painter.element.hidden = rules.hidden = !good;
  });
  const stage = html(
    "section",
    { class: "easel" },
    html("header", {}, title, start.menu("The start to show"), state),
    painter.element,
    gameNote(session),
  );
  rules.classList.add("rules-pane");
  return { element: html("div", { class: "write" }, stage, rules) };
}

/**
 * What the edits have done to the game on the Play screen.
 * @param {Session} session
 */
function gameNote(session) {
  const element = html("div", { class: "stack" });
  const link = html("a", { href: "#play" }, "See the game");
  session.changed.listen(() => {
    const shown = session.guest ? null : session.shown;
    const moves = shown?.steps.length ?? 0;
    if (shown?.stopped) fill(element, banner("warning", [stopInWords(shown), " ", link]));
    else
      fill(
        element,
        moves > 0 &&
          banner("info", [
            `Your game of ${counted(moves, "move")} is legal under these rules. `,
            link,
          ]),
      );
  });
  return element;
}
