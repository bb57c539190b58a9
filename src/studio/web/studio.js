// The studio's page: one file, and the screens that work on it.

import { judgeScreen } from "./judge/screen.js";
import { html } from "./kit/dom.js";
import { reportFailures } from "./kit/notices.js";
import { painted } from "./kit/tasks.js";
import { banner } from "./kit/widgets.js";
import { playScreen } from "./play/screen.js";
import { Session } from "./play/session.js";
import { reviewScreen } from "./review/screen.js";
import { choicePanel } from "./studio/choice.js";
import { Draft } from "./studio/draft.js";
import { VariantFile } from "./studio/file.js";
import { exhibitScreen, galleryScreen } from "./studio/gallery.js";
import { guarded } from "./studio/guard.js";
import { header, troubleBanner } from "./studio/header.js";
import { ask } from "./studio/http.js";
import { route } from "./studio/router.js";
import { textPane } from "./write/pane.js";
import { writeScreen } from "./write/screen.js";

/** @import {Screen} from "./studio/router.js" */

const draft = new Draft();
const file = new VariantFile(draft);
const session = new Session(ask);
draft.onGood(async (good) => {
  // What is being typed or painted comes first.
  if (document.body.dataset.screen === "write") await painted();
  if (good !== draft.good) return;
  await session.follow({ source: { text: good.text }, variant: good.variant }, `file:${file.path}`);
});

/** @returns {Screen} */
function ownGameScreen() {
  const { element, watch } = playScreen(session);
  return {
    element: guarded(draft, element),
    enter(_, visit) {
      watch(true);
      visit.addEventListener("abort", () => watch(false));
    },
  };
}

const own = {
  write: writeScreen(draft, session),
  play: ownGameScreen(),
  review: reviewScreen(file),
  judge: judgeScreen(draft),
};
const screens = { ...own, gallery: galleryScreen(file), exhibit: exhibitScreen(file) };
const notices = [troubleBanner(file), choicePanel(file)];
const bar = header(file);
const elements = Object.values(screens).map(({ element }) => element);
const main = html("main", { class: "workspace" }, textPane(draft), elements);
reportFailures();
await file.open().catch((error) => {
  document.body.prepend(banner("error", error.message));
  throw error;
});
document.body.prepend(bar.element, ...notices, main);
route(screens, (name, detail) => {
  const wanted = Object.hasOwn(own, name) ? name : "write";
  const screen = name === "gallery" || !file.isOpen ? "gallery" : wanted;
  bar.point(screen);
  document.body.dataset.screen = screen;
  return screen === "gallery" && detail ? "exhibit" : screen;
});
