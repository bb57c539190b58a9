// Runs the real program in a folder of its own, and opens its pages in Chromium or Firefox.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

const PROGRAM =
  process.env.FLIPWRIGHT ??
  fileURLToPath(new URL("../../target/debug/flipwright", import.meta.url));
/** How many milliseconds a test waits for something before it fails. Speed is not tested here. */
const PATIENCE = 30_000;

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

const pathOf = (name) => execFileSync("which", [name], { encoding: "utf8" }).trim();

/**
 * Chromium's headless shell opens no window for a page, and so takes half the time of the whole browser.
 * Firefox is driven through WebDriver BiDi. Playwright 1.66 sends a command that its ESR lacks.
 */
const LAUNCHERS = {
  Chromium: () =>
    chromium.launch({
      executablePath: process.env.CHROMIUM ?? pathOf("chromium-headless-shell"),
      args: ["--disable-gpu", "--disable-quic"],
    }),
  Firefox: () =>
    firefox.launch({
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX ?? pathOf("firefox-esr"),
    }),
};
const browsers = {};
after(() => Promise.all(Object.values(browsers).map(async (it) => (await it).close())));

export class Sandbox {
  folder = mkdtempSync(join(tmpdir(), "flipwright-"));
  #servers = [];
  #sites = [];
  #contexts = [];
  #faults = [];

  /** The test fails if a page throws, or asks for anything that is not its own. */
  constructor(test, files = {}) {
    Object.entries(files).forEach(([name, text]) => this.write(name, text));
    const home = join(this.folder, "home");
    const homes = { HOME: home, XDG_DATA_HOME: home, XDG_STATE_HOME: home, XDG_CACHE_HOME: home };
    this.options = { cwd: this.folder, env: { ...process.env, ...homes }, encoding: "utf8" };
    test.after(async () => {
      await Promise.all(this.#contexts.map((context) => context.close()));
      await this.kill();
      this.#sites.forEach((site) => site.close().closeAllConnections());
      rmSync(this.folder, { recursive: true });
      assert.deepEqual(this.#faults, []);
    });
  }

  path = (name) => join(this.folder, name);
  read = (name) => readFileSync(this.path(name), "utf8");
  write = (name, text) => writeFileSync(this.path(name), text);
  run = (...words) => execFileSync(PROGRAM, words, { ...this.options, stdio: "pipe" });
  type = (input, ...words) => execFileSync(PROGRAM, words, { ...this.options, input });
  /** The output of a command whose status is 1 when it finds something. */
  finding = (...words) => spawnSync(PROGRAM, words, this.options).stdout;
  /** What `show --json` says. */
  show = (...words) => JSON.parse(this.run("show", ...words, "--json"));

  /** Starts a studio, and gives its address. */
  serve = (...words) => this.serveAndOpen(...words, "--no-open");

  async serveAndOpen(...words) {
    const server = spawn(PROGRAM, ["studio", ...words], this.options);
    this.#servers.push(server);
    for await (const line of createInterface(server.stdout)) {
      const [address] = line.match(/http:\/\/127\.0\.0\.1:\S+/) ?? [];
      if (address) return address;
    }
    throw new Error(`The studio printed no address: ${server.stderr.read()}`);
  }

  /** Puts a file on a website of its own, and gives its address. */
  async host(name) {
    const page = this.read(name);
    const site = createServer((_, response) =>
      response.setHeader("Content-Type", "text/html").end(page),
    );
    await once(site.listen(0, "127.0.0.1"), "listening");
    this.#sites.push(site);
    return `http://127.0.0.1:${site.address().port}/games/${name}`;
  }

  async kill() {
    const running = this.#servers.splice(0).filter((server) => server.kill("SIGKILL"));
    await Promise.all(running.map((server) => once(server, "exit")));
  }

  /** A browser of its own. `leadsTo` is another address that it may go on to. */
  async open(address, { leadsTo = address, browser: name = "Chromium", ...options } = {}) {
    const browser = await (browsers[name] ??= LAUNCHERS[name]());
    const context = await browser.newContext({
      viewport: { width: 1400, height: 900 },
      reducedMotion: "reduce",
      ...options,
    });
    this.#contexts.push(context);
    context.setDefaultTimeout(PATIENCE);
    const own = [address.split("#")[0], leadsTo, "data:", "blob:"];
    context.on(
      "request",
      (it) => own.some((start) => it.url().startsWith(start)) || this.#faults.push(it.url()),
    );
    // Firefox reports cancelled work even though the page has dealt with it.
    const isFault = ({ stack }) => name !== "Firefox" || !stack.startsWith("AbortError");
    context.on("weberror", (it) => isFault(it.error()) && this.#faults.push(it.error().stack));
    const page = await context.newPage();
    await page.goto(address);
    return page;
  }

  /** The studio on `mine.toml`, at one of its screens. */
  async studio(screen, options) {
    return this.open(`${await this.serve("mine.toml")}#${screen}`, options);
  }
}

/** Waits until `look` gives the expected value, or text that matches it. */
export async function eventually(look, expected) {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    try {
      const check = expected instanceof RegExp ? assert.match : assert.deepEqual;
      return check(await look(), expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(25);
    }
  }
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const link = (page, name) => page.getByRole("link", { name, exact: true });
export const square = (page, name) => page.locator(`[role=grid]:visible [data-square=${name}]`);
export const editor = (page) => page.getByLabel("The variant's text");
export const shows = (page, text) =>
  page.getByText(text).filter({ visible: true }).first().waitFor();

/** The rows of a board on the page, as `show --json` has them but for blank squares. */
export function rows(page, index = 0) {
  const board = page.locator("[role=grid]:visible").nth(index);
  return board.evaluate((grid) =>
    Array.from(grid.querySelectorAll("[role=row]"), (row) =>
      Array.from(row.children, (cell) => cell.dataset.piece).join(""),
    ),
  );
}

/** The squares that a screen reader calls by a word, such as "legal". */
export function squaresCalled(page, word) {
  const cells = page.locator(`[role=grid]:visible [aria-label*=", ${word}"]`);
  return cells.evaluateAll((all) => all.map((cell) => cell.dataset.square));
}

export const movesPlayed = (page) =>
  page
    .locator(".screen:visible .moves .move:not(.ahead, .refused)")
    .evaluateAll((all) => all.map((it) => it.lastChild.textContent));

export async function seatPeople(page) {
  const menus = page.getByLabel(/^Who plays/).filter({ visible: true });
  await menus.first().waitFor();
  for (const menu of await menus.all()) await menu.selectOption("");
}

/** Clicks the squares of some moves, such as "f5 a1-c3". */
export async function play(page, moves) {
  for (const move of moves.split(" ")) {
    const count = (await movesPlayed(page)).length;
    for (const name of move.split("-")) await square(page, name).click();
    await eventually(async () => (await movesPlayed(page))[count], move);
  }
}

/** What Send gives for a friend. */
export async function send(page) {
  await button(page, "Send").click();
  const text = await page.getByRole("textbox", { name: "For a friend" }).inputValue();
  await page.keyboard.press("Escape");
  return text;
}

/** Pastes a text under Load, and gives the reason if it is refused. */
export async function load(page, text) {
  await button(page, "Load").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Paste a game").fill(text);
  await button(dialog, "Load").click();
  const refusal = () => page.evaluate(() => document.querySelector("dialog .refusal")?.textContent);
  await eventually(async () => (await refusal()) === "", false);
  const reason = await refusal();
  await page.keyboard.press("Escape");
  return reason;
}

/** Clicks something, and gives the path of what it downloads. */
export async function downloaded(sandbox, page, target) {
  const [file] = await Promise.all([page.waitForEvent("download"), target.click()]);
  await file.saveAs(sandbox.path(file.suggestedFilename()));
  return sandbox.path(file.suggestedFilename());
}

/** How many pixels the page is wider than its window. */
export const overflow = (page) =>
  page.evaluate((width) => document.documentElement.scrollWidth - width, page.viewportSize().width);
