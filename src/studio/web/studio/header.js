// The bar over every screen: where to go, the file, and sharing.

import { download } from "../kit/download.js";
import { assign, fill, html } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { toast } from "../kit/notices.js";
import { recall, remember } from "../kit/storage.js";
import { themeButton } from "../kit/theme.js";
import { banner, button, enable, iconButton, say } from "../kit/widgets.js";
import { commitField } from "./fields.js";
import { ask } from "./http.js";

/** @import {VariantFile} from "./file.js" */

/** @type {[route: string, title: string, icon: import("../kit/icons.js").IconName][]} */
const SCREENS = [
  ["gallery", "Gallery", "gallery"],
  ["write", "Write", "pencil"],
  ["play", "Play", "play"],
  ["review", "Review", "compare"],
  ["judge", "Judge", "scales"],
];

/** @param {VariantFile} file */
export function header(file) {
  const links = SCREENS.map(([route, title, name]) =>
    html("a", { href: `#${route}` }, icon(name), title),
  );
  const nav = html("nav", { "aria-label": "Screens" }, links);
  const name = html("span", { class: "file-name" });
  const save = button("Save", () => saveChanges(file), {
    title: "Save the file (Ctrl+S)",
  });
  const sharing = button("Share", () => share(file), {
    icon: "share",
    class: "share",
    title: "One web page that plays this variant",
  });
  let drawn = "";
  file.changed.listen(() => {
    const state = String([file.path, file.isOpen, file.isSaved]);
    if (state === drawn) return;
    drawn = state;
    [nav, name, save, sharing].forEach((it) => assign(it, { hidden: !file.isOpen }));
    say(name, file.name);
    name.title = file.path ?? "";
    say(save, file.isSaved ? "Saved" : "Save");
    assign(save, { class: file.isSaved ? "button quiet save" : "button primary save" });
    enable(save, !file.isSaved);
    document.title = file.isOpen
      ? `${file.isSaved ? "" : "• "}${file.name} – Flipwright`
      : "Flipwright studio";
  });
  addEventListener("keydown", (event) => {
    if (event.key?.toLowerCase() !== "s" || !(event.ctrlKey || event.metaKey) || !file.isOpen)
      return;
    event.preventDefault();
    saveChanges(file);
  });
  const brand = html(
    "div",
    { class: "brand" },
    html("span", { class: "logo" }),
    html("b", {}, "Flipwright"),
    name,
  );
  return {
    element: html(
      "header",
      { class: "bar" },
      brand,
      nav,
      html("div", { class: "row" }, save, sharing, dockButton(), themeButton()),
    ),
    /** @param {string} route */
    point(route) {
      links.forEach((link) =>
        assign(link, { "aria-current": link.hash === `#${route}` ? "page" : null }),
      );
    },
  };
}

/** @param {VariantFile} file */
async function saveChanges(file) {
  commitField();
  await file.draft.settled();
  if (!file.isSaved) await file.save();
}

/** Keeps the text beside Play, Review and Judge too. */
function dockButton() {
  let isDocked = recall("docked") === true;
  const draw = () => {
    assign(document.body, { "data-docked": isDocked });
    assign(toggle, { "aria-pressed": isDocked });
  };
  const toggle = iconButton("dock", "Keep the text beside this screen", () => {
    isDocked = !isDocked;
    remember("docked", isDocked);
    draw();
  });
  draw();
  return html("div", { class: "dock" }, toggle);
}

/** @param {VariantFile} file */
async function share({ draft }) {
  await draft.settled();
  if (draft.isBroken) return toast("Mend the text's errors first.");
  const { name, html, note } = await ask("share", { source: { text: draft.text } });
  download(name, html);
  toast(`${name} is in your downloads. It plays in any browser, offline. ${note}`);
}

/**
 * Says so while work is at risk, and offers a way to keep it.
 * @param {VariantFile} file
 */
export function troubleBanner(file) {
  const element = html("div", { class: "trouble", role: "alert" });
  const rescue = button("Download the text", () => download(file.name, file.draft.text), {
    icon: "download",
  });
  let shown = "";
  file.changed.listen(() => {
    rescue.hidden = !file.isOpen || file.isSaved;
    if (file.trouble !== shown)
      fill(element, file.trouble && banner("error", file.trouble, rescue));
    shown = file.trouble;
  });
  return element;
}
