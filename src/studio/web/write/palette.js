// The brushes, and the controls of the one in hand.

import { regionAreas } from "../board/areas.js";
import { fill, html } from "../kit/dom.js";
import { Topic } from "../kit/tasks.js";
import { button, iconButton, prose } from "../kit/widgets.js";
import { brushesFor, keyBrush } from "./brushes.js";
import { Controls } from "./controls.js";
import { askName } from "./naming.js";

/** @import {Control} from "../protocol.js" */
/** @import {Brush} from "./brushes.js" */
/** @import {Frame, Workbench} from "./controls.js" */
/** @import {ShownStart} from "./starts.js" */

export class Palette {
  changed = new Topic();
  /** @type {Brush | null} */
  brush = null;
  /** @type {Brush[]} The last that was taken up from a control. */
  #borrowed = [];
  #buttons = html("div", { class: "palette", role: "group", "aria-label": "Brushes" });
  #help = html("p", { class: "muted" });
  #extra = html("div", { class: "brush-controls" });

  /**
   * @param {Workbench} bench
   * @param {ShownStart} start
   */
  constructor(bench, start) {
    this.draft = bench.draft;
    this.start = start;
    /** @type {Frame} */
    const frame = ({ key, title }, rows) => {
      const remove = () => this.region.apply({ kind: "control", key, value: null });
      return [...rows, iconButton("close", `Remove the region ${title}`, remove)];
    };
    const scope = () =>
      this.area ? { kind: /** @type {const} */ ("region"), name: this.area.meaning } : null;
    /** @type {Controls} */
    this.region = new Controls(bench, scope, { frame });
    this.element = html("div", { class: "brushes" }, this.#buttons, this.#extra, this.#help);
    start.changed.listen(() => this.choose(this.brush?.id));
  }

  /** The region whose brush is in hand. */
  get area() {
    const areas = regionAreas(this.draft.good?.variant.board.regions ?? []);
    return areas.find(({ meaning }) => meaning === this.brush?.id);
  }

  /** @param {Control} control One whose squares are to be painted. */
  borrow(control) {
    this.#borrowed = [keyBrush(control, this.draft.good?.variant.seats ?? [])];
    this.choose(this.#borrowed[0].id);
  }

  /** @param {string | undefined} id A brush's. */
  choose(id) {
    if (!this.draft.good) return;
    const brushes = [...brushesFor(this.draft.good.variant, this.start.id), ...this.#borrowed];
    const chosen = (this.brush = brushes.find((brush) => brush.id === id) ?? brushes[0]);
    const buttons = brushes.map((brush) => {
      const attributes = { "aria-pressed": brush === chosen, "data-key": brush.id };
      const element = button(brush.name, () => this.choose(brush.id), attributes);
      element.prepend(brush.picture);
      return element;
    });
    const attributes = { class: "quiet", "aria-label": "New region" };
    const more = button("Region", () => this.#nameRegion(), { icon: "plus", ...attributes });
    fill(this.#buttons, buttons, more);
    fill(this.#help, prose(chosen.help));
    const extra = this.area ? this.region.element : chosen.setting;
    if (extra !== (this.#extra.firstChild ?? undefined)) fill(this.#extra, extra);
    this.region.refresh();
    this.changed.tell();
  }

  #nameRegion() {
    const lead = "A region is a set of squares that can have a worth, be locked, or be a goal.";
    askName("New region", lead, "dock", async (name) => {
      const key = `regions.${JSON.stringify(name)}`;
      if (!this.draft.good?.variant.board.regions.some((it) => it.name === name))
        await this.draft.apply({ kind: "control", key, value: "[]" });
      this.choose(name);
    });
  }
}
