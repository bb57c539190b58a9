import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  PHONE,
  Sandbox,
  button,
  downloaded,
  eventually,
  link,
  load,
  movesPlayed,
  overflow,
  play,
  rows,
  seatPeople,
  send,
  shows,
  square,
} from "./harness.js";

const openFile = (sandbox, path, options) =>
  sandbox.open(pathToFileURL(path).href, { offline: true, ...options });

function share(sandbox, variant) {
  sandbox.run("share", variant, "--out", "mine.html");
  return sandbox.path("mine.html");
}

test("a shared file plays the computer offline on a phone, and keeps the game over a reload", async (t) => {
  const sandbox = new Sandbox(t, { "mine.toml": '# a note\nextends = "6x6"\nflip.chain = true\n' });
  const page = await openFile(sandbox, share(sandbox, "mine.toml"), PHONE);
  await square(page, "c2").tap();
  await eventually(async () => (await movesPlayed(page)).length, 2);
  const moves = (await movesPlayed(page)).join(" ");
  await page.reload();
  await eventually(() => rows(page), sandbox.show("mine.toml", "--moves", moves).board);
  assert.equal(await overflow(page), 0);

  await shows(page, "wave after wave");
  await button(page, "TOML").tap();
  await shows(page, "chain = true");
  assert.ok(!sandbox.read("mine.html").includes("# a note"));
  await button(page, "Licences").tap();
  await shows(page, /serde [^]*Permission is hereby granted/);
  assert.equal(await overflow(page), 0);
});

test("a game goes to a friend, with its random start", async (t) => {
  const sandbox = new Sandbox(t, { "mine.toml": 'extends = "blackhole"\n' });
  const studio = await sandbox.studio("play");
  const friend = await openFile(
    sandbox,
    await downloaded(sandbox, studio, button(studio, "Share")),
  );
  await seatPeople(friend);
  await play(
    friend,
    await friend.locator("[aria-label*=legal]").first().getAttribute("data-square"),
  );
  assert.equal(await load(studio, await send(friend)), undefined);
  assert.deepEqual(await rows(studio), await rows(friend));
});

test("a shared file answers as the command line does, and says whose weights it has", async (t) => {
  const sandbox = new Sandbox(t);
  const page = await openFile(sandbox, share(sandbox, "othello"));
  await button(page, "Values").click();
  await shows(page, "shipped weights");
  const [best] = JSON.parse(sandbox.run("analyse", "othello", "--level", "7", "--json")).moves;
  const label = await square(page, best.move).getAttribute("aria-label");
  assert.ok(Math.abs(Number(/worth (\S+)/.exec(label)[1]) - best.value) < 0.06, label);
});

test("without scripts, a shared file says what an iPhone needs", async (t) => {
  const sandbox = new Sandbox(t);
  const page = await openFile(sandbox, share(sandbox, "4x4"), { javaScriptEnabled: false });
  await shows(page, /iPhone.*website/);
});

test("in a shared file, a long think is cancelled and blocks nothing", async (t) => {
  const sandbox = new Sandbox(t);
  const page = await openFile(sandbox, share(sandbox, "16x16"));
  await page.getByLabel("Who plays White").selectOption("computer:10");
  await Promise.all([page.waitForEvent("worker"), play(page, "h7")]);
  await Promise.all([page.workers().at(-1).waitForEvent("close"), button(page, "Undo").click()]);
  await page.getByLabel("Who plays White").selectOption("computer:1");
  await play(page, "g8");
  await eventually(async () => (await movesPlayed(page)).length, 2);
});

test("names stay text, and no screen is wider than a phone", async (t) => {
  const name = `</script><img src=x>${"W".repeat(18)}`;
  const seats = ["B", "W"].map((disc) => `[[seats]]\nname = "${disc}${name}"\ndisc = "${disc}"\n`);
  const text = `name = "${name}"\nabout = "${name}"\nboard.size = 6\n${seats.join("")}`;
  const sandbox = new Sandbox(t, { "mine.toml": text.replace("size = 6", "size = 4") });
  sandbox.run("snapshot", "mine.toml", "--accept");
  sandbox.write("mine.toml", text);
  const check = async (page, screen) => {
    assert.equal(await page.locator("img").count(), 0, screen);
    assert.equal(await overflow(page), 0, screen);
  };
  const page = await sandbox.studio("write", PHONE);
  const ready = {
    Write: ".easel .disc",
    Play: ".seats",
    Review: ".witness .disc",
    Judge: ".shares",
    Gallery: ".exhibit",
  };
  for (const [screen, part] of Object.entries(ready)) {
    await link(page, screen).tap();
    await page.locator(`${part}:visible`).first().waitFor();
    await check(page, screen);
  }
  const friend = await openFile(sandbox, share(sandbox, "mine.toml"), PHONE);
  assert.equal(await friend.getByRole("heading", { level: 1 }).textContent(), name);
  assert.equal(await friend.title(), name);
  await check(friend, "shared");
});
