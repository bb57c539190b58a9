// The page of a shared file: one variant, to play.

import { fill, html } from "./kit/dom.js";
import { reportFailures } from "./kit/notices.js";
import { themeButton } from "./kit/theme.js";
import { listing } from "./kit/toml.js";
import { banner } from "./kit/widgets.js";
import { playScreen } from "./play/screen.js";
import { Session } from "./play/session.js";
import { printedSheet } from "./rulebook/sheet.js";
import { credits } from "./shared/credits.js";
import { followLinks, publicAddress } from "./shared/link.js";
import { startHandler } from "./shared/workers.js";

/** @param {import("./protocol.js").Shared} shared */
async function open(shared) {
  const { id, toml, notices } = shared;
  const source = { text: toml };
  const theme = themeButton();
  const ask = await startHandler(shared);
  const variant = { ...(await ask("variant", { source })), rulebook: shared.rulebook };
  const session = new Session(ask, publicAddress());
  const text = html("div", { class: "panel", tabindex: 0 }, listing(toml));
  const screen = playScreen(session, { rulesFirst: true, toml: text });
  await session.follow({ source, variant }, `game:${id}`);
  const trouble = await followLinks(session);
  const title = html("div", {}, html("h1", {}, variant.name), html("p", {}, variant.about));
  const main = html(
    "main",
    { class: "screen" },
    html("header", { class: "heading" }, title, theme),
    trouble,
    screen.element,
  );
  fill(document.body, main, credits(notices), printedSheet(variant));
  reportFailures();
  screen.watch(true);
}

open(JSON.parse(document.getElementById("shared")?.textContent ?? "")).catch((error) => {
  fill(
    document.body,
    banner("error", `This browser cannot run the game; a newer one may. ${error.message}`),
  );
});
