// The form of rule switches.

import { find, make, part, readFields, setFields } from "./dom.js";

/** @import { Board, Params } from "./api.js" */

const ALPHABETS = { digits: "0123456789", ops: "+-*/^", root_ops: "+-*/^" };

export const rulesForm = find("rules", HTMLFormElement);

for (const [name, symbols] of Object.entries(ALPHABETS)) {
  const boxes = [...symbols].map((value) =>
    make("label", {}, make("input", { type: "checkbox", name, value }), value),
  );
  part(name).append(...boxes);
}

/** @param {string} name */
const boxes = (name) => [...part(name).querySelectorAll("input")];

/** @param {Board} board */
export function showRules({ rules, changed_rules }) {
  setFields(rulesForm, rules);
  for (const box of boxes("digits")) box.checked = new RegExp(`[${rules.digits}]`).test(box.value);
  for (const box of [...boxes("ops"), ...boxes("root_ops")])
    box.checked = !!rules[box.name]?.includes(box.value);
  for (const box of boxes("root_ops")) box.disabled = !rules.ops?.includes(box.value);
  const changes = Object.keys(changed_rules).length;
  part("rules-changed").textContent = changes > 0 ? `${changes} changed` : "";
}

/**
 * The switches as the form has them, after the user changed `input`.
 * @param {EventTarget | null} input
 * @returns {Params}
 */
export function readRules(input) {
  // An operator comes and goes at the root too.
  if (input instanceof HTMLInputElement && input.name === "ops") {
    const twin = boxes("root_ops").find((box) => box.value === input.value);
    if (twin) Object.assign(twin, { checked: input.checked, disabled: false });
  }
  // A lone comma is the empty set, which the server refuses in its own words.
  return { digits: ",", ops: ",", root_ops: ",", ...readFields(rulesForm) };
}

/**
 * Empties the cells whose symbols `rules` exclude.
 * @param {string} compact
 * @param {Params} rules As `readRules` gives them.
 */
export function withoutExcluded(compact, rules) {
  const allowed = (/** @type {string} */ symbol, /** @type {number} */ cell) =>
    rules[/\d/.test(symbol) ? "digits" : cell === 0 ? "root_ops" : "ops"]?.includes(symbol);
  return [...compact].map((symbol, cell) => (allowed(symbol, cell) ? symbol : ".")).join("");
}
