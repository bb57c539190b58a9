// Above the board: whose turn it is, what has just happened, and the moves that are not squares.

import { discIcon, looksOf } from "../board/discs.js";
import { fill, html } from "../kit/dom.js";
import { banner, button, say } from "../kit/widgets.js";

/** @import {Advice} from "./advice.js" */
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
 * @param {Session} session
 * @param {Advice} advice
 */
export function statusBar(session, advice) {
  const [discs, actions] = [html("div", { class: "status-discs" }), html("div", { class: "row" })];
  const [headline, detail] = [html("h2"), html("p")];
  const banners = html("div", { class: "stack" });
  const draw = () => {
    if (!session.shown) return;
    const { position, variant } = session.shown;
    const looks = looksOf(variant.seats);
    fill(
      discs,
      (position.toMove ? [position.toMove] : position.winners).map((seat) =>
        discIcon(looks.get(seat)),
      ),
    );
    say(headline, position.status);
    say(detail, advice.hint ? `Hint: ${advice.hint}` : position.told);
    headline.classList.toggle("busy", session.turn === "computer" || advice.isHinting);
    fill(actions, offers(session, session.shown));
    fill(banners, warnings(session, session.shown));
  };
  session.changed.listen(draw);
  advice.changed.listen(draw);
  const words = html("div", { class: "status-words", role: "status" }, headline, detail);
  return [banners, html("div", { class: "status" }, discs, words, actions)];
}

/**
 * @param {Session} session
 * @param {Shown} shown
 */
function offers(session, { position, stopped }) {
  const main = { class: "primary", "data-key": "main" };
  switch (session.turn) {
    case "person":
      return [
        position.legal[0].move === "pass" && button("Pass", () => session.play("pass"), main),
        position.canSwap && button("Swap seats", () => session.play("swap")),
      ];
    case "computer":
      return (
        !session.hasPerson &&
        button("Pause", () => session.pause(), { icon: "pause", "data-key": "main" })
      );
    case "held":
      return !stopped && button("Play on", () => session.resume(), { icon: "play", ...main });
    default:
      return button("Play again", () => session.restart(), main);
  }
}

/**
 * @param {Session} session
 * @param {Shown} shown
 */
function warnings(session, shown) {
  const leave = button("Leave this game", () => session.restart());
  return [
    session.guest &&
      banner("info", `This save has rules of its own: ${shown.variant.name}.`, leave),
    shown.stopped &&
      banner(
        "warning",
        stopInWords(shown),
        button("Play on from here", () => session.resume()),
      ),
  ];
}
