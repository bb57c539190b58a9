// The gallery's search, which knows a variant's board and seats as well as its words.

/** @import {Exhibit} from "../protocol.js" */

const NUMBERS = ["zero", "one", "two", "three", "four"];
/** Such as `3 players`, `three-player` or `3p`. */
const PLAYERS = new RegExp(`\\b(\\d+|${NUMBERS.join("|")})[ -]?(p|(pl|seat|people|person)\\w*)\\b`);

/**
 * Whether a variant has all that a search asks for.
 * @param {Exhibit} exhibit
 * @param {string} search
 */
export function answers({ id, name, about, group, board, seats }, search) {
  const [wanted, { horizontal, vertical }] = [search.toLowerCase(), board.wrap];
  const [, count] = wanted.match(PLAYERS) ?? [];
  const players = seats.filter(({ plays }) => plays).length;
  if (count && count !== String(players) && count !== NUMBERS[players]) return false;
  const traits = [
    `${board.width}x${board.height} board`,
    board.grid === "hex" ? "hexagons hexagonal hexes grid" : "",
    horizontal || vertical ? "wraps wrapped" : "",
    board.cells.some(({ kind }) => kind === "hole") ? "holes" : "",
    seats.some(({ team }) => team) ? "teams" : "",
  ];
  const known = [id, name, about, group, ...traits].join(" ").toLowerCase();
  const words = wanted
    .replace(PLAYERS, "")
    .replace("×", "x")
    .split(/[\s,]+/);
  return words.every((word) => known.includes(word));
}
