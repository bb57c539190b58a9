// No game is lost, and what is sent is the whole game.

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
  seatPeople,
  send,
  shows,
} from "./harness.js";

const OTHELLO = { "mine.toml": 'extends = "othello"\n' };

const showsMoves = (page, moves) =>
  eventually(async () => (await movesPlayed(page)).join(" "), moves);

async function press(page, name, moves) {
  if (name.startsWith("Move ")) await button(page, "Moves").click();
  await button(page, name).click();
  await showsMoves(page, moves);
}

function shared(sandbox, variant = "mine.toml") {
  sandbox.run("share", variant, "--out", "mine.html");
  return sandbox.open(pathToFileURL(sandbox.path("mine.html")).href);
}

const seated = (page) =>
  page.getByLabel(/^Who plays/).evaluateAll((all) => all.map((menu) => menu.value));

const PAGES = { "the studio": (sandbox) => sandbox.studio("play"), "a shared file": shared };

for (const [where, open] of Object.entries(PAGES)) {
  test(`in ${where}, Undo brings back what a reload, New game, Load or another move replaced`, async (t) => {
    const page = await open(new Sandbox(t, OTHELLO));
    await seatPeople(page);
    await play(page, "f5 d6 c3");
    await press(page, "Move 1, Black, f5", "f5");
    await page.reload();
    await press(page, "Move 3, Black, c3", "f5 d6 c3");

    const replacements = [
      async () => (await press(page, "New game", ""), press(page, "New game", "")),
      async () => (await load(page, "d3 c5"), showsMoves(page, "d3 c5")),
      () => play(page, "f6"),
    ];
    for (const replace of replacements) {
      await press(page, "Move 1, Black, f5", "f5");
      await replace();
      await page.reload();
      await press(page, "Undo", "f5");
      await press(page, "Move 3, Black, c3", "f5 d6 c3");
    }
    await press(page, "Redo", "f5 f6");
  });
}

test("a stale tab's move does not erase the game, and Undo there leads to it", async (t) => {
  const sandbox = new Sandbox(t, OTHELLO);
  const page = await sandbox.studio("play");
  await seatPeople(page);
  await play(page, "f5");
  const stale = await sandbox.open(page.url());
  await showsMoves(stale, "f5");
  await play(page, "d6 c3");
  await play(stale, "f6");
  await press(stale, "Undo", "f5 d6 c3");
  await press(stale, "Redo", "f5 f6");
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await showsMoves(page, "f5 f6");
  await press(page, "Undo", "f5 d6 c3");
});

test("two tabs of a shared file show one game", async (t) => {
  const page = await shared(new Sandbox(t, OTHELLO));
  await seatPeople(page);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await play(page, "f5 d6");
  await showsMoves(other, "f5 d6");
  await play(other, "c3");
  await showsMoves(page, "f5 d6 c3");
});

test("a tab that is still opening does not miss another's move", async (t) => {
  const page = await shared(new Sandbox(t, OTHELLO));
  await seatPeople(page);
  await play(page, "f5");
  const other = await page.context().newPage();
  await other.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
      const post = () => postMessage.call(this, message);
      if (globalThis.release || !String(message).includes('"op":"play"')) return post();
      return (globalThis.release = post);
    };
    addEventListener("storage", () => (globalThis.hasHeard = true));
  });
  await other.goto(page.url());
  await other.waitForFunction(() => Boolean(globalThis.release));
  await play(page, "d6");
  await other.waitForFunction(() => globalThis.hasHeard);
  await other.evaluate(() => globalThis.release());
  await showsMoves(other, "f5 d6");
});

test("a game outlasts the studio, and belongs to its file", async (t) => {
  const sandbox = new Sandbox(t, { ...OTHELLO, "other.toml": 'extends = "othello"\n' });
  const page = await sandbox.studio("play");
  await seatPeople(page);
  await play(page, "f5 d6");
  await sandbox.kill();
  await showsMoves(await sandbox.open(`${await sandbox.serve("./mine.toml")}#play`), "f5 d6");
  await shows(await sandbox.open(`${await sandbox.serve("other.toml")}#play`), "No moves yet");
});

test("a game that the first release kept in the browser is still there", async (t) => {
  const page = await shared(new Sandbox(t, OTHELLO));
  await shows(page, "Black to move");
  await page.evaluate(() => {
    const game = { seed: "1", players: ["", ""], moves: ["f5", "d6"] };
    const [key] = Object.keys(localStorage)[0].match(/game:\w+/);
    localStorage.clear();
    localStorage.setItem(`flipwright:${key}`, JSON.stringify({ game, guest: null }));
  });
  await page.reload();
  await showsMoves(page, "f5 d6");
});

test("a friend gets the sender's board whatever start they last tried, and other rules refuse it", async (t) => {
  const sandbox = new Sandbox(t);
  const [sender, friend] = [await shared(sandbox, "default"), await shared(sandbox, "default")];
  await seatPeople(sender);
  await play(sender, "d3");
  // The first release sent the bare moves.
  for (const text of [await send(sender), "d3"]) {
    await friend.getByLabel("Start", { exact: true }).selectOption({ index: 2 });
    await showsMoves(friend, "");
    assert.equal(await load(friend, text), undefined);
    assert.deepEqual(await rows(friend), await rows(sender));
  }

  const board = "..****.............B.......BB......BW...........................";
  await load(sender, `Ada\nBen\nBen\n${board}\n`);
  await play(sender, "c3");
  const sent = await send(sender);
  await load(friend, sent);
  assert.deepEqual(await rows(friend), await rows(sender));
  await shows(friend, "Ada (Black) to move");
  assert.match(await load(await shared(sandbox, "torus"), sent), /other rules/);
});

test("Load takes all the moves after --moves, and refuses none", async (t) => {
  const page = await new Sandbox(t, OTHELLO).studio("play");
  await load(page, "--moves f5 d6 c3");
  await showsMoves(page, "f5 d6 c3");
  assert.match(await load(page, "--moves"), /nothing after --moves/);
  await showsMoves(page, "f5 d6 c3");
});

test("on a friend's first Load, they sit where they are to move", async (t) => {
  const sandbox = new Sandbox(t, OTHELLO);
  const sender = await sandbox.studio("play");
  await play(sender, "f5");
  await eventually(async () => (await movesPlayed(sender)).length, 2);
  await press(sender, "Move 1, Black, f5", "f5");
  for (const text of [await send(sender), "f5", '--moves "f5"']) {
    const friend = await shared(sandbox);
    await load(friend, text);
    assert.deepEqual(await seated(friend), ["", ""]);
    await play(friend, "f4");
  }
});
