// The explorer, used as a person would, against a real server.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { DESKTOP, PHONE, startBrowser, startServer } from "./harness.js";

const PATIENCE = 30_000;
const [server, browser] = await Promise.all([startServer("--no-db"), startBrowser()]);
after(async () => {
  await browser.close();
  server.stop();
});

/** Opens the page. The test fails if a script throws or the content security policy objects. */
async function open(t, query, device = DESKTOP, prepare = async () => {}) {
  const page = await browser.newPage({ ...device, reducedMotion: "reduce" });
  page.setDefaultTimeout(PATIENCE);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => {
    if (message.type() === "error" && !message.text().startsWith("Failed to load"))
      faults.push(message.text());
  });
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await prepare(page);
  await page.goto(server.url + query);
  return page;
}

/** Waits until the texts of all that `selector` matches, joined by `|`, are or match `expected`. */
async function shows(page, selector, expected) {
  const check = expected instanceof RegExp ? assert.match : assert.equal;
  for (const deadline = Date.now() + PATIENCE; ; await sleep(20)) {
    try {
      return check((await page.locator(selector).allTextContents()).join("|"), expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

const cell = (page, number) => page.getByRole("button", { name: `Cell ${number}:` });
const button = (page, name) => page.getByRole("button", { name, exact: true });
const tick = (page, form, name, value) =>
  page.locator(`#${form} [name="${name}"][value="${value}"]`).click();

async function write(page, number, symbol) {
  await cell(page, number).click();
  await page.locator(`#picker [data-choice="${number}${symbol}"]`).click();
}

async function paste(page, text) {
  await page.getByRole("textbox", { name: "Position" }).fill(text);
  await button(page, "Load").click();
}

test("the post's sample game is played to the end, undone and redone", async (t) => {
  const page = await open(t, "");
  await shows(page, "#expression", "((_?_)?(_?_))?((_?_)?(_?_))");
  for (const [number, symbol] of [..."-+++^/*26810993"].entries())
    await write(page, number, symbol);
  await shows(page, "#expression", "((2+6)+(8^1))-((0/9)+(9*3))");
  await shows(page, "#verdict", "Negative wins");
  await shows(page, ".value:visible", "-11|16|27|8|8|0|27");

  await button(page, "Undo").click();
  await shows(page, ".value:visible", "16|8|8|0");
  await shows(page, "#turn", "Positive to move");
  await shows(page, "#verdict", "Positive wins with best play");
  await button(page, "Redo").click();
  await shows(page, "#picker .result", "The tree is worth -11.");
});

test("each symbol is marked, by label and by colour, with who then wins", async (t) => {
  const page = await open(t, "?position=3-_");
  await cell(page, 2).click();
  await shows(
    page,
    "#picker small",
    ["Positive|".repeat(3), "Draw", "|Negative".repeat(6)].join(""),
  );
  const colours = await page
    .locator("#picker small")
    .evaluateAll((all) => all.map((each) => getComputedStyle(each).color));
  assert.equal(new Set(colours).size, 3);
  await button(page, "3: Draw").waitFor();

  await page.getByLabel("Show who wins").uncheck();
  await shows(page, "#picker small", "|".repeat(9));
  await shows(page, "#verdict:visible, #line:visible", "");
});

test("a sign is claimed, and the address brings the position back", async (t) => {
  const page = await open(t, "?position=(5+_)*(2?1)&roles=open&ops=+*");
  await shows(page, "#turn", "Second player to move");
  await button(page, "Claim Negative: First player wins").waitFor();
  await button(page, "Claim Positive: Second player wins").click();
  for (let visit = 0; visit < 2; visit += 1) {
    await shows(page, "#expression", "(5+_)*(2?1)");
    await shows(page, "#turn", "Negative to move");
    await shows(page, "#verdict", "Positive wins with best play");
    await shows(page, "#picker .option", "");
    await shows(page, "#rules-changed", "1 changed");
    await page.reload();
  }
  await write(page, 2, "*");
  await shows(page, "#turn", "Positive to move");
});

test("a bad position is refused as text, and a typed one is read", async (t) => {
  const page = await open(t, "?position=...");
  await paste(page, "<img src=x>");
  await shows(page, "#paste-problem p", /^position: column 1: '<' is not a digit/);
  await shows(page, "#paste-problem pre", "<img src=x>\n^");
  assert.equal(await page.locator("#paste img").count(), 0);
  await paste(page, "(".repeat(50_000));
  await shows(page, "#paste-problem p", /too long|longer than/);
  await shows(page, "#expression", "_?_");

  await paste(page, " [2 × _] − [? ** 3] ");
  await shows(page, "#expression", "(2*_)-(_^3)");
  await shows(page, "#paste-problem:visible", "");
  await button(page, "Undo").click();
  await shows(page, "#expression", "_?_");
});

test("a faulty address gets a message and a usable board", async (t) => {
  const page = await open(t, "?position=.&roles=<b>open</b>");
  await shows(page, "#problem:visible", /^roles: `<b>open<\/b>` is not one of/);
  await write(page, 0, "+");
  await shows(page, "#compact", "+..............");
});

test("the engine plays either side, and undo steps over its moves", async (t) => {
  const page = await open(t, "?position=...&engine=first");
  await shows(page, "#turn", "Negative (you) to move");
  await shows(page, "#expression", "_+_");
  await write(page, 1, "0");
  await shows(page, "#verdict", "Positive wins");
  await button(page, "Undo").click();
  await shows(page, "#expression", "_+_");
  assert.ok(await button(page, "Undo").isDisabled());

  await tick(page, "setup", "engine", "second");
  await shows(page, "#turn", "Positive (you) to move");
  await shows(page, "#picker p", /^Engine: 0 in cell [12]\./);
});

test("heights, roles and rule switches change the game", async (t) => {
  const page = await open(t, "?position=0%2B_");
  await page.getByText("Rules", { exact: true }).click();
  await tick(page, "rules", "digits", "0");
  await shows(page, "#expression", "_+_");
  await tick(page, "setup", "height", "0");
  await shows(page, "#expression", "_");
  await tick(page, "setup", "roles", "negative-first");
  await shows(page, "#turn, #verdict", "Negative to move|Positive wins with best play");
  await button(page, "Use the default rules").click();
  await shows(page, "#verdict", "Draw with best play");
  await tick(page, "rules", "on_zero", "negative");
  await shows(page, "#verdict", "Negative wins with best play");
  assert.equal(new URL(page.url()).search, "?position=.&roles=negative-first&on_zero=negative");

  await page.goto(`${server.url}?position=...&ops=*`);
  await page.getByText("Rules 1 changed").click();
  await tick(page, "rules", "ops", "*");
  await shows(page, "#rules-problem", "ops: at least one operator is needed");
  await tick(page, "rules", "ops", "-");
  await cell(page, 0).click();
  await shows(page, "#picker strong", "-|*");
});

test("a game is played by keyboard alone", async (t) => {
  const page = await open(t, "?position=...");
  await shows(page, "#verdict", "Positive wins with best play");
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press("Tab", "Tab", "Enter", "Tab", "Tab", "Enter");
  await shows(page, "#expression", "_-_");
  await press("ArrowDown", "+", "4");
  await shows(page, "#expression", "4-_");
  await press("ArrowRight", "7");
  await shows(page, "#verdict", "Negative wins");
  await press("u", "Control+z", "r");
  await shows(page, "#expression, #verdict", "4-_|Positive wins with best play");
  await press("b");
  await shows(page, "#verdict", "Positive wins");
});

test("the line of best play can be followed to its end", async (t) => {
  const page = await open(t, "?position=.......");
  await shows(page, "#line-note", /^Leads to/);
  const ending = await page.locator("#line-note code").textContent();
  await page.locator("#line button").last().click();
  await shows(page, "#expression, #verdict", `${ending}|Positive wins`);
});

test("a slow search shows, blocks nothing, and ends with the marks of a quick one", async (t) => {
  const query = "?position=(5%2B_)?(2?1)&roles=open";
  const marks = (page) => page.locator("#picker small").allTextContents();
  const quick = await open(t, query);
  await cell(quick, 0).click();
  await shows(quick, "#picker small", /^(\w+\|){6}\w+$/);

  let release;
  const released = new Promise((resolve) => (release = resolve));
  const page = await open(t, query, DESKTOP, (page) =>
    page.route("**/api/query?*", async (route) => {
      if (!route.request().url().includes("time_limit"))
        return released.then(() => route.continue());
      const { moves } = await (await route.fetch()).json();
      const unknown = { winner: "unknown", possible: ["first", "draw", "second"] };
      await route.fulfill({
        json: { ...unknown, line: [], moves: moves.map((move) => ({ ...move, ...unknown })) },
      });
    }),
  );
  await shows(page, "#verdict, #activity", "Searching…|Searching: 0 of 22 moves");
  await write(page, 4, "7");
  await shows(page, ".value:visible", "12");
  await button(page, "Undo").click();
  await cell(page, 0).click();
  release();
  await shows(page, "#picker small", (await marks(quick)).join("|"));
  await shows(page, "#verdict", await quick.locator("#verdict").textContent());
});

test("a server that has gone is reported, and no verdict is made up", async (t) => {
  const page = await open(t, "?position=...");
  await shows(page, "#verdict", /Positive/);
  await page.route("**/api/*", (route) => route.abort());
  await write(page, 0, "-");
  await shows(page, "#problem, #verdict", /^Unknown\|The server does not answer/);
});

test("Parell guanya is played to the end beside its table", async (t) => {
  const page = await open(t, "?position=...");
  await page.getByRole("tab", { name: "Parell guanya" }).click();
  await shows(page, "#takes small", "Second|First|Second|Second");
  await shows(page, "[aria-current]", "2");
  await page.getByLabel("Counters", { exact: true }).last().fill("7");
  await page.keyboard.press("Enter");
  await shows(page, "#parell-verdict, [aria-current]", "Second player wins with best play|lost");
  await tick(page, "parell-setup", "engine", "second");
  await button(page, "4: Second player wins").click();
  await shows(page, "#pile-count", "1 of 7 counters left");
  await page.reload();
  await button(page, "1: Second player wins").click();
  await shows(
    page,
    "#parell-verdict, .hand p",
    "Second player wins|First holds 5, odd|Second holds 2, even",
  );
});

test("at phone width nothing overflows, and the verdict stays in view", async (t) => {
  for (const query of [
    "?position=-^*^//-9912037.&roles=open",
    "?game=parell&counters=199&takes=1-12",
  ]) {
    const page = await open(t, query, PHONE);
    await shows(page, ".verdict:visible", /best play/);
    if (!query.includes("parell")) await cell(page, 14).tap();
    await page.evaluate(() => {
      for (const details of document.querySelectorAll("details")) details.open = true;
      scrollTo(0, 600);
    });
    assert.equal(
      await page.evaluate(() => document.documentElement.scrollWidth),
      PHONE.viewport.width,
    );
    const { y, height } = await page.locator(".verdict:visible").boundingBox();
    assert.ok(y >= 0 && y + height < 150, `the verdict is at ${y}`);
  }
});
