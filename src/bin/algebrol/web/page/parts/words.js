// How players and winners are named on the page.

/**
 * @typedef {object} Mark What is known of who wins.
 * @property {string} tone The class that colours it.
 * @property {string} label One word.
 * @property {string} sentence
 */

/** @type {Mark} */
export const UNMARKED = { tone: "", label: "", sentence: "" };
/** @type {Mark} */
export const PENDING = { tone: "pending", label: "…", sentence: "Searching…" };

/** @type {Mark} */
export const UNKNOWN = { tone: "unknown", label: "Unknown", sentence: "Unknown" };

/** @param {string} word */
export const capital = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/** @param {string} who A side or a seat. */
export const player = (who) => capital(who === "first" || who === "second" ? `${who} player` : who);

/** @param {string} who A side or a seat. */
export const opponent = (who) =>
  ({ positive: "negative", negative: "positive", first: "second" })[who] ?? "first";

/**
 * @param {string[]} possible The winners that are not excluded.
 * @returns {Mark}
 */
export function markOf(possible) {
  const [winner = "", ...others] = possible;
  if (others.length > 1) return UNKNOWN;
  if (others.length > 0) {
    return { ...UNKNOWN, sentence: `Unknown: ${possible.map(capital).join(" or ")}` };
  }
  const sentence = winner === "draw" ? "Draw" : `${player(winner)} wins`;
  return { tone: winner, label: capital(winner), sentence };
}

/**
 * The end of a game, as the user would put it.
 * @param {Mark} mark
 * @param {string} engine The side or seat that the engine has, or nothing.
 */
export function ending({ tone, sentence }, engine) {
  if (engine && tone === engine) return "The engine wins";
  return engine && tone === opponent(engine) ? "You win" : sentence;
}

/**
 * Says who made the last move, and which.
 * @param {import("../model/game.js").Played | undefined} played
 * @param {string} mover The side or seat that made it.
 */
export const lastMove = (played, mover) =>
  played ? `${played.byEngine ? "The engine" : player(mover)} ${played.words}.` : "";
