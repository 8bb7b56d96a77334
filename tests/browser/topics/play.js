// Playing Álgebrol: the first minute, the marks, the engine, the rules and the pairing.

import assert from "node:assert/strict";
import { test } from "node:test";
import { SMALL_PHONE } from "../harness.js";
import * as user from "../user.js";

const { button, cell, chosenIn, go, key, open, option, press, read, shows, write } = user;

test("the first screen says what the game is, and offers one against the engine", async (t) => {
  const page = await open(t, "", SMALL_PHONE);
  await shows(page, "#welcome > p", /^Two players take turns[^.]*\. Positive wins[^.]*\.$/);
  const { y, height } = await button(page, "Play the engine").boundingBox();
  assert.ok(y + height < SMALL_PHONE.viewport.height);

  const example = await read(page, ".example code");
  const answer = await fetch(`${user.server.url}api/board?position=${example}`);
  const { compact, cells } = await answer.json();
  assert.equal((await read(page, ".example .cell")).replaceAll("|", ""), compact);
  const values = cells.slice(0, 3).map(({ value }) => value.text);
  assert.equal(await read(page, ".example .value"), values.join("|"));

  await press(button(page, "Play the engine"));
  await shows(page, "#turn, #verdict", "Positive (you) to move|");
  await write(page, 0, "+");
  await shows(page, "#prompt", /^The engine wrote . in cell \d+\. Choose an empty cell\.$/);
});

test("the post's sample game is played to the end, undone and redone", async (t) => {
  const page = await open(t, "?hints=off");
  await shows(page, "#headline", "((_?_)?(_?_))?((_?_)?(_?_))");
  for (const symbol of "-+++^/*26810993") await user.type(page, symbol, "ArrowRight");
  await shows(page, "#headline, #verdict", "((2+6)+(8^1))-((0/9)+(9*3))|Negative wins");
  await shows(page, "#board .value", "-11|16|27|8|8|0|27");

  await press(button(page, "Show who wins"), button(page, "Undo"));
  await shows(page, "#board .value", "16|8|8|0");
  await shows(page, "#turn, #verdict", "Positive to move|Positive wins with best play");
  await press(button(page, "Redo"));
  await shows(page, "#result p", "Negative wins|The tree is worth -11.|");
});

test("each symbol is marked, by label and by colour, with who then wins", async (t) => {
  const page = await open(t, "?position=3-_");
  await shows(page, ".key small", `${"Positive|".repeat(3)}Draw${"|Negative".repeat(6)}`);
  const colours = await page
    .locator(".key small")
    .evaluateAll((all) => all.map((each) => getComputedStyle(each).color));
  assert.equal(new Set(colours).size, 3);
  await page.getByRole("button", { name: "3: Draw" }).waitFor();

  await press(button(page, "Show who wins"));
  await shows(page, ".key small", "|".repeat(9));
  await shows(page, "#verdict, #line li", "");
});

test("the end says who won in the player's terms, and who claimed what", async (t) => {
  const page = await open(t, "?position=_%2B_&roles=open&engine=first&digits=1-9");
  await press(key(page, "Claim Positive"));
  await shows(page, "#turn", "Positive (you) to move");
  await shows(page, "#prompt", /^The engine wrote/);
  await press(page.locator("#board .cell:not(.filled)"), key(page, "5"));
  await shows(
    page,
    "#result p",
    /^You win as Positive\|The tree is worth \d+\.\|You claimed Positive\.$/,
  );
  for (const [query, words] of [
    ["1-2&engine=second", "The engine wins as Negative|The tree is worth -1.|"],
    ["1/0&engine=first", "Draw|The tree is undefined: it has division by zero.|"],
    ["1*2&roles=open", "Draw|The tree is worth 2.|Nobody claimed a sign, so the game is a draw."],
    [
      "((2^1)^(1/2))-((3^1)^(1/2))",
      "Negative wins|The tree is worth 2^(1/2)-3^(1/2), about -0.317837.|",
    ],
    ["((7^8)^(4*2))%2B((1*1)*(1*1))", "Positive wins|The tree is worth ≈1.21976e54.|"],
  ]) {
    await go(page, `?position=${query}`);
    await shows(page, "#result p", words);
  }
});

test("the engine plays either side, and is named only for its own moves", async (t) => {
  const page = await open(t, "?position=...&engine=first");
  await shows(page, "#headline, #turn", "_+_|Negative (you) to move");
  await write(page, 1, "0");
  await shows(page, "#verdict", "The engine wins");
  await press(button(page, "Undo"));
  await shows(page, "#headline", "_+_");
  assert.ok(await button(page, "Undo").isDisabled());

  await go(page, "?position=.......&engine=second");
  await press(page.locator("#line li button").nth(1));
  await shows(page, "#prompt", /^Negative wrote/);
  // The line of best play replaces the first one when the distance comes.
  await shows(page, "#distance", /^Settled/);
  const ending = await page.locator("#line code").textContent();
  await press(page.locator("#line li button").last());
  await shows(page, "#headline, #verdict", `${ending}|You win`);
});

test("a claimed sign stays with its owner through a change of rules", async (t) => {
  const page = await open(t, "?position=.......&roles=open&engine=second&ops=%2B&digits=0,1");
  await press(key(page, "Claim Positive"));
  await shows(page, "#turn", "Positive (you) to move");
  await write(page, 6, "0");
  await shows(page, "#turn", "Positive (you) to move");
  await press(button(page, "Variants"), option(page, "Digits", "0"));
  await shows(page, chosenIn("Digits"), "1");
  await shows(page, "#turn", "Positive (you) to move");

  const before = await read(page, "#headline");
  await press(option(page, "First player", "Positive"));
  await shows(page, "#headline, #notices p", /^\(_\?_\)\?\(_\?_\)\|A sign had been claimed/);
  await press(button(page, "Undo"));
  await shows(page, "#headline, #turn, #notices p", `${before}|Positive (you) to move`);
});

test("heights, roles and rule switches change the game", async (t) => {
  const page = await open(t, "?position=0%2B_");
  await press(button(page, "Variants"), option(page, "Digits", "0"));
  await shows(page, "#headline", "_+_");
  await press(option(page, "Height", "0"), option(page, "First player", "Negative"));
  await shows(
    page,
    "#headline, #turn, #verdict",
    "_|Negative to move|Positive wins with best play",
  );
  await press(option(page, "Rules", "Original"));
  await shows(page, "#verdict", "Draw with best play");
  await press(option(page, "On zero", "Negative"));
  await shows(page, "#verdict", "Negative wins with best play");
  assert.equal(new URL(page.url()).search, "?position=.&roles=negative-first&on_zero=negative");

  await go(page, "?position=...&ops=*");
  await press(option(page, "Operators", "*"));
  await shows(
    page,
    `${chosenIn("Operators")}, #notices p`,
    "*|Ops: at least one operator is needed",
  );
  await press(option(page, "Operators", "-"));
  await shows(page, ".key b, #notices p", "-|*");
});

test("the pairing is drawn and played on request, and only where it holds", async (t) => {
  const page = await open(t, "?position=.......&roles=open");
  await press(button(page, "Why Positive wins"), button(page, "Try to beat it"));
  await shows(page, "#headline, #turn", "(1?_)?(_?_)|Negative (you) to move");
  assert.equal(await page.locator(".band").count(), 3);
  assert.match(await cell(page, 0).getAttribute("aria-label"), /paired with cell 5$/);
  for (const [number, symbol, board] of [
    [0, "-", "(1?_)-(0?_)"],
    [4, "0", "(1+0)-(0?_)"],
    [2, "/", "(1+0)-(0/1)"],
  ]) {
    await write(page, number, symbol);
    await shows(page, "#headline", board);
  }
  await shows(page, "#verdict", "The engine wins");

  for (const [query, words] of [
    ["position=(0?_)?(_?_)", /so it is not drawn here/],
    ["position=.......&root_ops=-", /does not apply/],
  ]) {
    await go(page, `?${query}&pairs=on`);
    await shows(page, "#why", words);
    assert.equal(await page.locator(".band").count(), 0);
  }
});
