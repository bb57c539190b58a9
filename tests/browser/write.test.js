import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { test } from "node:test";
import {
  Sandbox,
  button,
  downloaded,
  editor,
  eventually,
  link,
  rows,
  shows,
  square,
} from "./harness.js";

const MINE = `# My first game
name = "Mine"
extends = "othello"

[board]
size = 6 # small, for now

[flip]
min_run = 1
`;

async function writing(t, text = MINE) {
  const sandbox = new Sandbox(t, { "mine.toml": text });
  const page = await sandbox.studio("write");
  await eventually(() => editor(page).inputValue(), text);
  return { sandbox, page, text: () => editor(page).inputValue() };
}

async function save(page) {
  await button(page, "Save").click();
  await button(page, "Saved").waitFor();
}

test("a save that fails says why", async (t) => {
  const sandbox = new Sandbox(t, { "mine.toml": Buffer.from(`# caf\xe9\n${MINE}`, "latin1") });
  const page = await sandbox.studio("write");
  await eventually(() => editor(page).inputValue(), /Mine/);
  await editor(page).pressSequentially("\n");
  await button(page, "Save").click();
  await shows(page, /cannot save mine.toml: the text is not UTF-8/);
});

test("typing changes the board, and an error is underlined while the last good board stays", async (t) => {
  const { page } = await writing(t);
  await editor(page).fill(MINE.replace("size = 6", "size = 4"));
  const board = ["....", ".WB.", ".BW.", "...."];
  await eventually(() => rows(page), board);

  await editor(page).fill(MINE.replace("first", "🎲 première").replace("min_run", "min_rnu"));
  await eventually(() => page.locator(".toml-error").allTextContents(), ["min_rnu"]);
  assert.deepEqual(await rows(page), board);
  await page.getByRole("button", { name: /^Error, line 9/ }).click();
  const selected = (it) => it.value.slice(it.selectionStart, it.selectionEnd);
  assert.equal(await editor(page).evaluate(selected), "min_rnu");
});

test("controls change the text, keep its comments, and can be undone", async (t) => {
  const { page, text } = await writing(t);
  await page.locator("[name='flip.chain']").check();
  await eventually(text, /chain = true/);
  await page.locator("[name='score.winner']").selectOption("fewest");
  await page.locator("[name='flip.max_run']").fill("2");
  await page.keyboard.press("Enter");
  await eventually(text, /# My first game[^]*# small, for now[^]*max_run = 2[^]*winner = "fewest"/);

  await button(page, "Take flip.chain out of the text").click();
  await eventually(async () => (await text()).includes("chain"), false);
  await editor(page).press("Control+z");
  await eventually(() => page.locator("[name='flip.chain']").isChecked(), true);
  for (let count = 0; count < 3; count++) await button(page, "Undo the last edit").click();
  await eventually(text, MINE);
});

test("what is painted is what the command line reads from the saved file", async (t) => {
  const { sandbox, page, text } = await writing(t);
  await square(page, "a1").dragTo(square(page, "c1"));
  await eventually(async () => (await rows(page))[0], "***...");
  await square(page, "b1").click();
  await button(page, "White").click();
  await square(page, "f6").click();
  await button(page, "New region").click();
  await page.getByLabel("Its name").fill("x1");
  await page.keyboard.press("Enter");
  await eventually(() => page.locator("dialog .refusal").textContent(), /x1/);
  await page.getByLabel("Its name").fill("dock");
  await page.keyboard.press("Enter");
  await button(page, "dock").waitFor();
  await square(page, "a6").click();
  await eventually(() => square(page, "a6").getAttribute("aria-label"), /dock/);
  const painted = ["*.*...", "......", "..WB..", "..BW..", "......", ".....W"];
  assert.deepEqual(await rows(page), painted);
  await save(page);
  assert.deepEqual(sandbox.show("mine.toml").board, painted);
  assert.match(sandbox.read("mine.toml"), /# My first game[^]*dock/);

  await button(page, "More width").click();
  await eventually(async () => (await rows(page)).map((row) => row.length), Array(6).fill(7));
  await editor(page).press("Control+s");
  await eventually(() => sandbox.read("mine.toml"), await text());
});

test("another editor's save shows up, and is merged with unsaved work", async (t) => {
  const { sandbox, page, text } = await writing(t);
  const theirs = MINE.replace("size = 6", "size = 4");
  sandbox.write("mine.toml", theirs);
  await eventually(async () => (await rows(page)).length, 4);
  await button(page, "Saved").waitFor();

  await editor(page).fill(theirs.replace("Mine", "Ours"));
  sandbox.write("mine.toml", `${theirs}chain = true\n`);
  await eventually(text, `${theirs.replace("Mine", "Ours")}chain = true\n`);

  sandbox.write("mine.toml", `${theirs.replace("Mine", "Theirs")}chain = true\n`);
  await eventually(text, /<<<<<<<[^]*"Ours"[^]*"Theirs"[^]*>>>>>>>/);
});

test("two tabs show one text, so neither loses the other's work", async (t) => {
  const { page, text } = await writing(t);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await editor(other).fill(`${MINE}# one\n`);
  await eventually(text, `${MINE}# one\n`);
  await editor(page).fill(`${MINE}# one\n# two\n`);
  await eventually(() => editor(other).inputValue(), `${MINE}# one\n# two\n`);
  await save(other);
  await button(page, "Saved").waitFor();
  assert.equal(await text(), `${MINE}# one\n# two\n`);
});

test("a change in a file that the text extends shows up", async (t) => {
  const sandbox = new Sandbox(t, {
    "mine.toml": 'extends = "base.toml"\n',
    "base.toml": "board.size = 6\n",
  });
  const page = await sandbox.studio("write");
  await eventually(async () => (await rows(page)).length, 6);
  sandbox.write("base.toml", "board.size = 10\n");
  await eventually(async () => (await rows(page)).length, 10);
});

test("a file that was removed can be saved again", async (t) => {
  const { sandbox, page } = await writing(t);
  rmSync(sandbox.path("mine.toml"));
  await save(page);
  assert.equal(sandbox.read("mine.toml"), MINE);
});

test("unsaved work outlasts a closed tab and a killed server", async (t) => {
  const { sandbox, page } = await writing(t);
  const unsaved = `${MINE}# an idea\nchain = \n`;
  const kept = page.waitForResponse((it) => it.request().postDataJSON()?.op === "draft");
  await editor(page).fill(unsaved);
  await (await kept).finished();
  await page.close();
  await sandbox.kill();
  assert.equal(sandbox.read("mine.toml"), MINE);

  const again = await sandbox.studio("write");
  await eventually(() => editor(again).inputValue(), unsaved);
  await sandbox.kill();
  await shows(again, "The studio is not running");
  await editor(again).fill(`${unsaved}# too late\n`);
  await downloaded(sandbox, again, button(again, "Download the text"));
  assert.equal(sandbox.read("mine.toml"), `${unsaved}# too late\n`);
});

test("the gallery has every shipped variant, to play or to start from", async (t) => {
  const sandbox = new Sandbox(t);
  const page = await sandbox.open(await sandbox.serve());
  const names = JSON.parse(sandbox.run("list", "--json")).map(({ name }) => name);
  await eventually(
    async () => (await page.locator(".exhibit h3").allTextContents()).sort(),
    names.sort(),
  );
  await page.getByLabel("Search the gallery").fill("ataxx");
  await link(page, "Play Ataxx").click();
  await eventually(() => rows(page), sandbox.show("ataxx").board);

  sandbox.write("taken.toml", "# mine");
  await button(page, "Start from this").click();
  await page.getByLabel("The new file's name").fill("taken");
  await button(page, "Create").click();
  await eventually(() => page.locator("dialog .refusal").textContent(), /taken\.toml/);
  await page.getByLabel("The new file's name").fill("ours.toml");
  await button(page, "Create").click();
  await editor(page).waitFor();
  assert.equal(await editor(page).inputValue(), sandbox.read("ours.toml"));
  assert.deepEqual(sandbox.show("ours.toml").legal, sandbox.show("ataxx").legal);
  assert.equal(sandbox.read("taken.toml"), "# mine");
});
