import assert from "node:assert/strict";
import { readdirSync, rmSync, statSync } from "node:fs";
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

  await button(page, "More: Width").click();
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
});

/** The studio on a file that `new` has written. */
async function writingFrom(t, model) {
  const sandbox = new Sandbox(t);
  sandbox.run("new", "mine.toml", "--from", model);
  const page = await sandbox.studio("write");
  await square(page, "e5").waitFor();
  return { sandbox, page, text: () => editor(page).inputValue() };
}

const copies = (sandbox) =>
  readdirSync(sandbox.folder).filter((name) => name.endsWith(".recovery"));

/** Waits until the recovery copies hold just these texts. */
const kept = (sandbox, ...texts) =>
  eventually(
    () =>
      copies(sandbox)
        .map((name) => JSON.parse(sandbox.read(name)).text)
        .sort(),
    texts.sort(),
  );

const version = (page, name) => page.getByRole("region", { name }).locator(".version");
const called = (page, name) => square(page, name).getAttribute("aria-label");

test("paint here and a hole in another editor make one board, and Undo takes back only the paint", async (t) => {
  const { sandbox, page, text } = await writingFrom(t, "othello");
  const theirs = sandbox.read("mine.toml").replace(". . . . . . . .", ". . . . . . . *");
  await square(page, "a2").click();
  await eventually(async () => (await rows(page))[1], "*.......");
  sandbox.write("mine.toml", theirs);
  const rest = ["........", "...WB...", "...BW...", "........", "........", "........"];
  await eventually(() => rows(page), [".......*", "*.......", ...rest]);

  await page.keyboard.press("Control+z");
  await eventually(text, theirs);
  await button(page, "Saved").waitFor();
  assert.equal(await button(page, "Undo the last edit").getAttribute("aria-disabled"), "true");
  await page.keyboard.press("Control+Shift+z");
  await save(page);
  assert.deepEqual(sandbox.show("mine.toml").board, [".......*", "*.......", ...rest]);
});

test("a clash is a choice between the two, and nothing is saved until it is made", async (t) => {
  const { sandbox, page, text } = await writing(t);
  const [mine, theirs] = [MINE.replace("Mine", "Ours"), MINE.replace("Mine", "Theirs")];
  await editor(page).fill(`${mine}chain = true\n`);
  sandbox.write("mine.toml", theirs.replace("size = 6", "size = 4"));
  await eventually(() => version(page, "In the file").innerText(), /^name = "Theirs"\s*$/);
  assert.match(await version(page, "Here, unsaved").innerText(), /^name = "Ours"\s*$/);
  await shows(page, "No problems");
  await page.keyboard.press("Control+s");
  await shows(page, /Not saved: choose/);
  assert.match(sandbox.read("mine.toml"), /Theirs/);

  const both = (it) => `${it.replace("size = 6", "size = 4")}chain = true\n`;
  await button(page, "Take the file's").click();
  await eventually(text, both(theirs));
  await page.locator(".choice").waitFor({ state: "hidden" });
  await button(page, "Undo the last edit").click();
  await eventually(text, both(mine));
  await save(page);
  assert.equal(sandbox.read("mine.toml"), both(mine));
});

test("a clash that is found at recovery is the same choice", async (t) => {
  const { sandbox, page } = await writingFrom(t, "othello");
  const theirs = sandbox.read("mine.toml").replace(". . . . . . . .", ". . . . . . . *");
  await button(page, "More: Height").click();
  await eventually(async () => (await rows(page)).length, 9);
  const [mine, board] = [await editor(page).inputValue(), await rows(page)];
  await kept(sandbox, mine);
  await sandbox.kill();
  sandbox.write("mine.toml", theirs);

  const again = await sandbox.studio("write");
  await button(again, "Keep mine").click();
  await again.locator(".choice").waitFor({ state: "hidden" });
  await save(again);
  assert.deepEqual(sandbox.show("mine.toml").board, board);
  assert.deepEqual(copies(sandbox), []);
});

test("a file that is empty for a moment is no clash", async (t) => {
  const { sandbox, page, text } = await writing(t);
  const mine = MINE.replace("Mine", "Ours");
  await editor(page).fill(mine);
  // Chromium may drop an answer once the page has read it, so the test fetches it for the page.
  let lastRead;
  await page.route("**/api", async (route) => {
    if (route.request().postDataJSON().op !== "file") return route.continue();
    const response = await route.fetch();
    await route.fulfill({ response });
    return (lastRead = (await response.json()).ok.text);
  });
  sandbox.write("mine.toml", "");
  await eventually(() => lastRead, "");
  await page.unrouteAll({ behavior: "wait" });
  await editor(page).fill(`# more\n${mine}`);
  await kept(sandbox, `# more\n${mine}`);
  assert.equal(await page.locator(".choice").isVisible(), false);
  sandbox.write("mine.toml", `${MINE}chain = true\n`);
  await eventually(text, `# more\n${mine}chain = true\n`);
});

test("Ctrl-S and Ctrl-Z work inside a field as outside it", async (t) => {
  const { sandbox, page, text } = await writing(t);
  const field = page.locator("[name='flip.max_run']");
  await field.pressSequentially("2");
  await page.keyboard.press("Control+s");
  await eventually(() => sandbox.read("mine.toml"), `${MINE}max_run = 2\n`);
  await field.pressSequentially("3");
  await page.keyboard.press("Control+z");
  await eventually(() => field.inputValue(), "2");
  await page.keyboard.press("Control+z");
  await eventually(text, MINE);
  await eventually(() => field.inputValue(), "");

  await page.getByRole("spinbutton", { name: "Width" }).selectText();
  await page.keyboard.type("8");
  await page.keyboard.press("Control+s");
  await eventually(() => sandbox.show("mine.toml").board[0].length, 8);
});

for (const kind of ["browsers", "studios"]) {
  test(`two ${kind} on one file drop nothing unseen`, async (t) => {
    const { sandbox, page } = await writing(t);
    const other = await (kind === "studios" ? sandbox.studio("write") : sandbox.open(page.url()));
    await eventually(() => editor(other).inputValue(), MINE);
    const [one, two] = [MINE.replace("Mine", "One"), `${MINE}chain = true\n`];
    await editor(page).fill(one);
    await editor(other).fill(two);
    await kept(sandbox, one, two);
    await shows(page, /has other unsaved changes/);
    await page.close();
    await save(other);
    await kept(sandbox, one);
    await other.getByText(/has other unsaved changes/).click();
    await eventually(() => version(other, "With them").innerText(), /name = "One"/);
    await button(other, "Bring them in").click();
    await save(other);
    assert.equal(sandbox.read("mine.toml"), `${one}chain = true\n`);
    await kept(sandbox);
  });
}

test("Undo just after a recovery keeps the copy, until it is discarded", async (t) => {
  const unsaved = `${MINE}chain = true\n`;
  const copy = JSON.stringify({ base: MINE, text: unsaved });
  const sandbox = new Sandbox(t, { "mine.toml": MINE, ".mine.toml.recovery": copy });
  const page = await sandbox.studio("write");
  await eventually(() => editor(page).inputValue(), unsaved);
  await button(page, "Undo the last edit").click();
  await button(page, "Saved").waitFor();
  await shows(page, /has other unsaved changes/);
  await editor(page).fill(`${MINE}# else\n`);
  await kept(sandbox, unsaved, `${MINE}# else\n`);
  await page.getByText(/has other unsaved changes/).click();
  await button(page, "Discard them").click();
  await kept(sandbox, `${MINE}# else\n`);
  assert.equal(statSync(sandbox.path(copies(sandbox)[0])).mode & 0o777, 0o600);
});

test("a game from the gallery still names its region, which can be rubbed out and painted anew", async (t) => {
  const sandbox = new Sandbox(t);
  const page = await sandbox.studio("gallery");
  await button(page, "Start from Crown").click();
  await button(page, "jewel").click();
  for (const name of ["b2", "g2", "b7", "g7"]) {
    await square(page, name).click();
    await eventually(async () => (await called(page, name)).includes("jewel"), false);
  }
  await shows(page, /win.hold_count is now/);
  assert.equal(await page.locator(".problem.error").count(), 0);
  await square(page, "a1").click();
  await eventually(() => called(page, "a1"), /jewel/);
  await save(page);
  sandbox.write("wanted.toml", "board.size = 8\nwin.hold = ['a1']\n");
  assert.match(sandbox.run("diff", "mine.toml", "wanted.toml"), /The rules are the same/);
});

test("a hexagon stays one, with its docks in the corners, and every step can be stepped back", async (t) => {
  const { page, text } = await writingFrom(t, "wharf");
  const old = await text();
  await button(page, "Less: Width").click();
  await eventually(async () => (await rows(page)).length, 7);
  for (const name of ["d1", "g1", "a4", "g4", "a7", "d7"])
    assert.match(await called(page, name), /dock/);
  await button(page, "Less: Height").click();
  await eventually(async () => (await rows(page)).length, 5);
  await button(page, "More: Width").click();
  await button(page, "More: Width").click();
  await eventually(text, old);
});

test("a hole that would take a disc off other starts is asked about", async (t) => {
  const { page, text } = await writing(t, 'extends = "default"\n');
  await square(page, "c3").click();
  await eventually(() => page.locator("dialog li").allTextContents(), ["Up and left"]);
  await page.keyboard.press("Escape");
  await square(page, "a1").click();
  await eventually(async () => (await rows(page))[0], "*.****..");
  assert.doesNotMatch(await text(), /c3|starts/);
  await square(page, "c3").click();
  await button(page, "Make the hole").click();
  await eventually(async () => (await rows(page))[2], "..*.....");
});

test("a start that replaces the inherited ones is warned of", async (t) => {
  const { page } = await writing(t, 'extends = "default"\n');
  await editor(page).fill('extends = "default"\n\n[[starts]]\nid = "sixth"\n');
  await shows(page, /Warning, line 4: these starts replace the inherited ones/);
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
  await editor(page).fill(unsaved);
  await kept(sandbox, unsaved);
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
