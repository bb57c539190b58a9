import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { PHONE, Sandbox, button, editor, eventually, overflow, shows } from "./harness.js";

const CHAIN = 'extends = "6x6"\nnotes = "Mind <b>`this`</b>.\\n\\nAnd that."\nflip.chain = true\n';
const MILLIMETRE = 96 / 25.4;

function openShared(sandbox, variant, options) {
  sandbox.run("share", variant, "--out", "mine.html");
  return sandbox.open(pathToFileURL(sandbox.path("mine.html")).href, { offline: true, ...options });
}

const examples = (page) => page.locator(".rulebook:visible .example");

test("a shared file has the rulebook of `show`, with pictures, and its notes stay text", async (t) => {
  const sandbox = new Sandbox(t, { "mine.toml": CHAIN });
  const page = await openShared(sandbox, "mine.toml", PHONE);
  await shows(page.locator(".rulebook"), "Mind <b>`this`</b>.");
  const words = await page.locator(".rulebook:visible :is(h3, p)").allTextContents();
  assert.ok(sandbox.run("show", "mine.toml").replace(/\s+/g, " ").trim().endsWith(words.join(" ")));
  assert.equal(await examples(page).count(), 2);
  assert.equal(await overflow(page), 0);
});

test("the studio's rulebook follows the text, and finds its pictures", async (t) => {
  const sandbox = new Sandbox(t, { "mine.toml": 'extends = "6x6"\n' });
  const page = await sandbox.studio("write");
  await button(page, "Rulebook").click();
  await eventually(() => examples(page).count(), 1);
  await editor(page).fill(CHAIN);
  await shows(page, "wave after wave");
  await eventually(() => examples(page).count(), 2);
});

test("printed, a shared file is its rules and a blank board, with squares of 25 mm where they fit", async (t) => {
  for (const [variant, side] of [
    ["default", 25],
    ["10x10", 20],
  ]) {
    const page = await openShared(new Sandbox(t), variant, { colorScheme: "dark" });
    await page.locator(".printout").waitFor({ state: "attached" });
    for (const format of ["A4", "Letter"]) {
      const pdf = (await page.pdf({ format })).toString("latin1");
      assert.equal(pdf.match(/\/Type \/Page\b/g).length, 2, `${variant} on ${format}`);
    }
    await page.emulateMedia({ media: "print" });
    const square = page.locator(".blank-board .open path").first();
    const width = await square.evaluate((it) => it.getBBox().width * it.getScreenCTM().a);
    assert.ok(Math.abs(width / MILLIMETRE - side) < 0.1, `${width / MILLIMETRE}`);
    assert.equal(await page.locator("main:visible, .blank-board .disc").count(), 0);
  }
});
