// How winners and moves are named on the page.

/** @import { Move, Verdict } from "./api.js" */
/** @typedef {{ tone: string, label: string, sentence: string }} Mark */

/** @type {Record<string, string>} */
const NAMES = {
  positive: "Positive",
  negative: "Negative",
  first: "First",
  second: "Second",
  draw: "Draw",
};

/** The mark of a move whose winner the player asked not to see. */
export const UNMARKED = { tone: "", label: "", sentence: "" };

/** @param {string} who A side or a seat. */
export function player(who) {
  return who === "first" || who === "second" ? `${NAMES[who]} player` : (NAMES[who] ?? who);
}

/**
 * @param {Verdict | undefined} verdict Nothing while the search is still going on.
 * @returns {Mark}
 */
export function mark(verdict) {
  if (!verdict) return { tone: "pending", label: "…", sentence: "Searching…" };
  const { winner, possible = [] } = verdict;
  if (winner === "unknown") {
    const left = possible.length === 2 ? `: ${possible.map(player).join(" or ")}` : "";
    return { tone: "pending", label: "Unknown", sentence: `Unknown${left}` };
  }
  const sentence = winner === "draw" ? "Draw" : `${player(winner)} wins`;
  return { tone: winner, label: NAMES[winner] ?? winner, sentence };
}

/** @param {Move} move */
export function describe(move) {
  return "claim" in move ? `claim ${player(move.claim)}` : `${move.symbol} in cell ${move.cell}`;
}

/** @param {string} who A side or a seat. */
export function opponent(who) {
  return { positive: "negative", negative: "positive", first: "second" }[who] ?? "first";
}
