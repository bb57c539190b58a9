// Who sits where, the score, and the start.

import { discIcon, looksOf } from "../board/discs.js";
import { fill, html } from "../kit/dom.js";
import { button, options } from "../kit/widgets.js";
import { openExport, openImport } from "./transfer.js";

/** @import {Position} from "../protocol.js" */
/** @import {Session, Shown} from "./session.js" */

const LONGEST_NAME = 40;
/** @type {[string, string][]} */
const PLAYERS = [
  ["", "Person"],
  ["random", "Random moves"],
];
for (let level = 1; level <= 10; level++) {
  PLAYERS.push([`computer:${level}`, `Computer, level ${level}${level > 8 ? " (slow)" : ""}`]);
}

/** @param {Session} session */
export function seatsCard(session) {
  const [seats, tallies] = [html("ul", { class: "seats" }), html("div", { class: "tallies" })];
  /** @type {HTMLSelectElement} */
  const start = html("select", {
    "aria-label": "Start",
    onchange: () => session.restart(start.value),
  });
  let [seated, offered] = ["", ""];
  session.changed.listen(() => {
    const { shown } = session;
    if (!shown) return;
    const { position, variant, game } = shown;
    // The menus stay while only the score changes, or a move would close an open one.
    const seating = JSON.stringify([
      variant.seats,
      position.sitting.map(({ isComputer, player }) => isComputer && game.players?.[player]),
      position.sitting.map(({ player }) => player),
    ]);
    if (seating !== seated)
      fill(
        seats,
        position.sitting.map((it) => seatRow(session, shown, it)),
      );
    const starts = JSON.stringify([variant.starts, shown.start]);
    if (starts !== offered)
      fill(
        start,
        options(
          variant.starts.map(({ id, name }) => [id, name]),
          shown.start,
        ),
      );
    [seated, offered] = [seating, starts];
    start.hidden = variant.starts.length < 2 || Boolean(session.guest);
    position.sitting.forEach(({ seat, score, player }, index) => {
      const row = seats.children[index];
      row.setAttribute("aria-current", String(seat === position.toMove));
      row.querySelector(".score")?.replaceChildren(String(score ?? ""));
      const name = row.querySelector("input");
      if (name && name !== document.activeElement) name.value = game.players?.[player] ?? "";
    });
    fill(
      tallies,
      position.tallies.map((tally) => html("p", {}, tally)),
    );
  });
  const footer = html(
    "footer",
    {},
    button("New game", () => session.restart(), { icon: "restart", class: "quiet" }),
    button("Send", () => openExport(session), { icon: "download", class: "quiet" }),
    button("Load", () => openImport(session), { icon: "upload", class: "quiet" }),
  );
  return html(
    "section",
    { class: "card players", "aria-label": "Players" },
    seats,
    tallies,
    start,
    footer,
  );
}

/**
 * @param {Session} session
 * @param {Shown} shown
 * @param {Position["sitting"][number]} sitting
 */
function seatRow(session, { variant, game }, { seat, player, isComputer }) {
  const { name = seat, team = null } = variant.seats.find(({ letter }) => letter === seat) ?? {};
  const chosen = (isComputer && game.players?.[player]) || "";
  /** @type {[string, string][]} A save may bring a computer that plays by the clock. */
  const others = PLAYERS.some(([value]) => value === chosen) ? [] : [[chosen, chosen]];
  /** @type {HTMLSelectElement} */
  const menu = html(
    "select",
    {
      "aria-label": `Who plays ${name}`,
      "data-key": seat,
      onchange: () => session.seat(player, menu.value),
    },
    options([...others, ...PLAYERS], chosen),
  );
  const title = html("strong", {}, name, team && html("small", {}, team));
  const disc = discIcon(looksOf(variant.seats).get(seat));
  /** @type {HTMLInputElement} */
  const field = html("input", {
    "aria-label": `Name for ${name}`,
    placeholder: "Add a name",
    maxlength: LONGEST_NAME,
    autocomplete: "off",
    onchange: () => session.seat(player, field.value.trim()),
  });
  const who = html("span", { class: "row" }, menu, !isComputer && field);
  return html("li", {}, disc, html("div", {}, title, who), html("span", { class: "score" }));
}
