// Parell guanya: its game, its fields and its table.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE } from "../harness.js";
import * as user from "../user.js";

const { applied, button, go, key, open, option, press, read, shows, type } = user;

const CURRENT = 'td[aria-current="true"]';

/** @param {import("playwright-core").Locator} message */
async function assertInView(message) {
  await message.evaluate(() => new Promise(requestAnimationFrame));
  const { y, height } = await message.boundingBox();
  assert.ok(y >= 0 && y + height <= PHONE.viewport.height + 1, `the message is at ${y}`);
}

test("Parell guanya is played to the end beside its table", async (t) => {
  const page = await open(t, "?position=...");
  await press(button(page, "Parell guanya"));
  await shows(page, "#welcome p", /whoever holds an even number wins/);
  await shows(page, `.key small, ${CURRENT}`, "Second|First|Second|Second|2");
  await page.locator("#counters").fill("7");
  await type(page, "Enter");
  await shows(page, `#verdict, ${CURRENT}`, "Second player wins with best play|lost");
  await press(option(page, "Engine plays", "Second"), key(page, "4"));
  await shows(page, "#headline, #prompt", /^1 of 7 counters left\|The engine took 2\./);
  await press(key(page, "1"));
  await shows(page, "#result p", "The engine wins|The winner holds 2, which is even.");
});

test("a field is left alone while the engine moves", async (t) => {
  const page = await open(t, "?game=parell&engine=first");
  await page.locator("#counters").fill("31");
  await type(page, "Tab", "1", "-");
  await shows(page, "#headline, #turn", /^\d+ of 31 counters left\|Second player \(you\)/);
  await type(page, "6", "Enter");
  await shows(page, "#takes, .key b", "1|2|3|4|5|6|1-6");
});

test("a bad value gets a message in view, and the game and its engine go on", async (t) => {
  const page = await open(t, "?game=parell&counters=21&engine=second", PHONE);
  await type(page, "1");
  for (const [field, text] of [
    ["counters", "abc"],
    ["counters", "2-7"],
    ["counters", ""],
    ["takes", " "],
  ]) {
    await page.locator(`#${field}`).fill(text);
    await type(page, "Enter");
    await shows(page, `#${field}-problem`, new RegExp(`^${field}: [^\`]+$`, "i"));
    await assertInView(page.locator(`#${field}-problem`));
    await type(page, "Escape");
    await shows(page, "#counters, #takes, .problem", "21|1-4||");
  }
  await shows(page, "#prompt", /^The engine took/);

  const before = await read(page, "#headline");
  await page.locator("#counters").fill("abc");
  await press(button(page, "New game"));
  await applied(page);
  assert.equal(await read(page, "#headline"), before);
  assert.match(await read(page, "#notices p"), /^Counters: /);
  await assertInView(page.locator("#notices p"));
  await press(key(page, "1"));
  await shows(page, "#counters, .problem, #notices", "21|||");
});

test("the table is told in few words", async (t) => {
  const page = await open(t, "?game=parell&counters=100&takes=1-60");
  await shows(page, `#table-note, ${CURRENT}`, /every pile is a draw\.\|draw: 1–60$/);
  await go(page, "?game=parell");
  await shows(page, "#table-note", /the results repeat every 6 piles\.$/);
});
