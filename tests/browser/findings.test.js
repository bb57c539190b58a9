import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { test } from "node:test";
import {
  Sandbox,
  button,
  editor,
  eventually,
  link,
  rows,
  shows,
  squaresCalled,
} from "./harness.js";

test("a change is shown on two boards, and accepting writes what the command writes", async (t) => {
  const sandbox = new Sandbox(t, { "mine.toml": 'extends = "6x6"\n' });
  const page = await sandbox.studio("review");
  await button(page, "Take a snapshot").click();
  await shows(page, "Nothing has changed");

  await link(page, "Write").click();
  await editor(page).fill('extends = "6x6"\nflip.chain = true\n');
  await link(page, "Review").click();
  await shows(page, "1 change since the snapshot");
  const { moves } = JSON.parse(
    sandbox.finding("diff", "mine.toml", "--set", "flip.chain=true", "--json"),
  ).witness;
  const board = (count, ...more) =>
    sandbox.show("6x6", "--moves", moves.slice(0, count).join(" "), ...more).board;
  await eventually(() => rows(page, 0), board(moves.length));
  await eventually(() => rows(page, 1), board(moves.length, "--set", "flip.chain=true"));
  assert.deepEqual(await squaresCalled(page, "differs"), ["c3", "c3"]);
  const { score } = sandbox.show("6x6", "--moves", moves.join(" "));
  const shown = await page.locator(".scores").first().locator(".who").allTextContents();
  assert.deepEqual(shown, [`Black ${score.B}`, `White ${score.W}`]);
  await button(page, "A move back").click();
  await eventually(() => rows(page, 1), board(moves.length - 1));

  await button(page, "Save and accept").click();
  await shows(page, "Nothing has changed");
  sandbox.run("snapshot", "mine.toml", "--accept", "--dir", "other");
  assert.match(sandbox.read("other/mine.snap"), /chain = true/);
  assert.equal(sandbox.read("snapshots/mine.snap"), sandbox.read("other/mine.snap"));
});

test("Review follows a snapshot that changes on disk", async (t) => {
  const sandbox = new Sandbox(t, { "mine.toml": 'extends = "4x4"\n' });
  const page = await sandbox.studio("review");
  await shows(page, "No snapshot yet");
  sandbox.run("snapshot", "mine.toml", "--accept");
  await shows(page, "Nothing has changed");
  sandbox.write(
    "snapshots/mine.snap",
    sandbox.read("snapshots/mine.snap").replace('"winner"', '"leader"'),
  );
  await shows(page, "1 change since the snapshot");
  rmSync(sandbox.path("snapshots/mine.snap"));
  await shows(page, "No snapshot yet");
});

test("the verdict and the maps fill in, and start again on an edit", async (t) => {
  const sandbox = new Sandbox(t, { "mine.toml": 'extends = "4x4"\nscore.komi.W = 20\n' });
  const page = await sandbox.studio("judge");
  const verdict = () => page.locator(".verdict .answer").textContent();
  const evidence = () => page.locator(".verdict").textContent();
  // The sentences on the way may be gone before they are read, so this waits for the last.
  const conclusion = () => JSON.parse(sandbox.run("study", "mine.toml", "--json"))[0].conclusion;
  const first = conclusion();
  assert.deepEqual([first.kind, first.favours], ["broken", "W"]);
  await eventually(verdict, first.sentence);
  await eventually(evidence, /White wins every game/);
  // The computer keeps to so few games here that no square is surely played more than another.
  await eventually(
    () => page.locator(".maps h3").allTextContents(),
    ["Its last holder wins, %", "Flips a game", "Whoever plays it wins, %"],
  );
  assert.ok((await page.locator(".maps .figure").count()) > 0);
  sandbox.write("mine.toml", 'extends = "4x4"\nscore.komi.B = 20\n');
  const second = conclusion();
  assert.deepEqual([second.kind, second.favours], ["broken", "B"]);
  await eventually(verdict, second.sentence);
  await eventually(evidence, /Black wins every game/);
});

test("leaving Judge cancels its study", async (t) => {
  const sandbox = new Sandbox(t, { "mine.toml": 'extends = "16x16"\n' });
  const page = await sandbox.studio("write");
  const isStudy = (request) => request.postDataJSON()?.op === "study";
  await Promise.all([page.waitForRequest(isStudy), link(page, "Judge").click()]);
  await Promise.all([page.waitForEvent("requestfailed", isStudy), link(page, "Write").click()]);
});

test("a proposal applies with a click, but not to a broken text, and outlives that and its Undo", async (t) => {
  const text = '# lopsided\nextends = "4x4"\nscore.komi.W = 20\n';
  const sandbox = new Sandbox(t, { "mine.toml": text });
  const page = await sandbox.studio("judge");
  // A number of games in place of the clock gives the same proposals on any machine.
  await page.route("**/api", (route) => {
    const request = route.request().postDataJSON();
    return route.continue(
      request.op === "balance" ? { postData: { ...request, seconds: undefined, games: 1000 } } : {},
    );
  });
  await button(page, "Search for changes").click();
  const proposal = page.locator(".proposal").first();
  await proposal.waitFor();
  const settings = await proposal.locator(".settings code").allTextContents();
  await button(page, "Keep the text beside this screen").click();
  await editor(page).fill(`${text}flip.chian = true\n`);
  await shows(page, "The text has an error");
  await proposal.getByRole("button").click();
  await shows(page, "Mend the text's errors first.");
  assert.equal(await editor(page).inputValue(), `${text}flip.chian = true\n`);

  await editor(page).fill(text);
  await shows(page, "No problems");
  await proposal.getByRole("button", { name: /^Apply/ }).click();
  await shows(page, "the study starts again");
  await proposal.getByRole("button", { name: /^Undo/ }).click();
  await eventually(() => editor(page).inputValue(), text);
  await proposal.getByRole("button", { name: /^Apply/ }).click();
  await proposal.getByText("applied").waitFor();
  await button(page, "Undo the last edit").click();
  await proposal.getByRole("button", { name: /^Apply/ }).click();
  await proposal.getByText("applied").waitFor();
  await button(page, "Save").click();
  await button(page, "Saved").waitFor();
  assert.match(sandbox.read("mine.toml"), /^# lopsided/);
  sandbox.write("before.toml", text);
  const sets = settings.flatMap((setting) => ["--set", setting]);
  assert.match(sandbox.run("diff", "mine.toml", "before.toml", ...sets), /The rules are the same/);
});

test("a new start is shown as its board", async (t) => {
  const text = 'board.size = 4\n[[starts]]\nid = "one"\n';
  const sandbox = new Sandbox(t, { "mine.toml": text });
  sandbox.run("snapshot", "mine.toml", "--accept");
  sandbox.write("mine.toml", `${text}[[starts]]\nid = "two"\ndiscs.B = ["a1"]\n`);
  const page = await sandbox.studio("review");
  await shows(page, "New: two");
  assert.deepEqual(await rows(page), sandbox.show("mine.toml", "--start", "two").board);
});

test("a button trains the computer, as the command does", async (t) => {
  const sandbox = new Sandbox(t, { "mine.toml": 'extends = "demolition"\nboard.size = 5\n' });
  const page = await sandbox.studio("judge");
  await page.route("**/api", (route) => {
    const request = route.request().postDataJSON();
    return route.continue(request.op === "train" ? { postData: { ...request, games: 1500 } } : {});
  });
  await button(page, "Train the computer").click();
  await page.getByRole("progressbar", { name: /games$|match$/ }).waitFor();
  await shows(page, /The computer has learned from 1,500 games/);
  assert.match(sandbox.run("train", "mine.toml", "--games", "1"), /^Going on from your/);
});
