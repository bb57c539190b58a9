// The board of a start, to paint on.

import { regionAreas, specialAreas } from "../board/areas.js";
import { listenForStrokes } from "../board/input.js";
import { legend } from "../board/legend.js";
import { Marks } from "../board/marks.js";
import { BoardView } from "../board/view.js";
import { fill, html } from "../kit/dom.js";
import { Refusal } from "../kit/handler.js";
import { openForm } from "../kit/notices.js";
import { Latest, painted, pause } from "../kit/tasks.js";
import { button, counted, options, prose } from "../kit/widgets.js";
import { ask } from "../studio/http.js";
import { brushesFor } from "./brushes.js";
import { sizeControls } from "./size.js";

/** @import {Edit, Position, Square} from "../protocol.js" */
/** @import {Draft, Good} from "../studio/draft.js" */
/** @import {Brush} from "./brushes.js" */

const MOST_NAMED = 8;

export class Painter {
  #view = new BoardView("The start. Arrow keys choose a square, and Enter paints it.", {
    showsBlanks: true,
  });
  starts = html("select", {
    "aria-label": "The start to show",
    hidden: true,
    onchange: () => this.#follow(),
  });
  #palette = html("div", { class: "palette", role: "group", "aria-label": "Brushes" });
  #help = html("p", { class: "muted" });
  #legend = html("div");
  /** @type {Brush | null} */
  #brush = null;
  /** A region that has a name and as yet no squares. */
  #newRegion = "";
  /** @type {string[]} */
  #rows = [];
  /** @type {Position | null} The start as it is played, if no opening or draw changes it. */
  #position = null;
  #playing = new Latest();

  /** @param {Draft} draft */
  constructor(draft) {
    this.draft = draft;

    this.element = html(
      "div",
      { class: "painter" },
      sizeControls(draft),
      this.#view.element,
      this.#legend,
      this.#palette,
      this.#help,
    );
    draft.onGood(() => this.#follow());
    listenForStrokes(this.#view, {
      grow: (squares) => this.#draw(squares),
      end: (squares) => this.#paint(squares),
    });
  }

  async #follow() {
    const { good } = this.draft;
    if (!good) return;
    const { starts } = good.variant;
    const { id } = starts.find(({ id }) => id === this.starts.value) ?? starts[0];
    fill(
      this.starts,
      options(
        starts.map(({ id, name }) => [id, name]),
        id,
      ),
    );
    this.starts.hidden = starts.length < 2;
    const rows = good.layouts[id];
    if (String(rows) !== String(this.#rows)) this.#position = null;
    this.#rows = rows;
    this.#choose(good, this.#brush?.id);
    const [request, signal] = [
      { source: { text: good.text }, game: { start: id } },
      this.#playing.begin(),
    ];
    await painted();
    const { position } = await ask("play", request, { signal });
    this.#position = String(position.rows) === String(rows) ? position : null;
    this.#draw([]);
  }

  /**
   * @param {Good} good
   * @param {string | undefined} id A brush's.
   */
  #choose(good, id) {
    const { variant } = good;
    const regions = [...variant.board.regions];
    if (id === this.#newRegion && !regions.some(({ name }) => name === id))
      regions.push({ name: id, squares: [] });
    const brushes = brushesFor(variant, this.starts.value, regions);
    const chosen = (this.#brush = brushes.find((brush) => brush.id === id) ?? brushes[0]);
    const buttons = brushes.map((brush) => {
      const attributes = { "aria-pressed": brush === chosen, "data-key": brush.id };
      const element = button(brush.name, () => this.#choose(good, brush.id), attributes);
      element.prepend(brush.picture);
      return element;
    });
    fill(
      this.#palette,
      buttons,
      button("Region", () => this.#nameRegion(), {
        icon: "plus",
        class: "quiet",
        "aria-label": "New region",
      }),
    );
    fill(this.#help, prose(chosen.help));
    // Where areas overlap the last one shows, and that must be the one being painted.
    const areas = regionAreas(regions);
    const current = areas.filter(({ meaning }) => meaning === id);
    this.#view.lay(variant, [...areas, ...specialAreas(variant.board), ...current]);
    fill(this.#legend, legend(variant.board));
    this.#draw([]);
  }

  #nameRegion() {
    const field = html("input", {
      required: true,
      placeholder: "dock",
      spellcheck: "false",
      autocapitalize: "off",
    });
    const begin = async () => {
      const { good } = this.draft;
      const name = field.value.trim().toLowerCase();
      if (!good) return;
      await tryRegion(good, name);
      this.#newRegion = name;
      this.#choose(good, name);
    };
    const note = html(
      "p",
      { class: "muted" },
      "A region is a set of squares that rules can name: to lock them, to give them a worth, or as a goal.",
    );
    openForm(
      "New region",
      "Paint it",
      begin,
      note,
      html("label", { class: "field" }, "Its name", field),
    );
    field.focus();
  }

  /** @param {Square[]} squares */
  #stroke(squares) {
    const first = this.#view.squares.get(squares[0]);
    return first && this.#brush?.stroke(squares, first.piece);
  }

  /** @param {Square[]} squares Those of a stroke in progress. */
  #draw(squares) {
    const [marks, stroke] = [new Marks(), this.#stroke(squares)];
    if (this.#position) marks.addLegalMoves(this.#position);
    if (stroke) squares.forEach((square) => marks.add(square, stroke.mark));
    this.#view.show(this.#rows, marks);
  }

  /** @param {Square[]} squares */
  async #paint(squares) {
    const stroke = this.#stroke(squares);
    try {
      // The click that ends a stroke would close a dialog that opened during it.
      await pause(0);
      if (stroke && !this.#askFirst(stroke.edit)) await this.draft.apply(stroke.edit);
    } finally {
      this.#draw([]);
    }
  }

  /**
   * A hole takes the disc off every start, and rubbing it out brings none back. So if that would
   * happen to starts that are not shown, a dialog asks, and this is true.
   * @param {Edit} edit
   */
  #askFirst(edit) {
    const { good } = this.draft;
    if (!good || edit.kind !== "holes" || !edit.on) return false;
    const cells = good.variant.board.cells.filter(({ square }) => edit.squares.includes(square));
    const losers = good.variant.starts.filter(
      ({ id }) =>
        id !== this.starts.value &&
        cells.some(({ row, column }) => !".*".includes(good.layouts[id][row][column])),
    );
    if (!losers.length) return false;
    const names = losers.slice(0, MOST_NAMED).map(({ name }) => html("li", {}, name));
    const lead = `A hole there takes a disc off ${counted(losers.length, "other start")}. Undo brings it back, but rubbing out the hole does not.`;
    openForm(
      "Take discs off other starts?",
      "Make the hole",
      () => this.draft.apply(edit),
      html("p", {}, lead),
      html("ul", {}, names, losers.length > MOST_NAMED && html("li", {}, "and more")),
    );
    return true;
  }
}

/**
 * Fails, with the handler's reason, unless a region may have this name.
 * @param {Good} good
 * @param {string} name
 */
async function tryRegion({ text, variant }, name) {
  const squares = variant.board.cells
    .filter(({ kind }) => kind === "open")
    .map(({ square }) => square);
  const tried = await ask("edit", {
    text,
    edit: { kind: "region", name, squares: squares.slice(0, 1), on: true },
  });
  const error = (await ask("inspect", { text: tried.text })).problems.find(
    ({ level }) => level === "error",
  );
  if (error) throw new Refusal([error.message, error.help].filter(Boolean).join("\n"));
}
