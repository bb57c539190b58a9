// Line icons on a 20 by 20 grid.

import { svg } from "./dom.js";

const PATHS = {
  back: "M12.5 4.5 7 10l5.5 5.5",
  forward: "M7.5 4.5 13 10l-5.5 5.5",
  first: "M5.5 4.5v11M14.5 4.5 9 10l5.5 5.5",
  last: "M14.5 4.5v11M5.5 4.5 11 10l-5.5 5.5",
  undo: "M7 4 3.5 7.5 7 11M3.5 7.5H12a4.25 4.25 0 0 1 0 8.5H8",
  redo: "m13 4 3.5 3.5L13 11m3.5-3.5H8A4.25 4.25 0 0 0 8 16h4",
  restart: "M3.5 4v4h4M3.9 8A6.5 6.5 0 1 1 3.8 12",
  hint: "M8 17.5h4M7.5 14.5c0-2.5-2.5-3-2.5-6.5a5 5 0 0 1 10 0c0 3.5-2.5 4-2.5 6.5z",
  values: "M4.5 16v-5M10 16V4M15.5 16V8",
  download: "M10 3v10M6 9l4 4 4-4M4 16.5h12",
  upload: "M10 13V3M6 7l4-4 4 4M4 16.5h12",
  share: "M17 3 9 11M17 3l-5 14-3-6-6-3z",
  copy: "M7.5 7.5h9v9h-9zM4.5 12.5h-1v-9h9v1",
  check: "m4 10.5 4 4 8-9",
  close: "m5 5 10 10M15 5 5 15",
  plus: "M10 4.5v11M4.5 10h11",
  minus: "M4.5 10h11",
  alert: "M10 3 2.5 16.5h15zM10 8.5v3M10 14v.1",
  theme: "M16.5 11.5a6.75 6.75 0 1 1-8-8 5.5 5.5 0 0 0 8 8z",
  play: "M6.5 4v12l9.5-6z",
  pause: "M7 4.5v11M13 4.5v11",
  pencil: "m3.5 16.5 1-4 9-9 3 3-9 9zM11.5 5.5l3 3",
  gallery: "M3.5 3.5h5v5h-5zM11.5 3.5h5v5h-5zM3.5 11.5h5v5h-5zM11.5 11.5h5v5h-5z",
  compare: "M3 4.5h5.5v11H3zM11.5 4.5H17v11h-5.5z",
  dock: "M3 4h14v12H3zM8.5 4v12",
  scales: "M10 3.5v13M6.5 16.5h7M4.5 6h11M2.5 12l2.5-6 2.5 6zM12.5 12 15 6l2.5 6z",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 20 20", "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}
