import assert from "node:assert/strict";
import { test } from "node:test";
import {
  PHONE,
  Sandbox,
  button,
  editor,
  eventually,
  link,
  overflow,
  play,
  seatPeople,
  squaresCalled,
  rows,
  shows,
  square,
} from "./harness.js";

const MINE = '# mine\nextends = "othello"\n';

async function writing(t, text = MINE, options = {}) {
  const sandbox = new Sandbox(t, { "mine.toml": text });
  const page = await sandbox.studio("write", options);
  await square(page, "a1").waitFor({ state: "attached" });
  /** Waits until the text has the rules of another, by the command line's judgement. */
  const hasRules = (wanted) => {
    sandbox.write("wanted.toml", wanted);
    return eventually(async () => {
      sandbox.write("shown.toml", await editor(page).inputValue());
      return sandbox.finding("diff", "shown.toml", "wanted.toml");
    }, /The rules are the same/);
  };
  return { sandbox, page, hasRules };
}

const control = (page, key) => page.locator(`[name='${key}']`);

async function enter(field, value) {
  await field.fill(value);
  await field.blur();
}

test("numbers step, choices read as words, and directions are a compass", async (t) => {
  const { page, hasRules } = await writing(t);
  await button(page, "More: Longest run").click();
  await button(page, "More: Longest run").click();
  await page.getByLabel("With no move").selectOption("You lose");
  const compass = page.getByRole("group", { name: "Directions" });
  for (const way of ["Up right", "Down right", "Down left", "Up left"])
    await button(compass, way).click();
  await page.getByRole("group", { name: "A disc may jump" }).getByText("2").click();
  await button(page, "One more turn").click();
  await enter(page.getByLabel("Notes for players"), 'Take the "corners".\n\nThen <b>win</b>.');
  await hasRules(`${MINE}flip = { max_run = 3, directions = "orthogonal" }
    turn = { stuck = "lose", order = ["B", "W", "W"] }\nmove.jump = 2`);
  await eventually(() => editor(page).inputValue(), /"orthogonal"/);
  await eventually(() => editor(page).inputValue(), /Take the "corners".\n\nThen <b>win<\/b>./);
});

test("a control that cannot matter is folded away until it can", async (t) => {
  const { page } = await writing(t);
  const exact = page.getByLabel("Exactly that long");
  await exact.waitFor({ state: "attached" });
  assert.equal(await exact.isVisible(), false);
  await button(page, "More: A row that wins").click();
  await exact.waitFor();
  await page.getByLabel("Discs flip").selectOption("Never");
  await control(page, "flip.max_run").waitFor({ state: "hidden" });
  await page.getByText("Rules that cannot matter in this game").click();
  await control(page, "flip.max_run").waitFor();
});

test("a value that cannot be is refused, and the control shows the text's again", async (t) => {
  const { page } = await writing(t);
  await enter(control(page, "win.line"), "1");
  await shows(page, /That cannot be/);
  await eventually(() => control(page, "win.line").inputValue(), "");
  assert.equal(await editor(page).inputValue(), MINE);
});

test("a hexagon for three, with a region that is worth more, needs no typing of TOML", async (t) => {
  const { sandbox, page } = await writing(t);
  await page.getByLabel("Shape").selectOption("Hexagon");
  await eventually(async () => (await rows(page)).length, 9);
  await button(page, "Seats").click();
  await button(page, "Add a seat").click();
  await eventually(() => button(page, "Red").getAttribute("aria-pressed"), "true");
  await square(page, "f5").click();
  await enter(control(page, "seats.R.name"), "Flame");
  await control(page, "seats.R.colour").fill("#c0392b");
  await enter(control(page, "seats.R.team"), "fire");
  await enter(control(page, "seats.W.team"), "fire");
  await page.getByRole("region", { name: "Flame" }).getByText("Its own rules").click();
  await control(page, "for.R.flip.chain").check();

  await button(page, "New region").click();
  await page.getByLabel("Its name").fill("dock");
  await page.keyboard.press("Enter");
  await button(page, "More: Worth").click();
  await square(page, "e1").click();
  await page.getByLabel("Locked", { exact: true }).check();
  await page.getByLabel("Goal", { exact: true }).check();
  await eventually(
    () => page.locator(".painter .legend").innerText(),
    /dock: goal, locked, worth 2/,
  );
  await page.keyboard.press("Control+s");
  await button(page, "Saved").waitFor();
  const { board } = sandbox.show("mine.toml");
  assert.deepEqual([board[0], board[4][5]], ["****.....", "R"]);
  assert.match(sandbox.read("mine.toml"), /^# mine[^]*"Flame"[^]*#c0392b[^]*fire[^]*\[for.R.flip]/);

  await button(page, "Remove Flame").click();
  await eventually(async () => (await rows(page))[4][5], ".");
  assert.doesNotMatch(await editor(page).inputValue(), /Flame|chain/);
});

test("starts are added, copied, renamed and removed", async (t) => {
  const { sandbox, page } = await writing(t, 'extends = "default"\n');
  const names = () => page.getByLabel("The start to show").locator("option").allTextContents();
  await button(page, "Starts").click();
  await page.getByLabel("The start to edit").selectOption({ index: 1 });
  const [old, board] = [await names(), await rows(page)];
  await button(page, "Copy").click();
  await eventually(names, [...old, `${old[1]} (copy)`]);
  await enter(control(page, "starts.offset-1-2.name"), "Sixth");
  await enter(page.getByLabel("Short name"), "sixth");
  await control(page, "starts.sixth.to_move").selectOption("White");
  await button(page, "Make it the first").click();
  await eventually(names, ["Sixth", ...old]);
  await button(page, "Add a start").click();
  await eventually(names, ["Sixth", ...old, "start-2"]);
  await button(page, "Remove").click();
  await eventually(names, ["Sixth", ...old]);
  await shows(page, "No problems");
  await page.keyboard.press("Control+s");
  await button(page, "Saved").waitFor();
  const shown = sandbox.show("mine.toml");
  assert.deepEqual([shown.board, shown.to_move], [board, "W"]);
});

test("the squares of a rule are painted, also on a phone", async (t) => {
  const { page, hasRules } = await writing(t, MINE, PHONE);
  await button(page, "Paint: Locked squares").click();
  await square(page, "a1").tap();
  await square(page, "b1").tap();
  await square(page, "a1").tap();
  await button(page, "Paint: Squares with a worth").click();
  await button(page, "More: Worth").click();
  await square(page, "h8").tap();
  await hasRules(`${MINE}flip.locked = ["b1"]\nscore.values.h8 = 3`);
  assert.equal(await overflow(page), 0);
});

test("the gallery's search knows boards and numbers of players", async (t) => {
  const sandbox = new Sandbox(t);
  const page = await sandbox.open(await sandbox.serve());
  const found = async (words) => {
    await page.getByLabel("Search the gallery").fill(words);
    return page.locator(".exhibit h3").allTextContents();
  };
  await page.locator(".exhibit").first().waitFor();
  const [hex, three] = [await found("hex"), await found("3 players")];
  assert.ok(hex.includes("Yavalath") && hex.includes("Wharf") && !hex.includes("Othello"));
  assert.ok(three.includes("Trio") && !three.includes("Rolit"));
  assert.deepEqual(await found("Three-player"), three);
  assert.deepEqual(
    await found("hex, 3 players"),
    hex.filter((name) => three.includes(name)),
  );
});

test("a rule begins as a recipe, and its formula completes names and lights its squares", async (t) => {
  const { sandbox, page, hasRules } = await writing(t);
  await link(page, "Play").click();
  await seatPeople(page);
  await play(page, "f5 d6");
  await link(page, "Write").click();
  await button(page, "Extras").click();
  await button(page, "Add a rule").click();
  await page.getByRole("button", { name: /^A bonus turn/ }).click();
  const field = control(page, "rules.1.if");
  await field.fill("");
  await field.pressSequentially("bes");
  await page.getByRole("option", { name: "beside(" }).waitFor();
  await field.press("Tab");
  await field.pressSequentially("placed) & th");
  await page.getByRole("option", { name: "theirs" }).click();
  const formula = "beside(placed) & theirs";
  const shown = sandbox.show("mine.toml", "--moves", "f5 d6", "--formula", formula);
  await eventually(() => squaresCalled(page, "in the formula"), shown.formula);
  assert.deepEqual(await rows(page), shown.board);
  await field.press("Enter");
  await control(page, "rules.1.then").selectOption("Score points");
  await enter(control(page, "rules.1.points"), "count(mien)");
  await shows(page, /did you mean mine/i);
  assert.equal(await control(page, "rules.1.points").inputValue(), "count(mien)");
  await enter(control(page, "rules.1.points"), "count(mine)");
  await hasRules(`${MINE}rules = [{ if = "${formula}", points = "count(mine)" }]`);
  await eventually(() => squaresCalled(page, "in the formula"), []);
  await button(page, "Remove Rule 1").click();
  await hasRules(MINE);
});
