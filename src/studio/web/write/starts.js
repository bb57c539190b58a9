// The starts: which one the board shows, and adding, copying and removing them.

import { assign, fill, html } from "../kit/dom.js";
import { Topic } from "../kit/tasks.js";
import { button, enable, options } from "../kit/widgets.js";
import { Controls } from "./controls.js";

/** @import {Edit} from "../protocol.js" */
/** @import {Draft} from "../studio/draft.js" */
/** @import {Frame, Workbench} from "./controls.js" */

/** The start that is being worked on. It goes by its place, so that it can be renamed. */
export class ShownStart {
  changed = new Topic();
  #wanted = 0;

  /** @param {Draft} draft */
  constructor(draft) {
    this.draft = draft;
    draft.onGood(() => this.changed.tell());
  }

  get all() {
    return this.draft.good?.variant.starts ?? [];
  }

  get index() {
    return Math.min(this.#wanted, this.all.length - 1);
  }

  get id() {
    return this.all[this.index]?.id ?? "";
  }

  /** @param {number} index */
  choose(index) {
    this.#wanted = index;
    this.changed.tell();
  }

  /** @param {string} label */
  menu(label) {
    const menu = html("select", { "aria-label": label });
    menu.onchange = () => this.choose(menu.selectedIndex);
    this.changed.listen(() => {
      const choices = options(
        this.all.map(({ id, name }) => [id, name]),
        this.id,
      );
      assign(fill(menu, choices), { hidden: choices.length < 2 });
    });
    return menu;
  }
}

/**
 * @param {Workbench} bench
 * @param {ShownStart} shown
 */
export function startsPanel(bench, shown) {
  /** @type {Frame} */
  const frame = (_, rows) => rows;
  const list = new Controls(bench, () => ({ kind: "start", index: shown.index }), { frame });
  /**
   * @param {Edit} edit
   * @param {number} index The start to show after it.
   */
  const change = async (edit, index) => {
    await list.apply(edit);
    shown.choose(index);
  };
  /** @param {number | null} copy */
  const add = (copy) => change({ kind: "addStart", copy }, shown.all.length);
  const remove = button("Remove", () =>
    change(
      { kind: "control", key: `starts.${JSON.stringify(shown.id)}`, value: null },
      shown.index,
    ),
  );
  const promote = button("Make it the first", () =>
    change({ kind: "reorder", list: "starts", from: shown.index, to: 0 }, 0),
  );
  shown.changed.listen(() => {
    enable(remove, shown.all.length > 1);
    promote.hidden = shown.index < 1;
    list.refresh();
  });
  return html(
    "div",
    { class: "panel form" },
    html("header", {}, shown.menu("The start to edit")),
    list.element,
    html(
      "p",
      { class: "muted" },
      "Its discs are painted on the board. A game takes the first start unless you choose another.",
    ),
    html(
      "footer",
      {},
      button("Add a start", () => add(null), { icon: "plus" }),
      button("Copy", () => add(shown.index), { icon: "copy" }),
      remove,
      promote,
    ),
  );
}
