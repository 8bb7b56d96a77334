// A position of Álgebrol, and the bookkeeping of turns. What is legal and who wins is the server's word.

import { queryString } from "../model/api.js";
import { opponent } from "../parts/words.js";

/** @import { Params } from "../model/api.js" */

/**
 * @typedef {{ cell: number, symbol: string } | { claim: string }} Move
 * @typedef {{ sign: string, text: string, magnitude?: string, cause?: string }} Value
 * @typedef {{ theorem: string, lone: number, pairs: number[][], holds: boolean, move?: Move }} Pairing
 */

/**
 * What `api/board` answers.
 * @typedef {object} Board
 * @property {string} compact
 * @property {string} roles
 * @property {string} to_move
 * @property {Params} rules
 * @property {Params} changed_rules
 * @property {{ symbols: string[], value?: Value }[]} cells
 * @property {Move[]} moves
 * @property {boolean} tabled
 * @property {Record<string, number>} [left] Of each symbol that the supply limits.
 * @property {Pairing} [pairing]
 */

/**
 * @typedef {object} Position
 * @property {string} compact The cells in level order.
 * @property {string} roles
 * @property {string} toMove The side to move if it does not follow from the roles, as after a claim.
 * @property {Params} rules The switches that differ from the default.
 */

export const EMPTY = ".";
/** A number that has no cell, in a tree that is not complete. */
const GAP = "~";

/**
 * The tree with so many cells whose levels fill up from the left.
 * @param {number} cells
 */
export const emptyTree = (cells) =>
  EMPTY.repeat(cells).padEnd(2 ** Math.ceil(Math.log2(cells + 1)) - 1, GAP);

/** @param {string} compact */
export const isLopsided = (compact) => compact.includes(GAP);

/** @param {string} compact */
export const emptied = (compact) => compact.replace(/[^~]/g, EMPTY);

/** @param {string} compact */
export const filledCount = (compact) => compact.replace(/[.~]/g, "").length;

/**
 * @param {string} compact
 * @param {number} cell
 */
export const hasCell = (compact, cell) => (compact[cell] ?? GAP) !== GAP;

/**
 * @param {string} compact
 * @param {number} cell
 */
export const isLeaf = (compact, cell) => !hasCell(compact, 2 * cell + 1);

/** @param {Position} position */
export const isFull = (position) => !position.compact.includes(EMPTY);

/** @param {Position} position */
export const isClaimed = (position) => position.roles === "open" && position.toMove !== "";

/** @param {Position} position */
const opener = (position) => (position.roles === "negative-first" ? "negative" : "positive");

/**
 * Whether the first or the second player is to move.
 * @param {Position} position
 */
export function seat(position) {
  const { compact, roles, toMove } = position;
  if (toMove && roles !== "open") return toMove === opener(position) ? "first" : "second";
  return (filledCount(compact) + (toMove ? 1 : 0)) % 2 === 0 ? "first" : "second";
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
 * @param {Board} board
 * @returns {Position}
 */
export function positionOf({ compact, roles, to_move, changed_rules }) {
  const implied = { compact, roles, toMove: "", rules: changed_rules };
  return [mover(implied), "unclaimed"].includes(to_move)
    ? implied
    : { ...implied, toMove: to_move };
}

/**
 * @param {Position} position
 * @param {Move} move
 * @returns {Position}
 */
export function after(position, move) {
  if ("claim" in move) return { ...position, toMove: opponent(move.claim) };
  const { compact, toMove } = position;
  return {
    ...position,
    compact: compact.slice(0, move.cell) + move.symbol + compact.slice(move.cell + 1),
    toMove: toMove && opponent(toMove),
  };
}

/** @param {Position} position */
export function queryOf({ compact, roles, toMove, rules }, anyShape = isLopsided(compact)) {
  const shape = anyShape && { any_shape: "true" };
  const turn = toMove && { to_move: toMove };
  return queryString({ position: compact, ...shape, roles, ...turn, ...rules });
}

/** @param {Position} position */
export const stepOf = (position) => ({
  query: queryOf(position),
  seat: isFull(position) ? "over" : seat(position),
});

/**
 * A move as one word, such as `0+` or `positive`.
 * @param {Move} move
 */
export const nameOf = (move) => ("claim" in move ? move.claim : `${move.cell}${move.symbol}`);

/**
 * @param {Board} board
 * @param {Move} move
 */
export const isLegal = (board, move) => board.moves.some((legal) => nameOf(legal) === nameOf(move));

/**
 * The board in infix notation, piece by piece. The pieces that are not brackets name their cell.
 * @param {string} compact
 * @returns {{ text: string, cell?: number }[]}
 */
export function infix(compact, cell = 0) {
  const leaf = isLeaf(compact, cell);
  const own = { text: compact.charAt(cell).replace(EMPTY, leaf ? "_" : "?"), cell };
  if (leaf) return [own];
  const pieces = [...infix(compact, 2 * cell + 1), own, ...infix(compact, 2 * cell + 2)];
  return cell === 0 ? pieces : [{ text: "(" }, ...pieces, { text: ")" }];
}
