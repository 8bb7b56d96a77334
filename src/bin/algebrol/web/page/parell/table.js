// The table of winning takes.

import { classes, div, h, h2, p, section } from "../parts/html.js";
import { opponent } from "../parts/words.js";

/** @import { Entry, Pile } from "./actions.js" */

/**
 * @param {Pile} pile
 * @param {boolean} hints
 */
export function tableCard(pile, hints) {
  const hidden = p({ class: "hint" }, "Turn on “Show who wins” to see it.");
  const frame = { id: "table", tabIndex: 0, role: "group", "aria-label": "Table" };
  return section(
    { class: "card" },
    h2({}, "Table of winning takes"),
    hints ? [p({ id: "table-note", class: "hint" }, note(pile)), div(frame, table(pile))] : hidden,
  );
}

/** @param {Pile} pile */
function table({ table, pile, totals, to_move }) {
  const currentRow = (totals[opponent(to_move)] ?? 0) % 2 ? "O" : "E";
  const lines = table.piles.map((size, column) => {
    const entries = table.rows.map(({ name, cells }) => {
      const entry = cells[column] ?? { value: "", takes: [] };
      const current = size === pile && name === currentRow;
      return h("td", { class: classes(entry.value), "aria-current": current }, advice(entry));
    });
    return h("tr", {}, h("th", { scope: "row" }, size), entries);
  });
  const titles = ["Pile", "Opponent odd", "Opponent even"];
  const head = h(
    "tr",
    {},
    titles.map((title) => h("th", { scope: "col" }, title)),
  );
  return h("table", {}, h("thead", {}, head), h("tbody", {}, lines.reverse()));
}

/** @param {Entry} entry */
function advice({ value, takes }) {
  if (value === "drawn") return takes.length > 0 ? `draw: ${ranges(takes)}` : "draw";
  return (value === "won" && ranges(takes)) || value;
}

/**
 * Rising numbers, with each run of three or more as its ends.
 * @param {number[]} numbers
 */
function ranges(numbers) {
  /** @type {number[][]} */
  const runs = [];
  for (const number of numbers) {
    const run = runs.at(-1);
    if (run?.at(-1) === number - 1) run.push(number);
    else runs.push([number]);
  }
  return runs
    .map((run) => (run.length > 2 ? `${run[0]}–${run.at(-1)}` : run.join(", ")))
    .join(", ");
}

/** @param {Pile} pile */
function note({ table, period }) {
  if (table.rows.every(({ cells }) => cells.every(({ value }) => value === "drawn"))) {
    return "With these counters and rules, every pile is a draw.";
  }
  const lead = "What to take, by the pile and the opponent's total.";
  if (!period) return lead;
  const from = `From a pile of ${Math.max(1, period.start)} on`;
  if (period.length === 1) return `${lead} ${from}, the pile makes no difference to who wins.`;
  return `${lead} ${from}, the results repeat every ${period.length} piles.`;
}

/** @type {Element | null} */
let lastShown = null;

/** Scrolls the table to the present position, once each time that changes. */
export function showCurrentRow() {
  const frame = document.getElementById("table");
  const current = frame?.querySelector('[aria-current="true"]');
  if (!frame || !current || current === lastShown) return;
  lastShown = current;
  const offset = current.getBoundingClientRect().top - frame.getBoundingClientRect().top;
  frame.scrollTop += offset - frame.clientHeight / 3;
}
