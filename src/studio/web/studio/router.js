// Shows the screen that the address names, such as `#write` or `#gallery/torus`.

import { Latest } from "../kit/tasks.js";

/**
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {(detail: string, signal: AbortSignal) => unknown} [enter] The signal ends the visit.
 */

/**
 * @param {Record<string, Screen>} screens
 * @param {(route: string, detail: string) => string} choose Gives the key of a screen.
 */
export function route(screens, choose) {
  const visit = new Latest();
  /** @type {Map<Screen, number>} */
  const scrolls = new Map();
  /** @type {Screen | undefined} */
  let current;
  const show = () => {
    if (current) scrolls.set(current, scrollY);
    const [name, detail = ""] = location.hash.slice(1).split("/");
    const signal = visit.begin();
    current = screens[choose(name, detail)];
    for (const screen of Object.values(screens)) screen.element.hidden = screen !== current;
    current.enter?.(detail, signal);
    scrollTo(0, detail ? 0 : (scrolls.get(current) ?? 0));
  };
  history.scrollRestoration = "manual";
  addEventListener("hashchange", show);
  show();
}
