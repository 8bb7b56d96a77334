// A server, and a headless browser to look at it.
//
// ALGEBROL names the binary (default: the debug build). CHROMIUM and FIREFOX name the browsers
// (default: on PATH).

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const LAPTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 390, height: 664 }, isMobile: true, hasTouch: true };
export const SMALL_PHONE = { ...PHONE, viewport: { width: 320, height: 568 } };

/** @param {string[]} flags For `algebrol serve`. */
export async function startServer(flags, port = "0") {
  const binary = process.env.ALGEBROL ?? join(ROOT, "target/debug/algebrol");
  const server = spawn(binary, ["serve", "--port", port, ...flags], {
    cwd: ROOT,
    stdio: ["ignore", "pipe", "ignore"],
  });
  process.on("exit", () => server.kill());
  const exited = once(server, "exit").then(() => ["the server ended before it listened"]);
  const [line] = await Promise.race([once(createInterface(server.stdout), "line"), exited]);
  const url = line.match(/http:\S+/)?.[0];
  if (!url) throw new Error(line);
  return { url, port: new URL(url).port, stop: () => (server.kill(), exited) };
}

/**
 * @param {string} setting
 * @param {string[]} names
 */
function findProgram(setting, names) {
  const folders = process.env.PATH.split(delimiter);
  const onPath = folders.flatMap((folder) => names.map((name) => join(folder, name)));
  const path = process.env[setting] ?? onPath.find((path) => existsSync(path));
  if (!path) throw new Error(`no ${names[0]} on PATH; install it, or set ${setting}`);
  return path;
}

/** Every name under `.test` leads to this machine, as a name on a network would to a server. */
export const startChromium = () =>
  chromium.launch({
    executablePath: findProgram("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--no-proxy-server",
      "--host-resolver-rules=MAP *.test 127.0.0.1",
    ],
  });

/** Playwright needs a Firefox of its own making. Puppeteer drives an ordinary one. */
export const startFirefox = () =>
  puppeteer.launch({
    browser: "firefox",
    defaultViewport: LAPTOP.viewport,
    executablePath: findProgram("FIREFOX", ["firefox-esr", "firefox"]),
  });

/**
 * Whole numbers below a limit, the same for the same seed.
 * @param {number} seed
 */
export const seeded = (seed) => (/** @type {number} */ limit) =>
  (seed = (seed * 48271) % 2147483647) % limit;
