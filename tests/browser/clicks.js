// Times clicks in seeded random games at height 3: from the click on a symbol until the page holds
// the new verdict, line and every mark. The arguments go to `algebrol serve`.

import { DESKTOP, startBrowser, startServer } from "./harness.js";

const GAMES = 8;

/** Runs in the page. Gives the milliseconds for each move of one game. */
async function playGame(seed) {
  const pick = (selector) => {
    const found = document.querySelectorAll(selector);
    seed = (seed * 48271) % 2147483647;
    return found[seed % found.length];
  };
  const settled = () =>
    new Promise((resolve) => {
      const check = () => document.querySelector(".busy") || (observer.disconnect(), resolve());
      const observer = new MutationObserver(check);
      observer.observe(document.getElementById("activity"), { attributes: true });
      check();
    });
  const times = [];
  await settled();
  for (let cell; (cell = pick(".cell:not(.filled)"));) {
    cell.click();
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 20)));
    const started = performance.now();
    pick("#picker .option").click();
    await settled();
    times.push(performance.now() - started);
  }
  if (document.querySelector(".problem:not([hidden])")) throw new Error("a request failed");
  return times;
}

const [server, browser] = await Promise.all([
  startServer(...process.argv.slice(2)),
  startBrowser(),
]);
const page = await browser.newPage({ ...DESKTOP, reducedMotion: "reduce" });
for (const roles of ["positive-first", "negative-first", "open"]) {
  const times = [];
  for (let game = 1; game <= GAMES; game += 1) {
    await page.goto(`${server.url}?roles=${roles}`);
    await page.locator(".cell").first().waitFor();
    times.push(...(await page.evaluate(playGame, 1_000_003 * game + roles.length)));
  }
  times.sort((a, b) => a - b);
  const at = (share) => `${times[Math.ceil(share * times.length) - 1].toFixed(0)} ms`;
  console.log(
    `${roles}: ${times.length} clicks, median ${at(0.5)}, 95% ${at(0.95)}, slowest ${at(1)}`,
  );
}
await browser.close();
server.stop();
