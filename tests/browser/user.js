// What a person does on the page, and sees there.

import assert from "node:assert/strict";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { LAPTOP, startChromium, startServer } from "./harness.js";

/** @import { BrowserContextOptions, Locator, Page } from "playwright-core" */
/** @import { TestContext } from "node:test" */

const PATIENCE = Number(process.env.PATIENCE ?? 60_000);
/** A little longer than the page's double click, and than its engine's pause. */
export const MOMENT = 600;

export const [server, browser] = await Promise.all([startServer(["--no-db"]), startChromium()]);
after(() => Promise.all([browser.close(), server.stop()]));

/**
 * Opens the page. The test fails if a script throws or the content security policy objects.
 * @param {TestContext} t
 * @param {string} address Whole, or only its query.
 * @param {BrowserContextOptions} device
 */
export async function open(t, address, device = LAPTOP) {
  const page = await browser.newPage(device);
  page.setDefaultTimeout(PATIENCE);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => {
    const isFault = message.type() === "error" && !message.text().startsWith("Failed to load");
    if (isFault) faults.push(message.text());
  });
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await go(page, address);
  return page;
}

/**
 * @param {Page} page
 * @param {string} address
 */
export async function go(page, address) {
  await page.goto(new URL(address, server.url).href);
  await applied(page);
}

/**
 * Waits until every action has taken effect.
 * @param {Page} page
 */
export async function applied(page) {
  await page.evaluate(async (patience) => {
    const deadline = Date.now() + patience;
    do {
      if (Date.now() > deadline) throw new Error("the actions have not taken effect");
      await new Promise((resolve) => setTimeout(resolve, 10));
    } while (!document.querySelector('.game[aria-busy="false"] #board'));
  }, PATIENCE);
}

/**
 * The texts of all that `selector` matches, joined by `|`.
 * @param {Page} page
 * @param {string} selector
 */
export const read = (page, selector) =>
  page.evaluate((selector) => {
    const found = [...document.querySelectorAll(selector)];
    return found.map((each) => (each.matches("input") ? each.value : each.textContent)).join("|");
  }, selector);

/**
 * Waits until what `selector` matches reads as `expected`.
 * @param {Page} page
 * @param {string} selector
 * @param {string | RegExp} expected
 */
export async function shows(page, selector, expected) {
  const check = expected instanceof RegExp ? assert.match : assert.equal;
  for (const deadline = Date.now() + PATIENCE; ; await sleep(40)) {
    try {
      return check(await read(page, selector), expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** @type {(page: Page, number: number) => Locator} */
export const cell = (page, number) => page.locator(`[aria-label^="Cell ${number}:"]`);
/** @type {(page: Page, face: string) => Locator} */
export const key = (page, face) => page.locator(`.key:has(b:text-is("${face}"))`);
/** @type {(page: Page, name: string) => Locator} */
export const button = (page, name) => page.locator(`button:has-text("${name}")`);
/** @type {(page: Page, group: string, name: string) => Locator} */
export const option = (page, group, name) =>
  page.locator(`[aria-label="${group}"] button:text-is("${name}")`);
/** @type {(group: string) => string} */
export const chosenIn = (group) => `[aria-label="${group}"] [aria-pressed="true"]`;

/**
 * The middle of a control, once it is in view and can be pressed.
 * @param {Locator} control
 */
export async function middle(control) {
  await control.and(control.page().locator(':not([aria-disabled="true"])')).waitFor();
  return control.evaluate((element) => {
    element.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  });
}

/** @type {WeakMap<Page, { x: number, y: number, time: number }>} */
const lastPress = new WeakMap();

/**
 * Clicks or taps each control once: never so soon after the last, in its place, as to be a double.
 * @param {Locator[]} controls
 */
export async function press(...controls) {
  for (const control of controls) {
    const page = control.page();
    const [x, y] = await middle(control);
    const last = lastPress.get(page);
    if (last && Math.hypot(x - last.x, y - last.y) < 25)
      await sleep(last.time + MOMENT - Date.now());
    await (isPhone(page) ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
    lastPress.set(page, { x, y, time: Date.now() });
  }
}

/** @param {Page} page */
export const isPhone = (page) => page.viewportSize().width < 500;

/** @type {(page: Page, number: number, symbol: string) => Promise<void>} */
export async function write(page, number, symbol) {
  await press(cell(page, number));
  await applied(page);
  await press(key(page, symbol));
  await applied(page);
}

/** @type {(page: Page, ...keys: string[]) => Promise<void>} */
export async function type(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** @type {(page: Page, text: string) => Promise<void>} */
export async function paste(page, text) {
  await page.locator("#position").fill(text);
  await press(button(page, "Load"));
  await applied(page);
}

/**
 * Puts a faulty network between the page and the API.
 * @param {Page} page
 * @param {(url: string) => number | "fail" | Promise<unknown>} fate A delay, or what to wait for.
 */
export const network = (page, fate) =>
  page.route(/\/api\//, async (route) => {
    const chosen = fate(route.request().url());
    await (typeof chosen === "number" ? sleep(chosen) : chosen);
    // The page may have given the request up meanwhile.
    await (chosen === "fail" ? route.abort() : route.continue()).catch(() => {});
  });
