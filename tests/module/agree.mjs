// Holds the committed WebAssembly module against a native build: node tests/module/agree.mjs BINARY
//
// Wording and the computer's choices are left out, so that only a change of the format, the rules
// or the weights' file calls for a new module.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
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

async function startModule() {
  const bytes = readFileSync(project("src/studio/module/flipwright.wasm"));
  const { memory, reserve, handle, answer } = (await WebAssembly.instantiate(bytes)).instance.exports;
  return (request) => {
    const text = Buffer.from(JSON.stringify(request));
    const address = reserve(text.length);
    new Uint8Array(memory.buffer).set(text, address);
    const length = handle();
    return unwrapped(Buffer.from(memory.buffer, answer(), length).toString());
  };
}

async function startNative(binary) {
  const home = mkdtempSync(join(tmpdir(), "flipwright-"));
  const server = spawn(resolve(binary), ["studio", "--no-open"], { cwd: home, env: { HOME: home } });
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
  const { rows, toMove, sitting, legal, canSwap, winners, isDraw, deciding } = position;
  return { steps, stoppedAt: stopped?.index, rows, toMove, sitting, legal, canSwap, winners, isDraw, deciding };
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

/** To the end of a game, where the solver takes over: it has no clock and no threads there. */
function checkEndgame(source) {
  const game = { moves: [] };
  while (module({ op: "play", source, game }).position.toMove !== null) {
    const [best] = module({ op: "analyse", source, game }).moves;
    assert.ok(best.exact, "the module solves 4x4");
    game.moves.push(module({ op: "think", source, game, player: "computer:7" }).move);
  }
}

/** The module's computer plays a few turns from a seeded start, and the native build loads its save. */
async function checkShipped({ id, toml }) {
  const [source, game] = [{ text: toml }, { seed: "12345678901234567890", moves: [] }];
  while (game.moves.length < 6 && (await agreeOn(source, game, id)).toMove !== null) {
    game.moves.push(module({ op: "think", source, game, player: "computer:4" }).move);
  }
  assert.equal((await agreeOn(source, game, id)).stoppedAt, undefined, id);
  const { save } = module({ op: "export", source, game });
  assert.equal(save, (await native({ op: "export", source, game })).save, id);
}

async function checkWeights(id) {
  const { html } = await native({ op: "share", source: { shipped: id } });
  const { source, weights } = JSON.parse(/id="shared">(.*?)<\/script>/s.exec(html)[1]);
  assert.ok(weights, `the weights of ${id} are not in its shared file`);
  module({ op: "weights", source, data: weights });
  assert.match(module({ op: "analyse", source, game: {}, level: 5 }).meaning, /self-play/);
}

const [module, native] = [await startModule(), await startNative(process.argv[2])];
try {
  assert.deepEqual(module({ op: "schema" }), await native({ op: "schema" }), "the schema");
  let cases = 0;
  for (const name of ["rules.jsonl", "goals.jsonl", "moves.jsonl"]) cases += await checkCases(name);
  const gallery = await native({ op: "gallery" });
  for (const exhibit of gallery) await checkShipped(exhibit);
  checkEndgame({ shipped: "4x4" });
  await checkWeights("othello");
  console.log(`The module agrees on the schema, ${cases} cases and ${gallery.length} shipped variants.`);
  process.exit(0);
} catch (error) {
  console.error(error, "\nThe module and the native build disagree: run .ci/rebuild-module, and commit it.");
  process.exit(1);
}
