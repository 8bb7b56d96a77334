// A server and a headless Chromium to look at it.
//
// ALGEBROL names the binary (default: the debug build), and CHROMIUM the browser (default: on PATH).

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const DESKTOP = { viewport: { width: 1180, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

export async function startServer(...flags) {
  const binary = process.env.ALGEBROL ?? join(ROOT, "target/debug/algebrol");
  const server = spawn(binary, ["serve", "--port", "0", ...flags], {
    cwd: ROOT,
    stdio: ["ignore", "pipe", "inherit"],
  });
  process.on("exit", () => server.kill());
  const exited = once(server, "exit").then(() => ["the server ended before it listened"]);
  const [line] = await Promise.race([once(createInterface(server.stdout), "line"), exited]);
  const url = line.match(/http:\S+/)?.[0];
  if (!url) throw new Error(line);
  return { url, stop: () => server.kill() };
}

export function startBrowser() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
    names.map((name) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!executablePath) throw new Error("no Chromium on PATH; install it, or set CHROMIUM");
  return chromium.launch({
    executablePath,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
}
