// Draws docs/explorer.png again. Given a folder, it also saves the page there in several states.

import { join } from "node:path";
import { DESKTOP, PHONE, ROOT, startBrowser, startServer } from "./harness.js";

const SAMPLE = "?position=-.*%2B^.^682.7..7&roles=positive-first";
const STATES = {
  start: "",
  middle: SAMPLE,
  open: "?position=.%2B.2.13&roles=open&digits=1-9",
  end: "?position=-^*^//-99120379",
  faulty: "?position=(1%2B2",
  parell: "?game=parell&played=2,3,4,1,3",
};

const [server, browser] = await Promise.all([startServer(), startBrowser()]);

async function shoot(path, query, device, { unfold = false, fullPage = false } = {}) {
  const page = await browser.newPage({ ...device, reducedMotion: "reduce" });
  await page.goto(server.url + query, { waitUntil: "networkidle" });
  await page.locator(".busy").waitFor({ state: "detached", timeout: 120_000 });
  const empty = page.locator(".cell:not(.filled):visible");
  if (query && (await empty.count()) > 0)
    await empty.nth(Math.max(0, (await empty.count()) - 2)).click();
  if (unfold)
    for (const summary of await page.locator("summary:visible").all()) await summary.click();
  await page.mouse.move(0, 0);
  await page.evaluate(() => scrollTo(0, 0));
  await page.screenshot({ path, fullPage });
  await page.close();
}

await shoot(join(ROOT, "docs/explorer.png"), SAMPLE, { viewport: { width: 1180, height: 790 } });
const folder = process.argv[2];
for (const [state, query] of folder ? Object.entries(STATES) : []) {
  const options = { unfold: state === "open", fullPage: true };
  const colorScheme = state === "open" ? "dark" : "light";
  await shoot(join(folder, `${state}-desktop.png`), query, { ...DESKTOP, colorScheme }, options);
  await shoot(join(folder, `${state}-phone.png`), query, { ...PHONE, colorScheme }, options);
}
await browser.close();
server.stop();
