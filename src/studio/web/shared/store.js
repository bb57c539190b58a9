// Where a shared file keeps its games: in the browser.

import { Refusal } from "../kit/handler.js";

/** @import {KeepRequest, Stored} from "../protocol.js" */

/**
 * Answers the request `keep`, as the studio's server does.
 * @param {KeepRequest} request
 * @returns {Stored}
 */
export function keep({ key, known, text }) {
  const name = `flipwright:games:${key}`;
  try {
    const found = localStorage.getItem(name);
    if (!text || (found !== null && found !== known)) return { text: found };
    localStorage.setItem(name, text);
    return { text };
  } catch {
    throw new Refusal("the browser's storage is full or turned off.");
  }
}
