// What comes and goes over a page: toasts and dialogs.

import { fill, freshId, html } from "./dom.js";
import { Refusal } from "./handler.js";
import { iconButton, prose } from "./widgets.js";

/** @import {Children} from "./dom.js" */

const toasts = html("div", { class: "toasts", role: "status" });

/**
 * Shows a message for as long as it takes to read.
 * @param {string} message
 */
export function toast(message) {
  const element = html("p", { class: "toast" }, prose(message));
  fill(toasts, element);
  setTimeout(() => element.remove(), 2500 + 50 * message.length);
}

/** From now on, a failure that nothing else deals with is a toast. Cancelled work is no failure. */
export function reportFailures() {
  document.body.append(toasts);
  addEventListener("unhandledrejection", (event) => {
    const isCancelled = event.reason?.name === "AbortError";
    if (isCancelled || event.reason instanceof Refusal) event.preventDefault();
    if (!isCancelled) toast(String(event.reason?.message ?? event.reason));
  });
}

/**
 * @param {string} title
 * @param {...Children} content
 */
export function openDialog(title, ...content) {
  const id = freshId();
  const close = iconButton("close", "Close", () => dialog.close());
  /** @type {HTMLDialogElement} */
  const dialog = html(
    "dialog",
    { "aria-labelledby": id, closedby: "any", onclose: () => dialog.remove() },
    html("header", {}, html("h2", { id }, title), close),
    ...content,
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * A dialog that closes once its form's work is done, and shows a refusal in place.
 * @param {string} title
 * @param {string} action The button's label.
 * @param {() => Promise<unknown>} work
 * @param {...Children} fields
 */
export function openForm(title, action, work, ...fields) {
  const refusal = html("p", { class: "refusal", role: "alert" });
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    try {
      await work();
      dialog.close();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fill(refusal, prose(error.message));
    }
  };
  const submit = html("button", { class: "button primary" }, action);
  const form = html(
    "form",
    { class: "stack", onsubmit },
    ...fields,
    refusal,
    html("footer", {}, submit),
  );
  const dialog = openDialog(title, form);
  return form;
}
