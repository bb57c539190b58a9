// The ways in to the studio.

import assert from "node:assert/strict";
import { once } from "node:events";
import { chmodSync, mkdirSync, statSync } from "node:fs";
import { connect, createServer } from "node:net";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { Sandbox, eventually, play } from "./harness.js";

const OTHELLO = { "mine.toml": 'extends = "othello"\n' };

test("the browser is opened on a private file, and no command line has the token", async (t) => {
  const sandbox = new Sandbox(t, OTHELLO);
  mkdirSync(sandbox.path("bin"));
  sandbox.write("bin/xdg-open", '#!/bin/sh\necho "$@" >opened.txt\n');
  chmodSync(sandbox.path("bin/xdg-open"), 0o755);
  sandbox.options.env.PATH = sandbox.path("bin");
  const address = await sandbox.serveAndOpen("mine.toml");
  await eventually(() => sandbox.read("opened.txt"), /\.html\n/);
  const opened = sandbox.read("opened.txt").trim();
  assert.ok(!opened.includes(address.split("/")[3]), opened);
  assert.equal(statSync(opened).mode & 0o777, 0o600);
  const page = await sandbox.open(pathToFileURL(opened).href, { leadsTo: address });
  await page.waitForURL(`${address}*`);
  await page.getByRole("link", { name: "Play", exact: true }).waitFor();
});

test("the studio plays through localhost and a forwarded port", async (t) => {
  const sandbox = new Sandbox(t, OTHELLO);
  const { port, pathname } = new URL(await sandbox.serve("mine.toml"));
  const forwarder = createServer((near) => {
    const far = connect(port, "127.0.0.1");
    near.pipe(far).pipe(near);
    for (const end of [near, far]) end.on("error", () => [near.destroy(), far.destroy()]);
  }).listen(0, "127.0.0.1");
  await once(forwarder, "listening");
  t.after(() => forwarder.close());
  const page = await sandbox.open(`http://localhost:${forwarder.address().port}${pathname}#play`);
  await play(page, "f5");
});
