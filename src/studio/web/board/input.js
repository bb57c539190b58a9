// Mouse, touch and keyboard on a board, as squares.

import { assign } from "../kit/dom.js";
import { UNIT, cellAt } from "./geometry.js";

/** @import {Square} from "../protocol.js" */
/** @import {Point} from "./geometry.js" */
/** @import {BoardView} from "./view.js" */

/** @type {Record<string, [columns: number, rows: number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** In pixels. On a smaller square, a first tap only points. */
const FINGER = 26;

/**
 * For playing: a square is pointed at, and then picked.
 * @param {BoardView} view
 * @param {{point: (square: Square | null) => void, pick: (square: Square) => void}} on
 */
export function listenForPicks(view, { point, pick }) {
  let [isTouch, tapped] = [false, ""];
  /** @param {PointerEvent} event */
  const follow = (event) => {
    isTouch = event.pointerType === "touch";
    point(squareAt(view, pointOf(view, event)));
  };
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    const square = event.detail ? squareAt(view, pointOf(view, event)) : squareOf(event.target);
    if (!square) return;
    const isSmall = (view.element.getScreenCTM()?.a ?? 1) * UNIT < FINGER;
    const onlyPoints = isTouch && isSmall && square !== tapped;
    tapped = onlyPoints ? square : "";
    if (onlyPoints) point(square);
    else pick(square);
  };
  assign(view.element, {
    onpointerdown: follow,
    onpointermove: follow,
    onpointerleave: () => point(null),
    onclick,
  });
  listenForKeys(view, point, pick);
}

/**
 * For painting: a stroke grows, and then ends. One that is broken off ends with no squares.
 * @param {BoardView} view
 * @param {{grow: (squares: Square[]) => void, end: (squares: Square[]) => void}} on
 */
export function listenForStrokes(view, { grow, end }) {
  /** @type {{squares: Set<Square>, tip: Point} | null} */
  let stroke = null;
  /** @param {PointerEvent} event */
  const onpointermove = (event) => {
    if (!stroke) return;
    const [from, to] = [stroke.tip, pointOf(view, event)];
    // A quick hand passes several squares between two events.
    const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / (UNIT / 2)) || 1;
    for (let step = 1; step <= steps; step++) {
      const part = step / steps;
      const square = squareAt(view, {
        x: from.x + (to.x - from.x) * part,
        y: from.y + (to.y - from.y) * part,
      });
      if (square) stroke.squares.add(square);
    }
    stroke.tip = to;
    grow([...stroke.squares]);
  };
  /** @param {PointerEvent} event */
  const onpointerdown = (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    view.element.setPointerCapture(event.pointerId);
    stroke = { squares: new Set(), tip: pointOf(view, event) };
    onpointermove(event);
  };
  /** @param {PointerEvent} event */
  const finish = ({ type }) => {
    if (stroke) end(type === "pointerup" ? [...stroke.squares] : []);
    stroke = null;
  };
  /** @param {MouseEvent} event A screen reader's click comes from no pointer. */
  const onclick = ({ detail, target }) => {
    const square = squareOf(target);
    if (!detail && square) end([square]);
  };
  assign(view.element, {
    onpointerdown,
    onpointermove,
    onpointerup: finish,
    onpointercancel: finish,
    onclick,
  });
  listenForKeys(
    view,
    () => {},
    (square) => end([square]),
  );
}

/**
 * The arrow keys move a cursor, and Enter or Space picks its square.
 * @param {BoardView} view
 * @param {(square: Square | null) => void} point
 * @param {(square: Square) => void} pick
 */
function listenForKeys(view, point, pick) {
  let cursor = "";
  const current = () => view.squares.get(cursor)?.cell ?? middle(view);
  /** @param {Square} square */
  const moveTo = (square) => {
    view.squares.get(cursor)?.element.classList.remove("cursor");
    cursor = square;
    const element = view.squares.get(square)?.element;
    element?.classList.add("cursor");
    assign(view.element, { "aria-activedescendant": element?.id });
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    const isPick = event.key === "Enter" || event.key === " ";
    if ((!isPick && !ARROWS[event.key]) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const { square, column, row } = current();
    if (isPick) return pick(square);
    const [across, down] = ARROWS[event.key];
    const ahead = view.cells.filter(
      (cell) => Math.sign(cell.column - column) === across && Math.sign(cell.row - row) === down,
    );
    moveTo(ahead.at(across + down > 0 ? 0 : -1)?.square ?? square);
    point(cursor);
  };
  const onfocus = () => view.cells.length && moveTo(current().square);
  assign(view.element, { tabindex: 0, onkeydown, onfocus, onblur: () => point(null) });
}

/** @param {BoardView} view */
function middle({ cells }) {
  const last = cells[cells.length - 1];
  const row = cells.filter((cell) => cell.row >= Math.floor((cells[0].row + last.row) / 2));
  const inRow = row.filter((cell) => cell.row === row[0].row);
  return inRow[Math.floor((inRow.length - 1) / 2)];
}

/**
 * @param {BoardView} view
 * @param {MouseEvent} event
 * @returns {Point}
 */
function pointOf(view, { clientX, clientY }) {
  return new DOMPoint(clientX, clientY).matrixTransform(view.element.getScreenCTM()?.inverse());
}

/**
 * @param {BoardView} view
 * @param {Point} point
 */
function squareAt({ cells }, point) {
  return cells.length ? (cellAt(cells, point)?.square ?? null) : null;
}

/** @param {EventTarget | null} target */
function squareOf(target) {
  return target instanceof Element
    ? target.closest("[data-square]")?.getAttribute("data-square")
    : null;
}
