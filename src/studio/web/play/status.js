// Above the board: whose turn it is, what has just happened, and the moves that are not squares.

import { discIcon, looksOf } from "../board/discs.js";
import { fill, html } from "../kit/dom.js";
import { banner, button, say } from "../kit/widgets.js";
import { openExport } from "./transfer.js";

/** @import {Advice} from "./advice.js" */
/** @import {Costs} from "./costs.js" */
/** @import {Session, Shown} from "./session.js" */

/**
 * Where a game stops being legal, or nothing if it does not.
 * @param {Shown} shown
 */
export function stopInWords({ stopped, steps }) {
  return stopped
    ? `The game stops being legal at move ${steps.length + 1} (${stopped.move}): ${stopped.reason}`
    : "";
}

/**
 * @param {Advice} advice
 * @param {Costs} costs
 * @param {HTMLElement} rulesButton
 */
export function statusBar(advice, costs, rulesButton) {
  const { session } = advice;
  const [discs, actions] = [html("div", { class: "status-discs" }), html("div", { class: "row" })];
  const [headline, detail] = [html("h2"), html("span")];
  const objection = html("span", { class: "objection" });
  const banners = html("div", { class: "stack" });
  const draw = () => {
    const { shown } = session;
    if (!shown) return;
    const { position, variant } = shown;
    const looks = looksOf(variant.seats);
    const seats = position.toMove ? [position.toMove] : position.winners;
    fill(
      discs,
      seats.map((seat) => discIcon(looks.get(seat))),
    );
    say(headline, position.status);
    say(detail, news(shown, advice, costs));
    say(objection, advice.objection);
    headline.classList.toggle("busy", session.turn === "computer" || advice.isHinting);
    refill(actions, costs.isOpen ? [] : offers(session, shown));
    rulesButton.hidden = session.owesReply;
    refill(banners, notices(session, shown));
  };
  for (const { changed } of [session, advice, costs]) changed.listen(draw);
  const line = html("p", {}, detail, objection);
  const words = html("div", { class: "status-words", role: "status" }, headline, line);
  return [banners, html("div", { class: "status" }, discs, words, actions, rulesButton)];
}

/**
 * Leaves children that would look the same, since to replace a button under the pointer loses its click.
 * @param {HTMLElement} element
 * @param {(HTMLElement | false)[]} wanted
 */
function refill(element, wanted) {
  const children = wanted.filter((it) => it !== false);
  const text = children.map(({ textContent }) => textContent).join("");
  if (element.textContent !== text) fill(element, children);
}

/**
 * @param {Shown} shown
 * @param {Advice} advice
 * @param {Costs} costs
 */
function news({ position }, { hint }, costs) {
  if (costs.isOpen) return costs.shown?.words ?? position.told;
  return hint
    ? `Hint: ${hint}`
    : position.reason || `${position.told} ${position.whyPass ?? ""}`.trim();
}

const MAIN = { class: "primary", "data-key": "main" };

/**
 * @param {Session} session
 * @param {Shown} shown
 */
function offers(session, { position, stopped }) {
  const send = session.owesReply && button("Send reply", () => openExport(session), MAIN);
  switch (session.turn) {
    case "person":
      return [
        position.legal[0].move === "pass" && button("Pass", () => session.play("pass"), MAIN),
        position.canSwap && button("Swap seats", () => session.play("swap")),
        position.legal[0].move !== "pass" && send,
      ];
    case "computer":
      return [
        !session.hasPerson &&
          button("Pause", () => session.pause(), { icon: "pause", "data-key": "main" }),
      ];
    case "held":
      return [!stopped && button("Play on", () => session.resume(), { icon: "play", ...MAIN })];
    default:
      return [send];
  }
}

/**
 * @param {Session} session
 * @param {Shown} shown
 */
function notices(session, shown) {
  const leave = button("Leave this game", () => session.restart());
  const resume = button("Play on from here", () => session.resume());
  const own = `This game has rules of its own: ${shown.variant.name}.`;
  return [
    Boolean(session.guest) && banner("info", own, leave),
    Boolean(session.comment) &&
      banner("info", [html("b", {}, "Sent with this game: "), session.comment]),
    Boolean(shown.stopped) && banner("warning", stopInWords(shown), resume),
  ];
}
