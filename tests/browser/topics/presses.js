// A press does what was seen, once, and nothing moves under it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { LAPTOP, PHONE, SMALL_PHONE } from "../harness.js";
import * as user from "../user.js";

const { MOMENT, applied, button, cell, chosenIn, go, key, open, option, press, read, shows } = user;

/**
 * The page has redrawn between the two, as it has for a person.
 * @param {import("playwright-core").Locator} control
 */
async function pressTwice(control) {
  const page = control.page();
  const [x, y] = await user.middle(control);
  await sleep(MOMENT);
  if (user.isPhone(page)) {
    // Taps carry their own times, so that a busy machine cannot make two of one.
    const device = await page.context().newCDPSession(page);
    const start = Date.now() / 1000;
    for (const [index, type] of ["touchStart", "touchEnd", "touchStart", "touchEnd"].entries()) {
      const touchPoints = type === "touchStart" ? [{ x, y }] : [];
      const timestamp = start + index * 0.08;
      await device.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
      if (type === "touchEnd") await applied(page);
    }
  } else {
    await page.mouse.move(x, y);
    for (const clickCount of [1, 2]) {
      await page.mouse.down({ clickCount });
      await page.mouse.up({ clickCount });
      await applied(page);
    }
  }
}

for (const [name, device] of Object.entries({ click: LAPTOP, tap: PHONE })) {
  test(`a double ${name} is one move`, async (t) => {
    const page = await open(t, "?position=.......&roles=open", device);
    await press(cell(page, 3));
    await pressTwice(key(page, "6"));
    assert.equal(await read(page, "#headline, #turn"), "(6?_)?(_?_)|Second player to move");

    await go(page, "?position=.......");
    await pressTwice(page.locator("#line li button").first());
    assert.match(await read(page, "#compact"), /^\.*[^.]\.*$/);

    await go(page, "?game=parell");
    await pressTwice(key(page, "2"));
    assert.equal(await read(page, "#headline"), "25 of 27 counters left");
  });

  test(`a ${name} straight after typing neither misses nor loses the text`, async (t) => {
    const page = await open(t, "?game=parell&played=2", device);
    await page.locator("#counters").fill("41");
    await press(button(page, "New game"));
    await shows(page, "#headline, #counters", "41 of 41 counters left|41");

    // So many counters and takes make the board grow.
    await page.locator("#takes").fill("1-30");
    await page.locator("#counters").fill("199");
    await press(option(page, "Engine plays", "Second"));
    await shows(page, `#headline, ${chosenIn("Engine plays")}`, "199 of 199 counters left|Second");
  });
}

test("a slow click ends on the button where it began", async (t) => {
  const page = await open(t, "?game=parell");
  await page.locator("#counters").fill("abc");
  await page.mouse.move(...(await user.middle(option(page, "Engine plays", "Second"))));
  const refused = page.waitForResponse(/counters=abc/);
  await page.mouse.down();
  await refused;
  await sleep(50);
  await page.mouse.up();
  await shows(page, `#counters-problem, ${chosenIn("Engine plays")}`, /abc.*\|Second$/);
});

test("no control moves in the course of a game", async (t) => {
  for (const device of [LAPTOP, SMALL_PHONE]) {
    const page = await open(t, "", device);
    const places = () =>
      page
        .locator("#board .cell, .pad, .toolbar button, .side h2")
        .evaluateAll((all) =>
          all
            .map((each) => each.getBoundingClientRect())
            .map(({ x, y }) => [x, Math.round(y + scrollY)]),
        );
    for (const [query, keys] of [
      ["?position=.......&roles=open", [..."-^/9990"].flatMap((key) => [key, "ArrowRight"])],
      ["?game=parell&counters=9&takes=2-4", [..."441"]],
    ]) {
      await go(page, query);
      const first = await places();
      for (const key of keys) {
        await user.type(page, key);
        await applied(page);
        await page.evaluate(() => scrollTo(0, 0));
        assert.deepEqual(await places(), first, `${query} after ${key}`);
      }
      await shows(page, "#turn", "Game over");
    }
  }
});

test("a setting stays under the finger when the board above it changes size", async (t) => {
  const page = await open(t, "?position=...&hints=off", PHONE);
  const four = option(page, "Height", "4");
  const before = await user.middle(four);
  await press(four);
  await shows(page, "#compact", ".".repeat(31));
  const { y, height } = await four.boundingBox();
  assert.ok(Math.abs(y + height / 2 - before[1]) < 2);
});
