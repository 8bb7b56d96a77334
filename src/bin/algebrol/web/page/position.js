// A position of Álgebrol, and the bookkeeping of turns. What is legal and who wins is the server's word.

import { opponent } from "./words.js";

/** @import { Move, Params } from "./api.js" */

/**
 * @typedef {object} Position
 * @property {string} compact The cells in level order, `.` for an empty one.
 * @property {string} roles
 * @property {string} toMove The side to move if it does not follow from the roles, as after a claim.
 * @property {Params} rules The switches that differ from the default.
 * @property {Move} [last] The move that led here.
 */

/** @param {number} height */
export const emptyBoard = (height) => ".".repeat(2 ** (height + 1) - 1);

/** @param {Position} position */
export const heightOf = (position) => Math.log2(position.compact.length + 1) - 1;

/** @param {Position} position */
export const isFull = (position) => !position.compact.includes(".");

/** @param {Position} position */
export const isUnclaimed = (position) => position.roles === "open" && !position.toMove;

/** @param {Position} position */
const opener = (position) => (position.roles === "negative-first" ? "negative" : "positive");

/**
 * Whether the first or the second player is to move.
 * @param {Position} position
 */
export function seat(position) {
  const { compact, roles, toMove } = position;
  if (toMove && roles !== "open") return toMove === opener(position) ? "first" : "second";
  const played = compact.replaceAll(".", "").length + (toMove ? 1 : 0);
  return played % 2 === 0 ? "first" : "second";
}

/**
 * The side to move, or the seat while nobody has a sign.
 * @param {Position} position
 */
export function mover(position) {
  if (position.toMove) return position.toMove;
  if (position.roles === "open") return seat(position);
  return seat(position) === "first" ? opener(position) : opponent(opener(position));
}

/**
 * @param {Position} position
 * @param {Move} move
 * @returns {Position}
 */
export function after(position, move) {
  if ("claim" in move) return { ...position, toMove: opponent(move.claim), last: move };
  const { compact, toMove } = position;
  return {
    ...position,
    compact: compact.slice(0, move.cell) + move.symbol + compact.slice(move.cell + 1),
    toMove: toMove && opponent(toMove),
    last: move,
  };
}

/**
 * The parameters that name a position, in the page's URL and in the API.
 * @param {Position} position
 * @returns {Params}
 */
export function toParams({ compact, roles, toMove, rules }) {
  return { position: compact, roles, to_move: toMove, ...rules };
}

/**
 * A move as one word, such as `0+` or `positive`.
 * @param {Move} move
 */
export const moveKey = (move) => ("claim" in move ? move.claim : `${move.cell}${move.symbol}`);

/**
 * @param {string} key
 * @returns {Move}
 */
export function moveFromKey(key) {
  return /^\d/.test(key)
    ? { cell: Number(key.slice(0, -1)), symbol: key.slice(-1) }
    : { claim: key };
}

/**
 * The board in infix notation, piece by piece. The pieces that are not brackets name their cell.
 * @param {string} compact
 * @returns {{ text: string, cell?: number }[]}
 */
export function infix(compact, cell = 0) {
  const leaf = 2 * cell + 1 >= compact.length;
  const own = { text: compact.charAt(cell).replace(".", leaf ? "_" : "?"), cell };
  if (leaf) return [own];
  const pieces = [...infix(compact, 2 * cell + 1), own, ...infix(compact, 2 * cell + 2)];
  return cell === 0 ? pieces : [{ text: "(" }, ...pieces, { text: ")" }];
}
