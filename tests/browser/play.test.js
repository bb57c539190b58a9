import assert from "node:assert/strict";
import { test } from "node:test";
import {
  PHONE,
  Sandbox,
  button,
  downloaded,
  eventually,
  movesPlayed,
  play,
  rows,
  seatPeople,
  shows,
  square,
  squaresCalled,
} from "./harness.js";

async function playing(t, text, options) {
  const sandbox = new Sandbox(t, { "mine.toml": text });
  const page = await sandbox.studio("play", options);
  await seatPeople(page);
  return { sandbox, page, after: (moves) => sandbox.show("mine.toml", "--moves", moves) };
}

test("people play, with previews, reasons, undo and the move list", async (t) => {
  const { page, after } = await playing(t, 'extends = "othello"');
  await play(page, "f5 d6");
  assert.deepEqual(await rows(page), after("f5 d6").board);
  assert.deepEqual(await squaresCalled(page, "legal"), after("f5 d6").legal);

  await square(page, "c3").hover();
  const previewed = page
    .locator(".play .changing")
    .evaluateAll((all) => all.map((it) => it.dataset.square));
  assert.deepEqual(await previewed, ["c3", "d4"]);
  await square(page, "a1").click();
  await eventually(() => page.locator(".toast").textContent(), /a1.*flip/);

  await button(page, "Undo").click();
  await eventually(() => rows(page), after("f5").board);
  await button(page, "Redo").click();
  await eventually(() => rows(page), after("f5 d6").board);
  await button(page, "Move 1, Black, f5").click();
  await eventually(() => movesPlayed(page), ["f5"]);
  await play(page, "f6");
  await button(page, "New game").click();
  await eventually(() => movesPlayed(page), []);
  await button(page, "Undo").click();
  await eventually(() => movesPlayed(page), ["f5", "f6"]);
  await page.reload();
  await eventually(() => rows(page), after("f5 f6").board);
});

test("the keyboard alone plays a move", async (t) => {
  const { page } = await playing(t, 'extends = "othello"');
  await page.getByRole("grid").focus();
  await page.keyboard.press("ArrowUp");
  const cursor = await page.getByRole("grid").getAttribute("aria-activedescendant");
  assert.equal(
    await page.locator(`#${cursor}`).getAttribute("aria-label"),
    "d3, empty, legal, flips 1",
  );
  await page.keyboard.press("Enter");
  await eventually(() => movesPlayed(page), ["d3"]);
});

test("the computer answers, advises, and plays a game out against itself", async (t) => {
  const { page, after } = await playing(t, 'extends = "4x4"');
  await page.getByLabel("Who plays White").selectOption("computer:2");
  await play(page, "b1");
  await eventually(async () => (await movesPlayed(page)).length, 2);
  const { legal } = after((await movesPlayed(page)).join(" "));
  await button(page, "Values").click();
  await eventually(() => squaresCalled(page, "worth"), legal);
  await button(page, "Hint").click();
  await eventually(async () => legal.includes((await squaresCalled(page, "hint"))[0]), true);
  await button(page, "Undo").click();
  await eventually(() => movesPlayed(page), []);

  await page.getByLabel("Who plays Black").selectOption("random");
  await button(page, "Play on").click();
  await button(page, "Play again").waitFor();
  const end = after((await movesPlayed(page)).join(" "));
  assert.ok(end.over);
  assert.deepEqual(await rows(page), end.board);
  assert.deepEqual(
    (await page.locator(".score").allTextContents()).map(Number),
    Object.values(end.score),
  );
});

test("a stuck person passes, and may swap where the rules say so", async (t) => {
  const text = 'board.map = "B W . B W ."\nturn.swap = true';
  const { page } = await playing(t, text);
  await play(page, "f1");
  await button(page, "Swap seats").click();
  await shows(page, "No empty square would flip a disc.");
  await button(page, "Pass").click();
  await eventually(() => movesPlayed(page), ["f1", "swap", "pass"]);
});

test("a chain flips wave by wave", async (t) => {
  const { page } = await playing(t, 'extends = "6x6"\nflip.chain = true', {
    reducedMotion: "no-preference",
  });
  await play(page, "c2 b2 a2 c1");
  await page.evaluate(() => {
    const { animate } = Element.prototype;
    window.delays = {};
    Element.prototype.animate = function (frames, timing) {
      window.delays[this.parentNode.dataset.square] ??= timing.delay ?? 0;
      return animate.call(this, frames, timing);
    };
  });
  await play(page, "b1");
  const { b1, c2, c3 } = await page.evaluate(() => window.delays);
  assert.ok(b1 < c2 && c2 < c3, `${b1}, ${c2}, ${c3}`);
});

test("a disc moves by two clicks on a hex board", async (t) => {
  const { page, after } = await playing(t, 'extends = "hexxagon"');
  const jump = after("").legal.find((move) => move.includes("-"));
  const [from, to] = jump.split("-");
  await play(page, jump);
  assert.equal(await square(page, from).getAttribute("data-piece"), ".");
  assert.equal(await square(page, to).getAttribute("data-piece"), after("").to_move);
});

test("four seats have four emblems", async (t) => {
  const { page } = await playing(t, 'extends = "rolit"');
  const emblems = page
    .locator(".play .board .disc-emblem")
    .evaluateAll((all) => all.map((it) => it.getAttribute("d")));
  assert.equal(new Set(await emblems).size, 4);
});

test("an edit replays the game and says where it stops, and undoing it brings the game back", async (t) => {
  const text = 'extends = "othello"\n';
  const { sandbox, page, after } = await playing(t, text);
  await play(page, "f5 d6 c3 d3");
  sandbox.write("mine.toml", `${text}board.unplayable = ["c3"]\n`);
  await shows(page, "stops being legal at move 3 (c3)");
  assert.deepEqual(await rows(page), after("f5 d6").board);
  sandbox.write("mine.toml", `${text}board.unplayable = [\n`);
  await shows(page, "last version that worked");
  sandbox.write("mine.toml", text);
  await eventually(() => rows(page), after("f5 d6 c3 d3").board);
});

test("saves go to and from the command line", async (t) => {
  const { sandbox, page, after } = await playing(t, 'extends = "6x6"');
  await play(page, "c2 b2");
  await button(page, "Send").click();
  const save = await downloaded(sandbox, page, button(page, "Download"));
  assert.deepEqual(sandbox.show("--load", save).board, after("c2 b2").board);
  await page.keyboard.press("Escape");

  sandbox.type("f5\nsave other.txt\nquit\n", "play", "torus", "--player", "Ada", "--player", "Ben");
  await button(page, "Load").click();
  await page.getByLabel("Or open a save").setInputFiles(sandbox.path("other.txt"));
  await shows(page, "This game has rules of its own");
  assert.deepEqual(await rows(page), sandbox.show("--load", "other.txt").board);
  await button(page, "Leave this game").click();
  await eventually(() => rows(page), after("").board);
});

const status = (page) => page.locator(".play:visible .status-words").innerText();

test("with gravity a click anywhere in a column drops a disc, and no idle score is shown", async (t) => {
  const { page, after } = await playing(t, 'extends = "four-in-a-row"');
  for (const [index, name] of ["d1", "d6", "d3", "a2"].entries()) {
    await square(page, name).click();
    await eventually(async () => (await movesPlayed(page)).length, index + 1);
  }
  assert.deepEqual(await rows(page), after("d6 d5 d4 a6").board);
  assert.deepEqual(await page.locator(".score").allTextContents(), ["", ""]);
});

test("pointing at an illegal square says why, and the end why nobody could move", async (t) => {
  const { page } = await playing(t, 'board.map = "B W . . . W B ."');
  await square(page, "d1").hover();
  await eventually(() => status(page), /d1 flips nothing/);
  await square(page, "c1").hover();
  await eventually(() => status(page), /^Black to move\.\s*$/);
  await play(page, "c1 h1");
  await eventually(() => status(page), /Nobody can move: no empty square would flip a disc/);
});

test("a hex board's letters are above it and its numbers on the right, as in show", async (t) => {
  const { sandbox, page } = await playing(t, 'extends = "hexxagon"');
  assert.match(sandbox.run("show", "mine.toml"), /e\\ +f\\.*\n.* 1\n/);
  const label = (text) =>
    page.locator(".play [role=grid] .coordinates").getByText(text, { exact: true });
  const box = (it) => it.boundingBox();
  assert.ok((await box(label("f"))).y < (await box(square(page, "f1"))).y);
  assert.ok((await box(label("5"))).x > (await box(square(page, "i5"))).x);
});

test("on a phone the rules can be found from the first screen", async (t) => {
  const { page } = await playing(t, 'extends = "6x6"\nflip.chain = true', PHONE);
  const isInView = async (it) => {
    const { y } = await it.boundingBox();
    return y >= 0 && y < PHONE.viewport.height;
  };
  await page.evaluate(() => scrollTo(0, 0));
  assert.ok(await isInView(button(page, "Read the rules")));
  await button(page, "Read the rules").tap();
  assert.ok(await isInView(page.locator(".play .tabbed .panel:visible")));
  assert.equal(await button(page, "Rules").last().getAttribute("aria-pressed"), "true");
});

test("a variant's own rules show their marks, acts, refusals and end", async (t) => {
  const rules = [
    'say = "Not there."\nif = "placed & c4"\nthen = "forbid"',
    'mark = "hot"\nsquares = "flipped"',
    'say = "The corners sink."\nif = "turns == 2"\nsquares = "corners"\nbecome = "unplayable"',
    'say = "Three turns are enough."\nif = "turns == 3"\nthen = "end"',
  ];
  const text = ['extends = "othello"\nmarks.hot = []', ...rules].join("\n[[rules]]\n");
  const { page, after } = await playing(t, text);
  await square(page, "c4").hover();
  await eventually(() => status(page), /c4 is forbidden.*Not there\./);
  await play(page, "f5 d6");
  const { board, marks } = after("f5 d6");
  assert.deepEqual([await rows(page), await squaresCalled(page, "hot")], [board, marks.hot]);
  assert.equal(await square(page, marks.hot[0]).locator(".token").count(), 1);
  assert.deepEqual(await squaresCalled(page, "changed by a rule"), ["a1", "h1", "a8", "h8"]);
  const acts = await page.getByLabel("What the rules did").filter({ visible: true }).innerText();
  assert.match(acts, /f5 .*hot[^]*d6 .*The corners sink\./);
  await play(page, "c3");
  await eventually(() => status(page), /Black wins[^]*Three turns are enough\./);
});
