// A game on its way to or from a friend or the command line.

import { download } from "../kit/download.js";
import { freshId, html } from "../kit/dom.js";
import { Refusal } from "../kit/handler.js";
import { openDialog, openForm, toast } from "../kit/notices.js";
import { banner, button, counted, prose } from "../kit/widgets.js";

/** @import {Session} from "./session.js" */

/** In bytes. No save is larger, and a file that is should not be read to find that out. */
const LARGEST_SAVE = 32 << 20;

/** @param {Session} session */
export async function openExport({ shown, guest, ask }) {
  if (!shown) return;
  const { source, game, steps, line } = shown;
  const { sent, save, command } = await ask("export", { source, game });
  const saving = button("Download", () => download("game.txt", save), { icon: "download" });
  const partly = `This sends the game as far as it is shown: ${steps.length} of ${counted(line.length, "move")}.`;
  const use = guest
    ? "This game has rules of its own, so a friend needs its save first. After that, this is enough."
    : "Whoever has this variant can paste it under Load, and play on.";
  openDialog(
    "Send or save this game",
    html(
      "div",
      { class: "stack" },
      steps.length < line.length && banner("info", partly),
      copyable("For a friend", sent, use),
      command &&
        !guest &&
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
  const field = html("textarea", { id, readonly: true, rows: 2 }, text);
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
    if (!file && !field.value.trim()) throw new Refusal("Paste a game, or choose a save.");
    const remark = await session.load(file ? await file.text() : field.value);
    if (remark) toast(remark);
  };
  const form = openForm(
    "Load a game",
    "Load",
    load,
    html("label", { class: "field" }, "Paste a game that was sent, or moves", field),
    html("label", { class: "field" }, "Or open a save", picker),
  );
  field.focus();
}
