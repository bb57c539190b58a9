// Prints the notices that the licences of the module's crates, and of Rust's own library, require.
// .ci/rebuild-module runs it: node .ci/notices.mjs TARGET

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";

const run = (program, words) =>
  execFileSync(program, words.split(" "), { encoding: "utf8", maxBuffer: 1 << 26 }).trim();
const read = (...path) => readFileSync(join(...path), "utf8").replaceAll("\r", "").trim();

const [target, options] = [process.argv[2], "--locked --no-default-features"];
const tree = `tree ${options} --target ${target} --edges normal,no-proc-macro --prefix none`;
const linked = new Set(run("cargo", `${tree} --no-dedupe`).split("\n"));
const { packages } = JSON.parse(
  run("cargo", `metadata ${options} --filter-platform ${target} --format-version 1`),
);

/** Each text once, with those to whom it applies. */
const owners = new Map();
const add = (owner, text) => owners.set(text, [...(owners.get(text) ?? []), owner]);

for (const { name, version, license, manifest_path } of packages) {
  if (!linked.has(`${name} v${version}`)) continue;
  const folder = dirname(manifest_path);
  const all = readdirSync(folder).filter((file) => /^(licen[cs]e|copy|notice)/i.test(file));
  // Where there is a choice we take MIT, whose text is the shorter.
  const takesMit = / OR /.test(license) && all.some((file) => /mit/i.test(file));
  const files = all.filter((file) => !(takesMit && /apache/i.test(file)));
  assert.ok(files.length, `${name} has no licence file`);
  files.sort().forEach((file) => add(`${name} ${version}`, read(folder, file)));
}

const rust = join(run(process.env.RUSTC ?? "rustc", "--print sysroot"), "share/doc/rust/licenses");
const holders = "The Rust Project Developers, Alex Crichton and The Crossbeam Project Developers";
add("Rust's standard library", read(rust, "MIT.txt").replace("<year> <copyright holders>", holders));
add("Rust's standard library", read(rust, "Unicode-3.0.txt"));

const sections = Array.from(owners, ([text, names]) => `== ${names.join(", ")} ==\n\n${text}`);
console.log(sections.join("\n\n\n"));
