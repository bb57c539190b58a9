// The foot of a shared file: what made it, and whose code is inside.

import { html } from "../kit/dom.js";
import { openDialog } from "../kit/notices.js";
import { button } from "../kit/widgets.js";

/** @param {string} notices */
export function credits(notices) {
  const open = () =>
    openDialog("The code inside this file", html("pre", { class: "notices" }, notices));
  const words = html(
    "span",
    {},
    "Made with Flipwright. This file is the whole game, and needs no network.",
  );
  return html("footer", { class: "credits" }, words, button("Licences", open, { class: "link" }));
}
