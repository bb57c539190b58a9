// A game on its way to or from a friend or the command line.

import { download } from "../kit/download.js";
import { freshId, html } from "../kit/dom.js";
import { Refusal } from "../kit/handler.js";
import { openDialog, openForm, toast } from "../kit/notices.js";
import { button, prose } from "../kit/widgets.js";

/** @import {Session} from "./session.js" */

/** In bytes. No save is larger, and a file that is should not be read to find that out. */
const LARGEST_SAVE = 32 << 20;

/** @param {Session} session */
export async function openExport({ shown, ask }) {
  if (!shown) return;
  const { source, variant, steps, start } = shown;
  const game = { ...shown.game, moves: steps.map(({ move }) => move) };
  const { save, moves, command } = await ask("export", { source, game });
  const [usual] = variant.starts;
  const needsStart = start !== usual.id || usual.isRandom;
  const saving = button("Download", () => download("game.txt", save), { icon: "download" });
  openDialog(
    "Send or save this game",
    html(
      "div",
      { class: "stack" },
      copyable(
        "Moves",
        needsStart ? command : moves,
        "Whoever has this variant can paste them under Load, and play on.",
      ),
      !needsStart &&
        copyable(
          "For the command line",
          command,
          "Add these flags to `flipwright play`, `show` or `analyse`.",
        ),
      html(
        "div",
        { class: "field" },
        html("strong", {}, "A save, with the rules and the players"),
        note("`flipwright play --load game.txt` goes on from here."),
        saving,
      ),
    ),
  );
}

/** @param {string} text */
const note = (text) => html("p", { class: "muted" }, prose(text));

/**
 * @param {string} label
 * @param {string} text
 * @param {string} help
 */
function copyable(label, text, help) {
  const id = freshId();
  const field = html(
    "textarea",
    { id, readonly: true, rows: 2, placeholder: "No moves yet" },
    text,
  );
  const copy = button(
    "Copy",
    async () => {
      field.select();
      await navigator.clipboard.writeText(text);
      copy.lastElementChild?.replaceChildren("Copied");
    },
    { icon: "copy" },
  );
  return html(
    "div",
    { class: "field" },
    html("label", { for: id }, label),
    note(help),
    field,
    copy,
  );
}

/** @param {Session} session */
export function openImport(session) {
  const field = html("textarea", {
    rows: 4,
    spellcheck: "false",
    autocapitalize: "off",
    placeholder: "f5 d6 c3",
  });
  const picker = html("input", { type: "file", onchange: () => form.requestSubmit() });
  const load = async () => {
    const [file] = picker.files ?? [];
    picker.value = "";
    if (file?.size > LARGEST_SAVE)
      throw new Refusal(`${file.name} is over 32 MiB, too large to be a save.`);
    if (!file && !field.value.trim()) throw new Refusal("Paste some moves, or choose a save.");
    const remark = await session.load(file ? await file.text() : field.value);
    if (remark) toast(remark);
  };
  const form = openForm(
    "Load a game",
    "Load",
    load,
    html("label", { class: "field" }, "Paste moves", field),
    html("label", { class: "field" }, "Or open a save", picker),
  );
  field.focus();
}
