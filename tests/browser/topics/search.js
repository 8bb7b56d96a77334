// Searches that take a while, or do not end: the marks fill in, and the rest is called unknown.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { PHONE } from "../harness.js";
import * as user from "../user.js";

const { button, cell, go, open, press, read, shows, write } = user;

const TALL = "?position=(((2-8)-(6*_))?((3-1)*(8-2)))%2B(((6/1)-(2*_))%2B((1*7)?(4-9)))";

/**
 * Has the server give up on what `isHard` picks, as if its time had run out.
 * @param {import("playwright-core").Page} page
 * @param {(query: URLSearchParams) => boolean | Promise<boolean>} isHard
 */
const giveUp = (page, isHard) =>
  page.route(/\/api\/query/, async (route) => {
    const url = route.request().url();
    const json = await (await fetch(url)).json();
    const possible = json.to_move === "unclaimed" ? ["first", "second"] : ["positive", "negative"];
    const unknown = { winner: "unknown", possible: [...possible, "draw"] };
    const moves = json.moves?.map((move) => ({ ...move, ...unknown }));
    const hard = await isHard(new URL(url).searchParams);
    await route
      .fulfill({ json: hard ? { ...json, ...unknown, best_play: [], moves } : json })
      .catch(() => {});
  });

test("a slow search shows, blocks nothing, and ends with the marks of a quick one", async (t) => {
  const query = "?position=(5%2B_)?(2?1)&roles=open";
  const page = await open(t, query);
  await shows(page, "#verdict, .key small", /^\w[\w ]*(\|\w+){7}$/);
  const quick = await read(page, "#verdict, .key small");

  let release;
  const released = new Promise((resolve) => (release = resolve));
  await giveUp(page, (query) => !query.has("detail") || released.then(() => false));
  await go(page, query);
  await shows(page, "#verdict, #activity", "Searching…|Searching: 0 of 22 proven");
  await write(page, 4, "7");
  await shows(page, "#board .value", "12");
  await press(button(page, "Undo"), cell(page, 0));
  release();
  await shows(page, "#verdict, .key small", quick);
});

test("at height 4 what is not proven is unknown, until a longer search proves it", async (t) => {
  const page = await open(t, TALL);
  await shows(
    page,
    "#verdict, .key small",
    /^\w[\w ]* with best play(\|(Positive|Negative|Draw)){5}$/,
  );
  const proven = await read(page, "#verdict, .key small");

  let isHard = true;
  await giveUp(page, () => isHard);
  await go(page, TALL);
  await shows(page, "#activity", "30 of 30 unknown. Search longer");
  assert.equal(await read(page, "#verdict, .key small"), Array(6).fill("Unknown").join("|"));
  assert.ok(await button(page, "Best move").isDisabled());
  isHard = false;
  await press(button(page, "Search longer"));
  await shows(page, "#verdict, .key small", proven);
});

test("a game of height 4 is played on a phone, with the keys in view", async (t) => {
  const page = await open(t, `${TALL}&engine=second&to_move=positive`, PHONE);
  const { width, height } = await cell(page, 18).boundingBox();
  assert.ok(width >= 32 && height >= 32);
  await press(cell(page, 18));
  const keys = await page.locator(".keys").boundingBox();
  assert.ok(keys.y + keys.height <= PHONE.viewport.height + 1);
  await press(user.key(page, "0"));
  await shows(page, "#prompt", /^The engine wrote/);
  await shows(page, "#headline", /\(6\*0\)/);
});

test("the distance is shown, with a line that is settled just then", async (t) => {
  const page = await open(t, "?position=(_%2B_)/(4-_)");
  const settled = "Positive wins however the rest is filled.";
  await shows(page, "#distance", `Settled in 3 moves: then ${settled}`);
  await press(page.locator("#line li button").nth(1));
  await shows(page, "#distance", `Settled in 1 move: then ${settled}`);

  await go(page, "?position=(3%2B_)%2B(4*_)");
  await shows(page, "#distance", `Settled: now ${settled}`);
  assert.equal(await page.locator("#line .spare").count(), 2);
  await go(page, "?position=_-_&to_move=negative&digits=1");
  await shows(page, "#verdict, #distance", "Draw with best play|");

  await go(page, "?position=%2B%2B%2B%2B%2B..........");
  await shows(page, "#distance", "How long it takes is unknown. Find out");
  await press(button(page, "Find out"));
  await shows(page, "#distance", /^Settled in \d+ moves/);
});

test("a distance that is not found is unknown, and its line waits for the mouse to leave", async (t) => {
  const query = "?position=(_?_)?(_?_)";
  const page = await open(t, "?position=.");
  let isHard = true;
  await page.route(/distance=true/, async (route) => {
    const json = await (await fetch(route.request().url())).json();
    const stopped = { distance: null, shortfall: "time" };
    // Another order of the same moves is surely not the line that is drawn.
    const other = { best_play: json.best_play.toReversed() };
    await route.fulfill({ json: { ...json, ...(isHard ? stopped : other) } }).catch(() => {});
  });
  await go(page, query);
  await shows(page, "#distance", "How long it takes is unknown. Find out");
  const line = await read(page, "#line li");

  isHard = false;
  await page.mouse.move(...(await user.middle(page.locator("#line li button").first())));
  await button(page, "Find out").dispatchEvent("click");
  await shows(page, "#distance", /^Settled in/);
  assert.equal(await read(page, "#line li"), line);
  await page.mouse.move(0, 0);
  await page.waitForFunction(
    (line) =>
      [...document.querySelectorAll("#line li")].map((li) => li.textContent).join("|") !== line,
    line,
  );
});

test("a slow distance holds up no move, and only one is asked for at a time", async (t) => {
  const page = await open(t, "?position=1*2");
  let [asked, release] = [0, () => {}];
  const released = new Promise((resolve) => (release = resolve));
  await user.network(page, (url) => (url.includes("distance") ? ((asked += 1), released) : 0));
  await Promise.all([page.waitForRequest(/distance/), go(page, "?position=(_%2B_)/(4-_)")]);
  await write(page, 6, "1");
  await shows(page, "#verdict, #distance", /^Positive wins with best play\|Finding/);
  await sleep(user.MOMENT);
  assert.equal(asked, 1);
  release();
  await shows(page, "#distance", /^Settled in 2 moves/);
});
