// The page as it is served to a network without TLS, and in another browser.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { startFirefox, startServer } from "../harness.js";
import * as user from "../user.js";

const { applied, button, open, press, shows, type, write } = user;

test("over a network the page plays and copies its link, and other sites are refused", async (t) => {
  const server = await startServer(["--no-db", "--bind", "0.0.0.0", "--allow-host", "lab.test"]);
  t.after(() => server.stop());
  const home = `http://lab.test:${server.port}/`;
  const page = await open(t, `${home}?position=...`);
  assert.equal(await page.evaluate(() => isSecureContext), false);
  await write(page, 0, "+");
  await shows(page, "#verdict", "Positive wins with best play");
  await press(button(page, "Copy link"));
  await shows(page, "#paste .link", "Copied");
  await page.locator("#position").press("ControlOrMeta+v");
  await shows(page, "#position", `${home}?position=%2B..&roles=positive-first`);

  const site = createServer((_, response) => response.end("Another site")).listen(0, "127.0.0.1");
  t.after(() => (site.closeAllConnections(), site.close()));
  await once(site, "listening");
  const visitor = await user.browser.newPage();
  t.after(() => visitor.close());
  assert.equal((await visitor.goto(`http://other.test:${server.port}/`)).status(), 403);
  await visitor.goto(`http://other.test:${site.address().port}/`);
  // The page is not let read the status, so the browser is asked for it.
  const device = await visitor.context().newCDPSession(visitor);
  await device.send("Network.enable");
  // The other site may be answering the browser's request for an icon meanwhile.
  const isOurs = ({ headers }) => "content-security-policy" in headers;
  const answered = new Promise((resolve) =>
    device.on("Network.responseReceivedExtraInfo", (answer) => isOurs(answer) && resolve(answer)),
  );
  await visitor.evaluate((url) => fetch(url).catch(() => {}), `${home}api/query?position=.`);
  assert.equal((await answered).statusCode, 403);
});

test("the main path works in Firefox", async (t) => {
  const firefox = await startFirefox();
  t.after(() => firefox.close());
  const page = await firefox.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  /** @param {string[]} selectors */
  async function click(...selectors) {
    for (const selector of selectors) {
      await sleep(user.MOMENT);
      await page.click(selector);
      await applied(page);
    }
  }
  await page.goto(`${user.server.url}?position=...`);
  await shows(page, "#verdict", "Positive wins with best play");
  await click("#welcome .primary", ".keys .key");
  await shows(page, "#prompt", /^The engine wrote/);
  await page.reload();
  await applied(page);
  await click("#board .cell:not(.filled)");
  await type(page, "9");
  await shows(page, ".outcome", "You win as Positive");
  await click("#why button", "#why .primary");
  await shows(page, "#headline, #turn", "1?_|Negative (you) to move");
  await click("#parell-tab", "#welcome .primary", ".keys .key");
  await shows(page, "#prompt", /^The engine took/);
  assert.deepEqual(faults, []);
});
