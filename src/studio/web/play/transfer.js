// A game on its way to or from a friend, the variant's author or the command line.

import { download } from "../kit/download.js";
import { fill, freshId, html } from "../kit/dom.js";
import { Refusal } from "../kit/handler.js";
import { openDialog, openForm, toast } from "../kit/notices.js";
import { Latest } from "../kit/tasks.js";
import { banner, button, counted, prose } from "../kit/widgets.js";

/** @import {Session} from "./session.js" */

/** In bytes. No save is larger, and a file that is should not be read to find that out. */
const LARGEST_SAVE = 32 << 20;
const LONGEST_COMMENT = 5000;

/** @param {string} text */
const note = (text) => html("p", { class: "muted" }, prose(text));

/**
 * @param {Session} session
 * @param {string} sent
 */
const linkTo = ({ address }, sent) => (address ? `${address}#${sent}` : sent);

/** @param {Session} session */
export async function openExport(session) {
  await session.seated;
  const { shown, guest, ask, address } = session;
  if (!shown) return;
  const { source, game, steps, line } = shown;
  const { sent, save, command } = await ask("export", { source, game, withRules: Boolean(guest) });
  const partly = `This sends the game as far as it is shown: ${steps.length} of ${counted(line.length, "move")}.`;
  const use = address
    ? "This link opens the game at their turn. They reply with a link of their own."
    : "Whoever has this variant can paste it under Load, and play on.";
  const seatFriend = button("Seat a friend", async () => {
    dialog.close();
    await session.seatPeople();
  });
  const flags = "Add these flags to `flipwright play`, `show` or `analyse`.";
  const others = html(
    "div",
    { class: "stack" },
    command && !guest && copyable("For the command line", command, flags).element,
    html(
      "div",
      { class: "field" },
      html("strong", {}, "A save, with the rules and the players"),
      note("`flipwright play --load game.txt` goes on from here."),
      button("Download", () => download("game.txt", save), { icon: "download" }),
    ),
  );
  const dialog = openDialog(
    "Send or save this game",
    html(
      "div",
      { class: "stack" },
      steps.length < line.length && banner("info", partly),
      session.hasComputer &&
        session.turn !== "over" &&
        banner("info", "The computer has a seat in this game.", seatFriend),
      copyable("For a friend", linkTo(session, sent), use).element,
      others,
    ),
  );
}

/**
 * The whole game with its rules, so that it still opens after the author has changed them.
 * @param {Session} session
 */
export async function openFeedback(session) {
  await session.seated;
  if (!session.shown) return;
  const { source, game } = session.shown;
  const packing = new Latest();
  const pack = async () => {
    const [comment, signal] = [field.value.trim(), packing.begin()];
    const request = { source, game, comment, withRules: true };
    const { sent } = await session.ask("export", request, { signal });
    message.field.value = [comment, linkTo(session, sent)].filter(Boolean).join("\n\n");
    return message.field.value;
  };
  /** @type {HTMLTextAreaElement} */
  const field = html("textarea", {
    class: "comment",
    rows: 4,
    maxlength: LONGEST_COMMENT,
    placeholder: "What was fun, unclear or unfair?",
    oninput: pack,
  });
  const use = "Send it by mail or chat. `flipwright replay` and `annotate` read it, as does Load.";
  const saving = async () => download("played.txt", `${await pack()}\n`);
  const message = copyable("The game and your comment", "", use, saving);
  message.field.rows = 4;
  await pack();
  const comment = html("label", { class: "field" }, "Your comment", field);
  openDialog("Send to the author", html("div", { class: "stack" }, comment, message.element));
  field.focus();
}

/**
 * @param {string} label
 * @param {string} text
 * @param {string} help
 * @param {() => unknown} [save] Offers the text as a file.
 */
function copyable(label, text, help, save) {
  const id = freshId();
  const field = html("textarea", { id, readonly: true, rows: 2 }, text);
  const copy = async () => {
    field.select();
    // A page that came by plain HTTP has no `clipboard`.
    if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
    else document.execCommand("copy");
    fill(outcome, "Copied");
  };
  const outcome = html("span", { class: "muted", role: "status" });
  const actions = html(
    "div",
    { class: "row" },
    button("Copy", copy, { icon: "copy" }),
    save && button("Download", save, { icon: "download" }),
    outcome,
  );
  const title = html("label", { for: id }, label);
  return { field, element: html("div", { class: "field" }, title, note(help), field, actions) };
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
    html("label", { class: "field" }, "Paste a game that was sent, its link, or moves", field),
    html("label", { class: "field" }, "Or open a save", picker),
  );
  field.focus();
}
