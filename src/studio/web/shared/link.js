// A game in the page's address, after the `#`. That part never reaches the website.

import { fill, html } from "../kit/dom.js";
import { Refusal } from "../kit/handler.js";
import { banner, button } from "../kit/widgets.js";

/** @import {Session} from "../play/session.js" */

/** The address at which a friend can open this page, unless it was opened from disk. */
export function publicAddress() {
  return /^https?:$/.test(location.protocol) ? location.href.split("#")[0] : null;
}

/**
 * Loads the game of the address, now and whenever that changes. Gives a place for any refusal.
 * @param {Session} session
 */
export async function followLinks(session) {
  const trouble = html("div", { class: "stack" });
  /** @type {string | null} The game that the address holds. */
  let linked = null;
  const current = () => JSON.stringify(session.shown?.game);
  const forget = () => {
    linked = null;
    fill(trouble);
    history.replaceState(null, "", location.href.split("#")[0]);
  };
  const follow = async () => {
    if (!location.hash.startsWith("#flipwright")) return;
    linked = null;
    try {
      await session.load(location.hash.slice(1));
      fill(trouble);
      linked = current();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const message = `The link's game is not shown: ${error.message}.`;
      fill(trouble, banner("error", message, button("Close", forget)));
    }
  };
  // The link stays until the game moves on, so it can still be handed to another browser.
  // After that a reload must not go back to it.
  session.changed.listen(() => linked && linked !== current() && forget());
  addEventListener("hashchange", follow);
  await follow();
  return trouble;
}
