// The shipped variants as boards, and one of them to play or to start from.

import { BoardView } from "../board/view.js";
import { fill, html } from "../kit/dom.js";
import { openForm } from "../kit/notices.js";
import { listing } from "../kit/toml.js";
import { button } from "../kit/widgets.js";
import { playScreen } from "../play/screen.js";
import { Session } from "../play/session.js";
import { ask } from "./http.js";
import { answers } from "./search.js";

/** @import {Exhibit} from "../protocol.js" */
/** @import {VariantFile} from "./file.js" */
/** @import {Screen} from "./router.js" */

/** @type {Promise<Exhibit[]> | undefined} */
let catalogue;
const exhibits = () => (catalogue ??= ask("gallery", {}));

/**
 * @param {VariantFile} file
 * @returns {Screen}
 */
export function galleryScreen(file) {
  /** @type {{exhibit: Exhibit, element: HTMLElement}[]} */
  let cards = [];
  const [groups, lead] = [html("div", { class: "gallery" }), html("p")];
  const search = html("input", {
    type: "search",
    placeholder: "Search: hex, 3 players",
    "aria-label": "Search the gallery",
    oninput: () => draw(),
  });
  const draw = () => {
    const found = cards.filter(({ exhibit }) => answers(exhibit, search.value));
    const sections = [...new Set(found.map(({ exhibit }) => exhibit.group))].map((group) => {
      const members = found
        .filter(({ exhibit }) => exhibit.group === group)
        .map(({ element }) => element);
      return html(
        "section",
        {},
        html("h2", {}, group),
        html("div", { class: "exhibits" }, members),
      );
    });
    fill(
      groups,
      sections.length ? sections : html("p", { class: "muted" }, "No variant has those words."),
    );
  };
  const heading = html(
    "header",
    { class: "heading" },
    html("div", {}, html("h1", {}, "Gallery"), lead),
    search,
  );
  return {
    element: html("div", { class: "screen" }, heading, groups),
    async enter() {
      const own = file.path && !file.isOpen ? file.name : "a game of your own";
      fill(lead, `Play any of these, or start ${own} from one.`);
      if (cards.length) return;
      cards = (await exhibits()).map((exhibit) => ({ exhibit, element: card(exhibit, file) }));
      draw();
    },
  };
}

/**
 * @param {Exhibit} exhibit
 * @param {VariantFile} file
 */
function card(exhibit, file) {
  const { id, name, about, rows } = exhibit;
  const view = new BoardView(`A game of ${name}`, { isThumbnail: true });
  view.lay(exhibit);
  view.show(rows);
  const href = `#gallery/${id}`;
  return html(
    "article",
    { class: "card exhibit" },
    html("a", { class: "picture", href, tabindex: -1, "aria-hidden": true }, view.element),
    html("h3", {}, name),
    html("p", {}, about),
    html(
      "footer",
      {},
      html("a", { class: "button", href, "aria-label": `Play ${name}` }, "Play"),
      button("Start from this", () => startFrom(exhibit, file), {
        class: "quiet",
        "aria-label": `Start from ${name}`,
      }),
    ),
  );
}

/**
 * @param {Exhibit} exhibit
 * @param {VariantFile} file
 */
async function startFrom({ id, name }, file) {
  /** @param {string} [stem] */
  const create = async (stem) => {
    await file.create(id, stem);
    location.hash = "write";
  };
  if (file.path && !file.isOpen) return create();
  const field = html("input", {
    value: `my-${id}`,
    required: true,
    spellcheck: "false",
    autocapitalize: "off",
  });
  const kept =
    file.isOpen && !file.isSaved
      ? ` Your unsaved changes to ${file.name} come back when you next open it.`
      : "";
  openForm(
    `Start from ${name}`,
    "Create",
    () => create(field.value.trim().replace(/\.toml$/i, "")),
    html(
      "label",
      { class: "field" },
      "The new file's name",
      html("span", { class: "row" }, field, ".toml"),
    ),
    html("p", { class: "muted" }, `No file is overwritten.${kept}`),
  );
  field.focus();
  field.select();
}

/**
 * @param {VariantFile} file
 * @returns {Screen}
 */
export function exhibitScreen(file) {
  const session = new Session(ask);
  const [heading, toml] = [
    html("header", { class: "heading" }),
    html("div", { class: "panel", tabindex: 0 }),
  ];
  const screen = playScreen(session, { rulesFirst: true, toml });
  return {
    element: html("div", { class: "screen" }, heading, screen.element),
    async enter(id, signal) {
      screen.element.hidden = true;
      const exhibit = (await exhibits()).find((it) => it.id === id);
      if (!exhibit) return location.replace("#gallery");
      const source = { shipped: exhibit.id };
      const start = button("Start from this", () => startFrom(exhibit, file), {
        icon: "pencil",
        class: "primary",
      });
      const title = html("h1", {}, html("a", { href: "#gallery" }, "Gallery"), exhibit.name);
      fill(heading, html("div", {}, title, html("p", {}, exhibit.about)), start);
      fill(toml, listing(exhibit.toml));
      await session.follow(
        { source, variant: await ask("variant", { source }, { signal }) },
        `gallery:${id}`,
      );
      signal.throwIfAborted();
      screen.element.hidden = false;
      screen.watch(true);
      signal.addEventListener("abort", () => screen.watch(false));
    },
  };
}
