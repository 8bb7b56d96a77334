// Draws docs/explorer.png again. Given a folder, it instead saves the page there in several states,
// or in those that are named after it.

import { join } from "node:path";
import { LAPTOP, PHONE, ROOT, SMALL_PHONE, startChromium, startServer } from "./harness.js";

const SAMPLE = "?position=-.*%2B^.^682.7..7";
/** Each state's address, and the names of the buttons to press there. */
const STATES = {
  welcome: [""],
  middle: [SAMPLE, "Just explore", "Cell 12:"],
  open: [
    "?position=.%2B.2.13&roles=open&digits=1-9",
    "Just explore",
    "Variants",
    "Keys",
    "Cell 4:",
  ],
  pairing: ["?position=*.%2B...^1...2.05&pairs=on&hints=off", "Just explore", "Why Positive"],
  tall: [
    "?position=(((2?8)-(6?_))?((3-_)?(8^9)))?(((6/7)?(_?_))%2B((1*7)?(_-9)))",
    "Just explore",
    "Cell 18:",
  ],
  end: ["?position=-^*^//-99120379&engine=second", "Just explore"],
  shape: [
    "?position=((1?_)-(_*4))?(_?7)&any_shape=true&target=5&supply=digits=1,ops=2",
    "Just explore",
    "Variants",
  ],
  supply: ["", "Just explore", "No copying", "Why these rules", "Cell 3:"],
  faulty: ["?position=(1%2B2"],
  parell: ["?game=parell&played=2,3,4,1,3"],
};

const [server, browser] = await Promise.all([startServer([]), startChromium()]);

/**
 * @param {string} path
 * @param {string[]} state
 * @param {import("playwright-core").BrowserContextOptions} device
 */
async function shoot(path, [query, ...buttons], device, fullPage = false) {
  const page = await browser.newPage({ ...device, reducedMotion: "reduce" });
  await page.goto(server.url + query);
  for (const name of buttons) await page.getByRole("button", { name }).press("Enter");
  await page.locator('[aria-busy="false"]:not(:has(.busy))').waitFor({ timeout: 120_000 });
  await page.evaluate(() => (document.activeElement.blur(), scrollTo(0, 0)));
  await page.screenshot({ path, fullPage });
  await page.close();
}

const [folder, ...wanted] = process.argv.slice(2);
if (folder) {
  for (const name of wanted.length > 0 ? wanted : Object.keys(STATES)) {
    const colorScheme = name === "open" ? "dark" : "light";
    for (const device of [LAPTOP, PHONE, SMALL_PHONE]) {
      const path = join(folder, `${name}-${device.viewport.width}.png`);
      await shoot(path, STATES[name], { ...device, colorScheme }, name === "open");
    }
  }
} else {
  // The picture ends between two cards.
  const size = { viewport: { width: 1180, height: 752 } };
  await shoot(join(ROOT, "docs/explorer.png"), [SAMPLE, "Cell 12:"], size);
}
await browser.close();
server.stop();
