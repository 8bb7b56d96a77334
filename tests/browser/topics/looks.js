// Small screens, and accessibility.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import axe from "axe-core";
import { LAPTOP, ROOT, SMALL_PHONE } from "../harness.js";
import { applied, go, open, shows } from "../user.js";

/** @param {import("playwright-core").Page} page */
async function unfoldAll(page) {
  await page
    .locator('[aria-expanded="false"]')
    .evaluateAll((all) => all.forEach((each) => each.click()));
  await applied(page);
}

test("at 320 px nothing overflows or is cut, and the whole verdict stays in view", async (t) => {
  const page = await open(t, "?position=.", SMALL_PHONE);
  for (const query of [
    "?position=-^^^^^^9998979.&roles=open",
    "?position=(((9^9)^(9^8))-((7/9)^(1/3)))*(((9^9)/(8^9))-((2-9)*(9^_)))",
    "?position=((1-_)*(2^_))^(3/4)&any_shape=true&supply=digits=1,ops=12&target=-1/2",
    "?game=parell&counters=59&takes=1-12&played=12,1,12,1,12,1,12",
    "?game=parell&counters=199&takes=1-12",
  ]) {
    await go(page, query);
    await shows(page, "#verdict", /with best play$/);
    await unfoldAll(page);
    const faults = await page.evaluate(() => {
      const isCut = (/** @type {Element} */ each) => {
        const { left, right } = each.getBoundingClientRect();
        return left < 0 || right > 320 || each.scrollWidth > each.clientWidth + 1;
      };
      const values = [...document.querySelectorAll("#board .value")];
      const overlaps = (/** @type {Element} */ each) => {
        const one = each.getBoundingClientRect();
        return values.some((another) => {
          const other = another.getBoundingClientRect();
          const across = one.left < other.right - 1 && other.left < one.right - 1;
          return another !== each && across && one.top < other.bottom && other.top < one.bottom;
        });
      };
      const parts = document.querySelectorAll(
        ".card, .value, .key, .hand, .choice button, .standing",
      );
      return [...[...parts].filter(isCut), ...values.filter(overlaps)].map(
        (each) => each.textContent,
      );
    });
    assert.deepEqual(faults, [], query);
    await page.evaluate(() => scrollTo(0, 900));
    const { y, height } = await page.locator("#verdict small").boundingBox();
    assert.ok(y >= 0 && y + height < 150, `the verdict is at ${y}`);
  }
});

test("axe finds no fault, by day or by night", async (t) => {
  for (const [device, colorScheme, queries] of [
    [LAPTOP, "light", ["?position=(5+_)?(2-7)&roles=open&x=1", "?game=parell&counters=7"]],
    [
      SMALL_PHONE,
      "dark",
      [
        "?position=(5+_)?(2-7)&pairs=on",
        "?position=5?_&supply=digits=1&target=3",
        "?game=parell&counters=3&played=3",
      ],
    ],
  ]) {
    const page = await open(t, "?position=.", { ...device, colorScheme, reducedMotion: "reduce" });
    for (const query of queries) {
      await go(page, query);
      await shows(page, "#verdict", /wins|Draw/);
      await unfoldAll(page);
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() =>
        window.axe.run({ resultTypes: ["violations"] }),
      );
      const faults = violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`);
      assert.deepEqual(faults, [], query);
    }
  }
});

test("the page's copy of Preact is the pinned release", () => {
  const text = (/** @type {string} */ path) => readFileSync(join(ROOT, path), "utf8");
  const copy = text("src/bin/algebrol/web/page/vendor/preact.js");
  const release = text("tests/browser/node_modules/preact/dist/preact.mjs");
  assert.equal(copy.split("*/\n")[1].trim(), release.split("//# sourceMappingURL")[0].trim());
});
