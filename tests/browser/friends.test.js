// A game by post, and what is done with a finished one: the shared file, in both browsers.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  Sandbox,
  button,
  eventually,
  load,
  movesPlayed,
  play,
  rows,
  send,
  shows,
  squaresCalled,
} from "./harness.js";

const FOUR_BY_FOUR = { "mine.toml": 'extends = "4x4"\nname = "Mine"\nscore.komi.W = 1\n' };
const WHOLE_GAME = "c4 b4 a1 d2 d4 d3 d1 c1 a3 b1 a4 a2";

async function name(page, seat, text) {
  await page.getByLabel(`Who plays ${seat}`).selectOption("");
  await page.getByLabel(`Name for ${seat}`).fill(text);
}

for (const browser of ["Chromium", "Firefox"]) {
  test(`in ${browser}, friends play by links, and from disk by the same text`, async (t) => {
    const sandbox = new Sandbox(t, { "mine.toml": 'extends = "othello"\nboard.size = 6\n' });
    sandbox.run("share", "mine.toml", "--out", "mine.html");
    const address = await sandbox.host("mine.html");
    const ada = await sandbox.open(address, { browser });
    await name(ada, "White", "");
    await name(ada, "Black", "Ada <b>");
    await play(ada, "c2");
    const link = await send(ada);
    assert.match(link.replace(address, ""), /^#[\w-]+$/);

    const ben = await sandbox.open(link, { browser });
    await shows(ben, "White to move");
    await shows(ben, "Ada <b> (Black) played c2");
    assert.deepEqual(await squaresCalled(ben, "last move"), ["c2"]);
    await name(ben, "White", "Ben");
    await play(ben, "b2");
    await ben.reload();
    await button(ben, "Send reply").click();
    const reply = await ben.getByRole("textbox", { name: "For a friend" }).inputValue();

    await ada.evaluate((to) => location.assign(to), reply);
    await shows(ada, "Ben (White) played b2");
    assert.deepEqual(await rows(ada), sandbox.show("mine.toml", "--moves", "c2 b2").board);
    await ada.evaluate((to) => location.assign(to), reply.slice(0, -12));
    await shows(ada, "cut short");
    assert.deepEqual(await movesPlayed(ada), ["c2", "b2"]);

    const file = await sandbox.open(pathToFileURL(sandbox.path("mine.html")).href, { browser });
    await load(file, reply);
    await shows(file, "Ada <b> (Black) to move");
    assert.equal(await send(file), reply.split("#")[1]);
    await file.getByLabel("Who plays Black").selectOption("computer:3");
    await eventually(async () => (await movesPlayed(file)).length, 3);
  });

  test(`in ${browser}, a finished game has the costs of annotate, and goes to the author`, async (t) => {
    const sandbox = new Sandbox(t, FOUR_BY_FOUR);
    sandbox.run("share", "mine.toml", "--out", "mine.html");
    const page = await sandbox.open(pathToFileURL(sandbox.path("mine.html")).href, { browser });
    assert.equal(await load(page, WHOLE_GAME), undefined);
    await name(page, "Black", "Ada");
    await button(page, "Send to the author").click();
    const message = page.getByRole("textbox", { name: "The game and your comment" });
    await page.getByLabel("Your comment", { exact: true }).fill("Too short,\nbut fun.");
    await eventually(() => message.inputValue(), /^Too short/);
    sandbox.write("mail.txt", `Hello!\r\n${await message.inputValue()}\r\nBye`);
    await page.keyboard.press("Escape");

    // The author has changed the rules since.
    sandbox.write("mine.toml", 'extends = "6x6"\n');
    assert.match(sandbox.run("replay", "mail.txt"), /Ada \(B\)[^]*Too short,\s+but fun\./);
    const { moves, loss } = JSON.parse(sandbox.run("annotate", "mail.txt", "--json"));
    await button(page, "Step through").click();
    await shows(page, `Lost in all: Ada ${loss.B}, White ${loss.W}.`);
    const costs = page
      .locator("[data-cost]")
      .evaluateAll((all) => all.map((it) => it.dataset.cost));
    assert.deepEqual(
      await costs,
      moves.map((it) => String(it.loss)),
    );
    const mistake = moves.find((it) => it.loss > 0);
    for (let step = 1; step < mistake.number; step++) await button(page, "Next move").click();
    await shows(
      page,
      `played ${mistake.move}, which costs ${mistake.loss}. ${mistake.best} is best`,
    );
    assert.deepEqual(await squaresCalled(page, "best move"), [mistake.best]);

    const author = await sandbox.studio("play");
    await load(author, sandbox.read("mail.txt"));
    await shows(author, "but fun.");
    await shows(author, "rules of its own: Mine");
  });
}
