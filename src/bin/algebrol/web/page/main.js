// The two tabs, the address that the page was opened with, and the keyboard.

import { algebrol } from "./algebrol.js";
import { part } from "./dom.js";
import { parell } from "./parell.js";

/**
 * @typedef {object} Game
 * @property {(address: import("./api.js").Params) => Promise<void>} show The address counts only the first time.
 * @property {() => void} hide
 * @property {Record<"undo" | "redo" | "best" | "restart", () => void>} actions
 * @property {(key: string) => boolean} type Plays the move that a key stands for, if there is one.
 */

const games = { algebrol, parell };
/** @type {Record<string, keyof Game["actions"]>} */
const SHORTCUTS = { u: "undo", r: "redo", b: "best", n: "restart" };

// People type `+` in an address and mean a plus, not a space.
const { game, ...address } = Object.fromEntries(
  new URLSearchParams(location.search.replaceAll("+", "%2B")),
);
let shown = game === "parell" ? parell : algebrol;

/** @param {Game} chosen */
function show(chosen, params = {}) {
  for (const [id, each] of Object.entries(games)) {
    part(id).hidden = each !== chosen;
    part(`${id}-tab`).ariaSelected = String(each === chosen);
    part(`${id}-tab`).tabIndex = each === chosen ? 0 : -1;
    if (each !== chosen) each.hide();
  }
  shown = chosen;
  void chosen.show(params);
}

for (const [id, each] of Object.entries(games)) {
  part(`${id}-tab`).addEventListener("click", () => show(each));
  part(`${id}-tab`).addEventListener("keydown", ({ key }) => {
    if (key !== "ArrowLeft" && key !== "ArrowRight") return;
    const other = part(each === parell ? "algebrol-tab" : "parell-tab");
    other.click();
    other.focus();
  });
}

document.addEventListener("keydown", (event) => {
  const { target, altKey, ctrlKey, metaKey, shiftKey } = event;
  if (target instanceof HTMLInputElement && ["text", "number"].includes(target.type)) return;
  const key = event.key.toLowerCase();
  const command = (ctrlKey || metaKey) && !altKey;
  const action = command
    ? { z: shiftKey ? SHORTCUTS.r : SHORTCUTS.u, y: SHORTCUTS.r }[key]
    : !altKey && SHORTCUTS[key];
  if (action) shown.actions[action]();
  if (action || (!command && shown.type(key))) event.preventDefault();
});

show(shown, address);
