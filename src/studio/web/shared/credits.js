// The foot of a shared file: what made it, and whose code is inside.

import { html } from "../kit/dom.js";
import { openDialog } from "../kit/notices.js";
import { button } from "../kit/widgets.js";

/** @param {import("../protocol.js").Shared["crates"]} crates */
export function credits(crates) {
  const open = () => {
    const head = html(
      "tr",
      {},
      ["Crate", "Version", "Licence"].map((it) => html("th", {}, it)),
    );
    const rows = crates.map(({ name, version, licence }) =>
      html(
        "tr",
        {},
        [name, version, licence].map((it) => html("td", {}, it)),
      ),
    );
    openDialog("The crates inside this file", html("table", {}, head, rows));
  };
  const words = html(
    "span",
    {},
    "Made with Flipwright. This file is the whole game, and needs no network.",
  );
  return html("footer", { class: "credits" }, words, button("Licences", open, { class: "link" }));
}
