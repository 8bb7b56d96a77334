// Servers that are slow, stopped, hung or broken.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startServer } from "../harness.js";
import * as user from "../user.js";

const { applied, button, chosenIn, key, network, open, option, press, read, shows, type } = user;

const SILENT = /^The server does not answer\. Is algebrol serve running\?/;

test("the engine carries on in both games when its server is started again", async (t) => {
  let server = await startServer(["--no-db"]);
  t.after(() => server.stop());
  for (const [query, expected] of [
    ["?position=...", "_+_"],
    ["?game=parell", "25 of 27 counters left"],
  ]) {
    const page = await open(t, server.url + query);
    await server.stop();
    await press(option(page, "Engine plays", "First"));
    await shows(page, "#notices", SILENT);
    server = await startServer(["--no-db"], server.port);
    await shows(page, "#headline, #notices", `${expected}|`);
  }
});

test("quick actions under delay all count, in order", async (t) => {
  const page = await open(t, "?position=...");
  await press(button(page, "Variants"));
  await network(page, () => 200);
  await press(...[..."13579"].map((digit) => option(page, "Digits", digit)));
  await type(page, "/");
  await applied(page);
  assert.equal(await read(page, `#headline, ${chosenIn("Digits")}`), "_/_|0|2|4|6|8");
});

test("a button that was drawn for an earlier position plays nothing", async (t) => {
  const page = await open(t, "?game=parell");
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await network(page, () => released);
  await press(key(page, "2"), key(page, "4"));
  release();
  await applied(page);
  assert.equal(await read(page, "#headline"), "25 of 27 counters left");
});

test("nor does one that is held down while the position changes", async (t) => {
  const page = await open(t, "?game=parell");
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await network(page, () => released);
  await press(key(page, "2"));
  await key(page, "4").hover();
  await page.mouse.down();
  const answered = page.waitForEvent("requestfinished");
  release();
  await answered;
  await page.waitForTimeout(200);
  await page.mouse.up();
  await applied(page);
  assert.equal(await read(page, "#headline"), "25 of 27 counters left");
});

test("a symbol that lands late leaves the focus in a field", async (t) => {
  const page = await open(t, "?position=...");
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await network(page, () => released);
  await type(page, "-");
  await page.locator("#position").focus();
  release();
  await shows(page, "#headline", "_-_");
  await applied(page);
  assert.equal(await page.evaluate(() => document.activeElement?.tagName), "INPUT");
});

test("while a request waits, Enter presses the button in focus unless it ends a number", async (t) => {
  for (const [takes, digits, expected] of [
    ["1-4", ["2"], "25 of 27 counters left|false"],
    ["1-12", [], "27 of 27 counters left|false"],
    ["1-12", ["1"], "26 of 27 counters left|true"],
  ]) {
    const page = await open(t, `?game=parell&takes=${takes}&played=3`);
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await network(page, () => released);
    const hints = button(page, "Show who wins");
    await hints.focus();
    await type(page, "n", ...digits, "Enter");
    release();
    await applied(page);
    const shown = [await read(page, "#headline"), await hints.getAttribute("aria-checked")];
    assert.equal(shown.join("|"), expected);
  }
});

test("while requests fail the controls show the game as it is, and then it catches up", async (t) => {
  const page = await open(t, "?position=...");
  let fate = "fail";
  await network(page, () => fate);
  await press(option(page, "Height", "2"));
  await shows(page, "#notices", SILENT);
  assert.equal(await read(page, `#headline, ${chosenIn("Height")}`), "_?_|1");
  fate = 0;
  await shows(page, `#headline, ${chosenIn("Height")}, #notices`, "(_?_)?(_?_)|2|");
});

test("a hung server is reported within seconds, and no verdict is made up", async (t) => {
  const page = await open(t, "?position=...");
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await network(page, (url) => (url.includes("/board") ? 0 : released));
  await type(page, "-");
  // The page takes four seconds. The rest is for a busy machine.
  await page.locator("#notices .busy").waitFor({ timeout: 12_000 });
  assert.match(await read(page, "#notices"), SILENT);
  assert.equal(await read(page, "#verdict"), "Searching…");
  release();
  await shows(page, "#verdict, #notices", "Draw with best play|");
});

test("a search that fails gives the server's words, and can be tried again", async (t) => {
  const page = await open(t, "?position=...");
  await shows(page, "#verdict", /^Positive/);
  const broken = { status: 500, json: { error: "`small.agdb` is damaged" } };
  await page.route(/\/api\/query/, (route) => route.fulfill(broken), { times: 1 });
  await type(page, "-");
  await shows(page, "#verdict, #notices p", "Unknown|small.agdb is damaged");
  await press(button(page, "Try again"));
  await shows(page, "#verdict, #notices", "Draw with best play|");
});
