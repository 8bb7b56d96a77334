// A game of Parell guanya, and what can be done to it.

import { queryString } from "../model/api.js";
import { advance, jump, usersTurn } from "../model/game.js";

/** @import { Params } from "../model/api.js" */

/**
 * What `api/parell` answers.
 * @typedef {object} Pile
 * @property {number} counters
 * @property {Params} rules
 * @property {number[]} played
 * @property {number} pile
 * @property {Record<string, number>} totals
 * @property {string} to_move
 * @property {string} winner
 * @property {{ take: number, winner: string }[]} moves
 * @property {number} [best_take]
 * @property {{ piles: number[], rows: { name: string, cells: Entry[] }[] }} table
 * @property {{ start: number, length: number }} [period]
 */
/** @typedef {{ value: string, takes: number[] }} Entry */
/** @typedef {import("../model/match.js").Action<Pile>} Action */

/**
 * @param {Pile} pile
 * @param {number[]} played
 * @param {Params} [changes]
 */
export function queryOf({ counters, rules }, played, changes) {
  const takes = played.length > 0 && { played: played.join(",") };
  return queryString({ counters: String(counters), ...rules, ...takes, ...changes });
}

/**
 * @param {Params} [changes]
 * @returns {Action}
 */
export const start = (changes) => (game, pile) => jump(game, queryOf(pile, [], changes));

/**
 * Starts a game under another setting. The present one leaves the game as it is.
 * @param {Params} changes
 * @returns {Action}
 */
export const change = (changes) => (game, pile) =>
  queryOf(pile, [], changes) === queryOf(pile, []) ? game : start(changes)(game, pile);

/**
 * Plays a take that is known to be legal.
 * @param {number | undefined} amount
 * @returns {Action}
 */
export const follow =
  (amount = 0, byEngine = false) =>
  (game, pile) =>
    advance(game, {
      query: queryOf(pile, [...pile.played, amount]),
      played: { seat: pile.to_move, words: `took ${amount}`, byEngine },
    });

/**
 * Plays a take of the user's, if it is legal and their turn.
 * @param {number} amount
 * @returns {Action}
 */
export const take = (amount) => (game, pile) => {
  const isLegal = usersTurn(game) && pile.moves.some((move) => move.take === amount);
  return isLegal ? follow(amount)(game, pile) : { ...game, typed: "" };
};

/**
 * A take is played as soon as no further digit could make it another.
 * @param {string} digit
 * @returns {Action}
 */
export const typeDigit = (digit) => (game, pile) => {
  const typed = (game.typed ?? "") + digit;
  const mayGoOn = pile.moves.some((move) => new RegExp(`^${typed}.`).test(String(move.take)));
  return mayGoOn && usersTurn(game) ? { ...game, typed } : take(Number(typed))(game, pile);
};

/** @type {Action} */
export const takeTyped = (game, pile) => take(Number(game.typed))(game, pile);
