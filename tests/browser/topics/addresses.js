// Addresses, pasted positions and reloads.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import * as user from "../user.js";

const { MOMENT, applied, button, go, key, open, paste, press, read, shows, type } = user;

test("both games and their histories survive a reload", async (t) => {
  const page = await open(t, "?position=...");
  await type(page, "-", "ArrowDown", "4", "u");
  await press(button(page, "Parell guanya"), key(page, "2"));
  await shows(page, "#headline", /^25 of/);
  await page.reload();
  await press(button(page, "Álgebrol"));
  await shows(page, "#headline", "_-_");
  await page.reload();
  await press(button(page, "Redo"));
  await shows(page, "#headline", "4-_");
  await type(page, "u", "u");
  await shows(page, "#headline", "_?_");
  await press(button(page, "Parell guanya"));
  await shows(page, "#headline", /^25 of/);
  await press(button(page, "Undo"));
  await shows(page, "#headline", /^27 of/);
});

test("a claim is part of the address", async (t) => {
  const page = await open(t, "?position=(5+_)*(2?1)&roles=open&ops=+*");
  await page.getByRole("button", { name: "Claim Negative: First player wins" }).waitFor();
  await press(key(page, "Claim Positive"));
  await shows(page, "#turn", "Negative to move");
  const other = await open(t, page.url());
  const standing = "(5+_)*(2?1)|Negative to move|Positive wins with best play|1 changed";
  await shows(other, "#headline, #turn, #verdict, .tag", standing);
});

test("addresses are read as people and programs write them", async (t) => {
  const page = await open(t, "");
  for (const [address, expected] of [
    ["?position=(2+_)?(8^1)&roles=open&digits=1-9", "(2+_)?(8^1)"],
    ["?position=3-_&utm_source=letter", "3-_"],
    ["?position=%282%2B_%29+%3F+%288%5E1%29", "(2+_)?(8^1)"],
    ["?position=%282*_%29+%3F+%288%5E1%29&to-move=negative&engine=", "(2*_)?(8^1)"],
    ["?game=Parell", "27 of 27 counters left"],
    ["?game=parell&counters=27&takes=1-4&played=2,3&engine=second", "22 of 27 counters left"],
    ["?position=1-_&role=open", "1-_|This part of the address was ignored: role=open."],
  ]) {
    await go(page, address);
    assert.equal(await read(page, "#headline, #notices p"), expected);
  }
});

test("a faulty address keeps its text and its message, and the engine waits", async (t) => {
  const address = "?position=(2+_)?(8^1&engine=first";
  const page = await open(t, address);
  await sleep(2 * MOMENT);
  await shows(page, "#notices p", /^This address cannot be opened\.\|Position: column/);
  assert.equal(decodeURI(new URL(page.url()).search), address);
  assert.equal(await read(page, "#compact"), ".".repeat(15));
  await type(page, "+");
  await shows(page, "#compact, #notices p", "+..............");

  await go(page, "?position=.&roles=<b>open</b>");
  await shows(page, "#notices p + p", /^Roles: <b>open<\/b> is not one of/);
  assert.equal(await read(page, "#compact"), "+..............");
});

test("a bad position is refused as text, and a typed one or a link is read", async (t) => {
  const page = await open(t, "?position=_*_&roles=open&digits=1-3&hints=off");
  const link = page.url();
  await go(page, "?position=...");
  await paste(page, "<img src=x>");
  await shows(page, "#position-problem > *", /^Position: column 1: '<' is not.*\|<img src=x>\n\^$/);
  assert.equal(await page.locator("#paste img").count(), 0);
  await page.locator("#position").press("a");
  await shows(page, "#position-problem", "");
  await paste(page, "(".repeat(9000));
  await shows(page, "#headline, #position-problem", "_?_|The text is too long");

  await paste(page, " [2 × _] − [? ** 3] ");
  await shows(page, "#headline, #position, #position-problem", "(2*_)-(_^3)||");
  await paste(page, link);
  assert.equal(page.url(), link);
  await type(page, "u");
  await applied(page);
  await shows(page, "#headline", "(2*_)-(_^3)");
});
