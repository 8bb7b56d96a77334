// What can be done to a game of Álgebrol.

import { gameIn, searchIn, visit } from "../model/address.js";
import { advance, jump, usersTurn } from "../model/game.js";
import { opponent, player } from "../parts/words.js";
import * as at from "./position.js";

/** @import { Params } from "../model/api.js" */
/** @import { Game, Played } from "../model/game.js" */
/** @import { Board, Move, Position } from "./position.js" */
/** @typedef {import("../model/match.js").Action<Board>} Action */

export const ALPHABETS = { digits: "0123456789", ops: "+-*/^", root_ops: "+-*/^" };

/** The usual game, and what an address may change in it. */
export const ADDRESSES = {
  start: `position=${at.emptyTree(15)}`,
  parameters: [
    ...["position", "roles", "to_move", "any_shape", ...Object.keys(ALPHABETS)],
    ...["zero_pow_zero", "negative_base", "on_zero", "on_undefined", "target", "supply"],
  ],
};

/**
 * The chosen cell: the user's, or else the first that is empty.
 * @param {Game} game
 * @param {Board} board
 */
export function cursorOf({ cursor }, { compact }) {
  const exists = cursor !== undefined && at.hasCell(compact, cursor);
  return exists ? cursor : Math.max(0, compact.indexOf(at.EMPTY));
}

/** @param {Move} move */
export const wordsFor = (move) =>
  "claim" in move ? `claimed ${player(move.claim)}` : `wrote ${move.symbol} in cell ${move.cell}`;

/**
 * Plays moves that are known to be legal.
 * @param {Move[]} moves
 * @param {Partial<Played>} [how]
 * @returns {Action}
 */
export const follow = (moves, how) => (game, board) => {
  let position = at.positionOf(board);
  for (const move of moves) {
    const played = { ...move, seat: at.seat(position), words: wordsFor(move), ...how };
    position = at.after(position, move);
    game = advance(game, { ...at.stepOf(position), played });
  }
  return game;
};

/**
 * Plays a move of the user's, if it is legal and their turn.
 * @param {Move} move
 * @returns {Action}
 */
export const play = (move) => (game, board) => {
  if (!usersTurn(game) || !at.isLegal(board, move)) return game;
  const cursor = "cell" in move ? move.cell : cursorOf(game, board);
  return { ...follow([move])(game, board), cursor };
};

/**
 * @param {string} symbol
 * @returns {Action}
 */
export const write = (symbol) => (game, board) =>
  play({ cell: cursorOf(game, board), symbol })(game, board);

/**
 * Moves the cursor to the parent, the left child, or the cell before or after in level order.
 * @param {"up" | "down" | "back" | "on"} way
 * @returns {Action}
 */
export const walk = (way) => (game, board) => {
  const from = cursorOf(game, board);
  const cells = [...board.cells.keys()].filter((cell) => at.hasCell(board.compact, cell));
  const to = {
    up: (from - 1) >> 1,
    down: 2 * from + 1,
    back: cells[cells.indexOf(from) - 1],
    on: cells[cells.indexOf(from) + 1],
  }[way];
  return { ...game, cursor: to !== undefined && cells.includes(to) ? to : from };
};

/**
 * Starts a game, by default on the same tree and with the same roles and rules.
 * @param {Partial<Position>} [changes]
 * @returns {Action}
 */
export const start = (changes) => (game, board) => {
  const fresh = { ...at.positionOf(board), compact: at.emptied(board.compact), toMove: "" };
  return jump(game, at.queryOf({ ...fresh, ...changes }));
};

/**
 * @param {string} roles
 * @returns {Action}
 */
export const setRoles = (roles) => (game, board) => {
  if (roles === board.roles) return game;
  if (!at.isClaimed(at.positionOf(board)))
    return start({ roles, compact: board.compact })(game, board);
  const note = "A sign had been claimed, so this is a new game. Undo brings back the old one.";
  return { ...start({ roles })(game, board), note };
};

/**
 * Reads a link to this page, or a position. It may have any shape, since a slip shows in the drawing.
 * @param {string} text
 * @returns {Action}
 */
export const load = (text) => (game, board) => {
  const search = searchIn(text);
  const pasted = { ...at.positionOf(board), compact: text, toMove: "" };
  if (!search) return jump(game, at.queryOf(pasted, true));
  if (gameIn(search) === "algebrol") return visit(game, search, ADDRESSES);
  return { ...game, note: "That link is to Parell guanya. Paste it in the address bar." };
};

/**
 * The symbols that a switch such as `digits=0,3-5` allows.
 * @param {Params} rules
 * @param {keyof ALPHABETS} name
 */
export function allowed(rules, name) {
  const text = rules[name] ?? "";
  const has = (/** @type {string} */ symbol) =>
    name === "digits" ? new RegExp(`[${text}]`).test(symbol) : text.includes(symbol);
  return [...ALPHABETS[name]].filter(has);
}

/**
 * Changes some switches, and takes the symbols that they exclude off the board.
 * @param {Params} changes
 * @returns {Action}
 */
export const setRules = (changes) => (game, board) => {
  const rules = { ...board.rules, ...changes };
  const kept = [...board.compact].map((symbol, cell) => {
    const name = /\d/.test(symbol) ? "digits" : cell === 0 ? "root_ops" : "ops";
    return allowed(rules, name).includes(symbol) ? symbol : at.emptied(symbol);
  });
  const position = { ...at.positionOf(board), compact: kept.join(""), rules };
  // Seats follow from the count of moves, so this keeps a claimed sign with its owner.
  const removed = at.filledCount(board.compact) - at.filledCount(position.compact);
  if (at.isClaimed(position) && removed % 2 === 1) position.toMove = opponent(position.toMove);
  return jump(game, at.queryOf(position));
};

/**
 * Allows or bans one symbol. An operator comes and goes at the root too.
 * @param {keyof ALPHABETS} name
 * @param {string} symbol
 * @param {boolean} on
 * @returns {Action}
 */
export const allow = (name, symbol, on) => (game, board) => {
  const edited = (/** @type {keyof ALPHABETS} */ set) =>
    [
      ...allowed(board.rules, set).filter((other) => other !== symbol),
      ...(on ? [symbol] : []),
    ].join(",");
  /** @type {Params} */
  const changes = { [name]: edited(name) };
  if (name === "ops") changes.root_ops = edited("root_ops");
  if (name === "root_ops" && on) changes.ops = edited("ops");
  return setRules(changes)(game, board);
};

/** @type {Action} */
export const useDefaultRules = (game, board) =>
  jump(game, at.queryOf({ ...at.positionOf(board), rules: {} }));

/** The game without a copying strategy that docs/findings.md recommends. */
const RECOMMENDED = { digits: "1-9", target: "4", supply: "digits=1" };

/** @param {Board} board */
export const isRecommended = ({ changed_rules }) =>
  Object.keys(changed_rules).length === Object.keys(RECOMMENDED).length &&
  Object.entries(RECOMMENDED).every(([name, value]) => changed_rules[name] === value);

/**
 * Starts it on the tallest tree where it is solved.
 * @type {Action}
 */
export const useRecommendedRules = (game, board) =>
  isRecommended(board)
    ? game
    : start({ compact: at.emptyTree(7), rules: RECOMMENDED })(game, board);
