// Holds the committed WebAssembly module against a native build: node tests/module/agree.mjs BINARY
//
// Wording is left out, so that only a change of the format, the rules, the computer's choices or
// the weights' file calls for a new module.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

const project = (name) => new URL(`../../${name}`, import.meta.url);

function unwrapped(line) {
  const { ok, error } = JSON.parse(line);
  if (error !== undefined) throw new Error(error);
  return ok;
}

const binary = resolve(process.argv[2]);
const home = mkdtempSync(join(tmpdir(), "flipwright-"));
const inHome = { cwd: home, env: { HOME: home }, encoding: "utf8" };
const run = (...words) => execFileSync(binary, words, { ...inHome, input: "", stdio: "pipe" });
const compiled = new WebAssembly.Module(readFileSync(project("src/studio/module/flipwright.wasm")));

function startModule() {
  const { memory, reserve, handle, answer } = new WebAssembly.Instance(compiled).exports;
  return (request) => {
    const text = Buffer.from(JSON.stringify(request));
    const address = reserve(text.length);
    new Uint8Array(memory.buffer).set(text, address);
    const length = handle();
    return unwrapped(Buffer.from(memory.buffer, answer(), length).toString());
  };
}

async function startNative() {
  const server = spawn(binary, ["studio", "--no-open"], inHome);
  server.unref();
  process.on("exit", () => {
    server.kill();
    rmSync(home, { recursive: true });
  });
  const [address] = await once(createInterface(server.stdout), "line");
  return async (request) => {
    const response = await fetch(`${address}api`, { method: "POST", body: JSON.stringify(request) });
    return unwrapped(await response.text());
  };
}

/** What the rules decide of a game. */
function facts({ steps, stopped, position }) {
  const { rows, marks, toMove, sitting, legal, canSwap, winners, isDraw, deciding } = position;
  return { steps, stoppedAt: stopped?.index, rows, marked: marks.map((it) => it.squares), toMove, sitting, legal, canSwap, winners, isDraw, deciding };
}

async function agreeOn(source, game, where) {
  const request = { op: "play", source, game };
  const found = facts(module(request));
  assert.deepEqual(found, facts(await native(request)), where);
  return found;
}

async function checkCases(name) {
  const lines = readFileSync(project(`tests/data/${name}`), "utf8").trim().split("\n");
  for (const [index, line] of lines.entries()) {
    const { variant, moves, checks } = JSON.parse(line);
    for (const { after, show } of checks) {
      const where = `${name}:${index + 1}, after ${after}`;
      const { rows, legal } = await agreeOn({ text: variant }, { moves: moves.slice(0, after) }, where);
      assert.deepEqual([rows, legal.map((turn) => turn.move)], [show.board, show.legal], where);
    }
  }
  return lines.length;
}

/** A module that has been told what a variant's shared file tells it. */
async function asShared(id) {
  const { html } = await native({ op: "share", source: { shipped: id } });
  const { toml, weights } = JSON.parse(/id="shared">(.*?)<\/script>/s.exec(html)[1]);
  const [ask, source] = [startModule(), { text: toml }];
  if (weights) ask({ op: "weights", source, weights });
  return (op, request) => ask({ op, source, ...request });
}

/** Both choose the same first turns from a seeded start, and write the same save and sent game. */
async function checkOpening(id, player, turns) {
  const [shared, source] = [await asShared(id), { shipped: id }];
  const game = { seed: "12345678901234567890", moves: [] };
  while (game.moves.length < turns && (await agreeOn(source, game, id)).toMove !== null) {
    const expected = native({ op: "think", source, game, player });
    const { move } = shared("think", { game, player });
    assert.equal(move, (await expected).move, `${player} in ${id}, after ${game.moves}`);
    game.moves.push(move);
  }
  assert.deepEqual(shared("export", { game }), await native({ op: "export", source, game }), id);
}

/** The shared file plays a whole game as `flipwright play` does, and says whose weights it has. */
async function checkGame(id, player, whose) {
  const shared = await asShared(id);
  const players = shared("play", {}).position.sitting.map(() => player);
  const output = run("play", id, "--seed", "7", ...players.flatMap((it) => ["--player", it]));
  const expected = Array.from(output.matchAll(/\) played (\w+)/g), ([, move]) => move);
  const game = { seed: "7", players, moves: [] };
  assert.ok(shared("analyse", { game, level: 4 }).meaning.includes(`(${whose}`), `${id}: ${whose}`);
  while (shared("play", { game }).position.toMove !== null) {
    game.moves.push(shared("think", { game }).move);
  }
  assert.deepEqual(game.moves.filter((move) => move !== "pass"), expected, `${player} in ${id}`);
}

const [module, native] = [startModule(), await startNative()];
try {
  assert.deepEqual(module({ op: "schema" }), await native({ op: "schema" }), "the schema");
  let cases = 0;
  for (const name of ["rules.jsonl", "goals.jsonl", "moves.jsonl", "formulas.jsonl"]) cases += await checkCases(name);
  const gallery = await native({ op: "gallery" });
  for (const { id } of gallery) await checkOpening(id, "computer:4", 6);
  for (const id of ["default", "10x10", "gomoku", "16x16", "rolit-3", "rolit"]) {
    await checkOpening(id, "computer:7", 3);
  }
  // Level 7 ends these games with the solver, which has no clock and no threads in the module.
  await checkGame("6x6", "computer:7", "shipped weights");
  await checkGame("othello", "computer:5", "shipped weights");
  for (const id of ["10x10", "16x16", "rolit-3", "rolit"]) await checkGame(id, "computer:4", "untrained");
  run("train", "short-runs", "--games", "2000");
  await checkGame("short-runs", "computer:4", "the author's weights");
  console.log(`The module agrees on the schema, ${cases} cases, and the moves of ${gallery.length} shipped variants.`);
  process.exit(0);
} catch (error) {
  console.error(error, "\nThe module and the native build disagree: run .ci/rebuild-module, and commit it.");
  process.exit(1);
}
