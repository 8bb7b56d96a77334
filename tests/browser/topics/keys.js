// The keyboard.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import * as user from "../user.js";

const { MOMENT, button, cell, chosenIn, go, key, open, option, press, read, shows, type } = user;

/** @param {import("playwright-core").Page} page */
const focused = (page) => page.evaluate(() => document.activeElement.ariaLabel);

test("a game is played by keyboard alone, from a fresh page", async (t) => {
  const page = await open(t, "?position=...");
  await type(page, "ArrowDown", "+", "4", "ArrowUp", "-", "ArrowRight", "ArrowRight", "7");
  await shows(page, "#headline, #verdict", "4-7|Negative wins");
  await type(page, "u", "Control+z", "r");
  await user.applied(page);
  await shows(page, "#headline, #verdict", "4-_|Positive wins with best play");
  await type(page, "b");
  await shows(page, "#verdict", "Positive wins");
  assert.match(await focused(page), /^Cell 2/);

  await type(page, "n");
  await user.applied(page);
  await cell(page, 1).focus();
  await type(page, "8");
  await shows(page, "#headline", "8?_");
});

test("a dead key writes a power, and the aliases are listed", async (t) => {
  const page = await open(t, "?position=.......");
  const device = await page.context().newCDPSession(page);
  const dead = { key: "Dead", code: "BracketLeft", modifiers: 8 };
  await device.send("Input.dispatchKeyEvent", { type: "rawKeyDown", ...dead });
  await type(page, "ArrowRight", "x", "ArrowRight", ":");
  await shows(page, "#headline", "(_*_)^(_/_)");
  await press(button(page, "Keys"));
  await shows(page, "#keys", /x : p stand for \* \/ \^/);
});

test("the chosen cell is scrolled into view, and the focus never falls to the body", async (t) => {
  const page = await open(t, "?position=.......", { viewport: { width: 700, height: 420 } });
  await type(page, "ArrowDown", "ArrowDown");
  await shows(page, ".cell:focus", "3");
  const { y, height } = await cell(page, 3).boundingBox();
  assert.ok(y > 0 && y + height <= 420, `the cell is at ${y}`);

  await go(page, "?game=parell&counters=5");
  await key(page, "4").press("Enter");
  await shows(page, "#headline", /^1 of/);
  assert.equal(await focused(page), "4");
  await key(page, "1").press("Enter");
  await shows(page, "#turn", "Game over");
  assert.equal(await focused(page), "Counters");
});

test("arrows pass over a choice without making it", async (t) => {
  const page = await open(t, "?position=...");
  await option(page, "Engine plays", "Off").focus();
  await type(page, "ArrowRight");
  await sleep(2 * MOMENT);
  await type(page, "ArrowRight", "Space");
  await shows(page, chosenIn("Engine plays"), "Second");
  assert.equal(await read(page, "#headline"), "_?_");
});

test("a take of two digits is one take", async (t) => {
  const page = await open(t, "?game=parell&takes=1-12");
  await type(page, "1", "2");
  await shows(page, ".hand p + p", " holds 12, even| holds 0, even");
  await type(page, "1");
  await shows(page, "#prompt", /^You typed 1\./);
  await type(page, "Enter", "1", "Escape", "3");
  await shows(page, ".hand p + p", " holds 15, odd| holds 1, odd");
});
