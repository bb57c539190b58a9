// Asks for the name of something new, such as a region.

import { html } from "../kit/dom.js";
import { openForm } from "../kit/notices.js";

/**
 * @param {string} title
 * @param {string} lead What such a thing is.
 * @param {string} example
 * @param {(name: string) => Promise<unknown>} create Its refusal is shown in the dialog.
 */
export function askName(title, lead, example, create) {
  const plain = { spellcheck: "false", autocapitalize: "off" };
  const field = html("input", { required: true, placeholder: example, ...plain });
  openForm(
    title,
    "Create",
    () => create(field.value.trim().toLowerCase().replaceAll(/\s+/g, "-")),
    html("p", { class: "muted" }, lead),
    html("label", { class: "field" }, "Its name", field),
  );
  field.focus();
}
