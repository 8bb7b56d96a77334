// The parts of the Álgebrol tab around the tree: expression, verdict, symbols to pick, best line.

import { drawStanding, fill, make, option, part } from "./dom.js";
import { after, infix, isFull, isUnclaimed, moveKey, mover } from "./position.js";
import { UNMARKED, describe, mark, player } from "./words.js";

/** @import { Analysis } from "./analysis.js" */
/** @import { Cell, Move } from "./api.js" */
/** @import { Position } from "./position.js" */

/**
 * @typedef {object} View
 * @property {Position} position
 * @property {Analysis} analysis
 * @property {Cell[]} cells
 * @property {number | undefined} chosen
 * @property {boolean} hints Whether the player wants to see who wins.
 * @property {boolean} versus Whether the engine plays.
 * @property {boolean} engineMoves
 * @property {boolean} failed Whether a request failed, so that nothing is on its way.
 */

/** @type {Record<string, string>} */
const SOURCES = {
  database: "From the database",
  search: "Found by search",
  theorem: "Proven by a theorem",
};

/** @param {View} view */
export function drawPanels(view) {
  drawSummary(view);
  fill(part("picker"), ...picker(view));
  drawLine(view);
  drawActivity(view);
}

/** @param {View} view */
function drawSummary({ position, analysis, chosen, hints, versus, engineMoves, failed }) {
  const pieces = infix(position.compact).map(({ text, cell }) => {
    const kind =
      cell === undefined
        ? "bracket"
        : cell === chosen
          ? "chosen"
          : "_?".includes(text)
            ? "blank"
            : "";
    return make("span", { class: kind }, text);
  });
  fill(part("expression"), ...pieces);

  const over = isFull(position);
  const verdict = mark(analysis.answer ?? (failed ? { winner: "unknown" } : undefined));
  drawStanding("", { mover: over ? undefined : mover(position), versus, engineMoves, verdict });
  part("verdict").hidden = !hints && !over;
}

/** @param {View} view */
function picker({ position, analysis, cells, chosen, hints, versus, engineMoves }) {
  const reply =
    versus && !engineMoves && position.last ? `Engine: ${describe(position.last)}. ` : "";
  if (isFull(position)) {
    const value = cells[0]?.value;
    if (!value) return [];
    const worth = make("b", { class: value.sign }, value.text);
    return [
      make(
        "p",
        { class: "result" },
        value.sign === "undefined" ? "The tree is " : "The tree is worth ",
        worth,
        ".",
      ),
      make("p", {}, isUnclaimed(position) ? "Nobody claimed a sign, so the game is a draw." : ""),
    ];
  }
  if (engineMoves) return [make("p", {}, "It is the engine's turn.")];

  const button = (/** @type {Move} */ move, /** @type {string} */ face) =>
    option(moveKey(move), face, hints ? mark(analysis.verdicts.get(moveKey(move))) : UNMARKED);
  const symbols =
    chosen === undefined
      ? []
      : (cells[chosen]?.symbols ?? []).map((symbol) => button({ cell: chosen, symbol }, symbol));
  const claims = (isUnclaimed(position) ? ["positive", "negative"] : []).map((claim) =>
    button({ claim }, `Claim ${player(claim)}`),
  );
  const prompt =
    chosen === undefined
      ? `Choose an empty cell${claims.length > 0 ? ", or spend the move on a sign" : ""}.`
      : hints
        ? `Who wins after each symbol in cell ${chosen}:`
        : `Write in cell ${chosen}:`;
  const rows = [symbols, claims].filter((row) => row.length > 0);
  return [
    make("p", {}, reply + prompt),
    ...rows.map((row) => make("div", { class: "options" }, ...row)),
  ];
}

/** @param {View} view */
function drawLine({ position, analysis, hints, failed }) {
  part("line-card").hidden = !hints;
  let reached = position;
  const steps = (analysis.answer?.line ?? []).map((move, index) => {
    const who = mover(reached);
    reached = after(reached, move);
    const name = `${player(who)}: ${describe(move)}`;
    const face =
      "claim" in move
        ? [`claim ${move.claim === "positive" ? "+" : "-"}`]
        : [move.symbol, make("small", {}, `#${move.cell}`)];
    return make(
      "li",
      {},
      make(
        "button",
        { class: who, "data-choice": String(index), "aria-label": name, title: name },
        ...face,
      ),
    );
  });
  fill(part("line"), ...steps);

  const note = part("line-note");
  const ending = infix(reached.compact).map(({ text }) => text);
  if (isFull(position)) fill(note, "The game is over.");
  else if (steps.length > 0) fill(note, "Leads to ", make("code", {}, ending.join("")));
  else fill(note, analysis.answer || failed ? "The search found no line in time." : "Searching…");
}

/** @param {View} view */
function drawActivity({ analysis, hints, engineMoves, failed }) {
  const { answer, finished, verdicts, waiting } = analysis;
  const searching = hints && !finished;
  const count = waiting?.length
    ? `: ${verdicts.size} of ${verdicts.size + waiting.length} moves`
    : "…";
  const activity = part("activity");
  activity.classList.toggle("busy", !failed && (engineMoves || searching));
  if (failed) fill(activity);
  else if (engineMoves) fill(activity, "The engine is thinking…");
  else if (searching) fill(activity, `Searching${count}`);
  else fill(activity, (hints && !isFull(analysis.position) && SOURCES[answer?.source ?? ""]) || "");
}
