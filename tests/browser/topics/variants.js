// Targets, other shapes and supplies.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, SMALL_PHONE } from "../harness.js";
import * as user from "../user.js";

const { button, cell, chosenIn, open, option, paste, press, shows, type } = user;

test("a target is shown over the tree, and decides the marks and the end", async (t) => {
  const page = await open(t, "?position=3%2B_");
  await press(button(page, "Variants"));
  await page.locator("#target").fill("five");
  await type(page, "Enter");
  await shows(page, "#terms, #target-problem", /^\|Target: five is not an integer/);
  await page.locator("#target").fill("10/2");
  await type(page, "Enter");
  await shows(page, "#terms, #target", "Positive wins above 5, and Negative below.|5");
  await shows(page, ".key small", `Negative|Negative|Draw${"|Positive".repeat(7)}`);
  await shows(page, "#why", /^The pairing/);

  await page.reload();
  await press(user.key(page, "1"));
  await shows(page, "#result p", "Negative wins|The tree is worth 4.|");
  assert.equal(await page.locator("#board .positive").count(), 0);
  await press(option(page, "Rules", "Original"));
  await shows(page, "#verdict, #terms, #target", "Positive wins||0");
});

test("a lopsided tree is chosen or pasted, played, and kept in the address", async (t) => {
  const page = await open(t, "?position=...");
  const shapes = "Cells of a lopsided tree";
  await press(button(page, "Variants"), option(page, shapes, "5"));
  await shows(page, `#headline, ${chosenIn(shapes)}`, "(_?_)?_|5");
  await shows(page, chosenIn("Height"), "");

  await paste(page, "1 - _*_");
  await shows(page, "#headline, #compact", "1-(_*_)|-1*~~..");
  await press(cell(page, 2));
  await type(page, "ArrowRight", "2");
  await shows(page, ".key small", "|".repeat(9));
  await type(page, "ArrowRight");
  await shows(page, ".key small", `Positive${"|Negative".repeat(9)}`);
  const other = await open(t, page.url());
  await shows(other, "#headline, #verdict", "1-(2*_)|Positive wins with best play");

  await press(button(other, "Why Positive wins"), button(other, "Try to beat it"));
  await shows(other, "#headline", "1?(_?_)");
  await user.write(other, 0, "-");
  await shows(other, "#headline", "1-(0?_)");
});

test("what is left of a supply is shown, and a symbol that is used up cannot be written", async (t) => {
  const page = await open(t, "?position=(7-_)?(_?_)&digits=6-9");
  await press(button(page, "Variants"));
  await page.locator("#supply").fill("digits=1,+=1");
  await type(page, "Enter");
  await shows(page, "#supply-left li", "6 ×1|7 ×0|8 ×1|9 ×1|+ ×1");
  await press(cell(page, 4));
  await shows(page, '.key[aria-disabled="true"] b', "7");
  await type(page, "7", "9");
  await shows(page, "#headline, .spent b", "(7-9)?(_?_)|7|9");
  await type(page, "u");
  await shows(page, ".spent b", "7");

  await press(option(page, "Height", "3"));
  await shows(page, "#notices p", /supply cannot fill the tree/);
  await page.reload();
  await shows(page, "#headline, #supply", "(7-_)?(_?_)|digits=1,+=1");
});

test("on a small phone the keys stay in view below a target and a supply", async (t) => {
  const page = await open(t, "?position=.......&digits=1-9&supply=digits=1&target=4", SMALL_PHONE);
  await press(button(page, "Just explore"), cell(page, 3));
  await user.applied(page);
  const [chosen, keys] = [
    await cell(page, 3).boundingBox(),
    await page.locator(".keys").boundingBox(),
  ];
  assert.ok(chosen.y + chosen.height <= keys.y, "the keys cover the cell");
  assert.ok(keys.y + keys.height <= SMALL_PHONE.viewport.height + 1, `the keys are at ${keys.y}`);
});

test("the game that the findings recommend is one click away, and is played to its end", async (t) => {
  const page = await open(t, "?position=...&engine=second");
  await press(option(page, "Rules", "No copying"));
  await shows(page, `#verdict, ${chosenIn("Rules")}`, "Positive wins with best play|No copying");
  const findings = readFileSync(join(ROOT, "docs/findings.md"), "utf8");
  const [, flags] = findings.match(/^## A game without copying[^]*?That is `(.*?)`/m);
  const rules = [...new URL(page.url()).searchParams].slice(2, -1);
  assert.deepEqual(
    rules.map((rule) => `--${rule.join(" ")}`).sort(),
    flags.split(/ (?=--)/).sort(),
  );

  for (let move = 0; move < 4; move += 1) {
    await shows(page, "#turn", "Positive (you) to move");
    await press(button(page, "Best move"));
    await user.applied(page);
  }
  await shows(page, ".outcome", "You win as Positive");
  assert.equal(await page.locator("#supply-left .spent").count(), 4);
});
