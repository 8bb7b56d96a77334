// Times clicks in seeded random games at height 3: from the click on a symbol until the page holds
// the new verdict, line and every mark. The arguments go to `algebrol serve`.

import { LAPTOP, startChromium, startServer } from "./harness.js";

const GAMES = 4;

/**
 * Runs in the page. Gives the milliseconds for each move of one game.
 * @param {number} seed
 */
async function playGame(seed) {
  // Long enough for the page to begin on the distance, as it does while a person thinks.
  const THINKING = 350;
  const pick = (/** @type {string} */ selector) => {
    const found = document.querySelectorAll(selector);
    seed = (seed * 48271) % 2147483647;
    return found[seed % found.length];
  };
  const isSettled = () =>
    document.querySelector('.game[aria-busy="false"]:not(:has(#board .busy))');
  const until = (/** @type {() => unknown} */ isDone) =>
    new Promise((resolve) => {
      const check = () => isDone() && (observer.disconnect(), resolve());
      const observer = new MutationObserver(check);
      observer.observe(document.body, { subtree: true, childList: true, attributes: true });
      check();
    });
  const times = [];
  await until(isSettled);
  for (let cell; (cell = pick("#board .cell:not(.filled)"));) {
    cell.click();
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, THINKING)));
    const started = performance.now();
    pick(".keys .key").click();
    await until(() => cell.matches(".filled") && isSettled());
    times.push(performance.now() - started);
    if (document.querySelector("#notices p")) throw new Error("a request failed");
  }
  return times;
}

const [server, browser] = await Promise.all([startServer(process.argv.slice(2)), startChromium()]);
const page = await browser.newPage({ ...LAPTOP, reducedMotion: "reduce" });
for (const roles of ["positive-first", "negative-first", "open"]) {
  const times = [];
  for (let game = 1; game <= GAMES; game += 1) {
    await page.goto(`${server.url}?roles=${roles}`);
    await page.locator("#board").waitFor();
    times.push(...(await page.evaluate(playGame, 1_000_003 * game + roles.length)));
  }
  times.sort((a, b) => a - b);
  const at = (/** @type {number} */ share) =>
    `${times[Math.ceil(share * times.length) - 1].toFixed(0)} ms`;
  console.log(
    `${roles}: ${times.length} clicks, median ${at(0.5)}, 95% ${at(0.95)}, slowest ${at(1)}`,
  );
}
await browser.close();
server.stop();
