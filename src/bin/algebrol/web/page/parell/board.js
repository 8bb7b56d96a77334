// The pile, the two hands, and under them the takes or the result.

import { isOver, now, usersTurn } from "../model/game.js";
import { moveKey } from "../parts/controls.js";
import { summary } from "../parts/frame.js";
import { b, classes, div, p, span } from "../parts/html.js";
import { UNMARKED, capital, ending, lastMove, markOf, opponent } from "../parts/words.js";
import { take } from "./actions.js";

/** @import { Game } from "../model/game.js" */
/** @import { Pile } from "./actions.js" */
/** @typedef {import("../model/match.js").Match<Pile>} Match */

/**
 * @param {Game} game
 * @param {Pile} pile
 */
export function headline(game, { pile, counters, to_move, winner }) {
  const mark = game.hints || isOver(game) ? markOf([winner]) : UNMARKED;
  const count = p({ id: "headline" }, `${pile} of ${counters} counters left`);
  return summary(game, count, { mover: to_move, engine: game.engine, mark });
}

/**
 * Every counter has a place in the pile and in each hand from the start, so nothing grows.
 * @param {Game} game
 * @param {Pile} pile
 */
export function counters(game, { counters, pile, totals, to_move }) {
  const places = (/** @type {number} */ held) =>
    Array.from({ length: counters }, (_, index) =>
      span({ class: classes(index >= held && "gone") }),
    );
  const hand = (/** @type {string} */ seat) => {
    const total = totals[seat] ?? 0;
    const whose = game.engine && (seat === game.engine ? " (engine)" : " (you)");
    return div(
      { class: classes("hand", seat, seat === to_move && !isOver(game) && "moving") },
      p({}, b({}, capital(seat)), whose),
      p({}, ` holds ${total}, ${total % 2 ? "odd" : "even"}`),
      div({ class: "counters" }, places(total)),
    );
  };
  return div(
    { class: classes(counters > 60 && "crowded") },
    div({ class: "pile counters" }, places(pile)),
    div({ class: "hands" }, hand("first"), hand("second")),
  );
}

/**
 * Every take of the game keeps its key, and the result lies over them.
 * @param {Match} match
 * @param {Pile} pile
 */
export function pad(match, pile) {
  const { game } = match;
  const keys = takesOf(pile).map((amount) => {
    const move = usersTurn(game) && pile.moves.find((move) => move.take === amount);
    const mark = move && game.hints ? markOf([move.winner]) : UNMARKED;
    return moveKey(String(amount), mark, !!move && match.onPress(take(amount)));
  });
  return div(
    { class: classes("pad", isOver(game) && "over") },
    p({ id: "prompt", "aria-live": "polite" }, prompt(game, pile)),
    div({ class: "keys" }, keys),
    isOver(game) && result(game, pile),
  );
}

/**
 * The takes of the rules that fit the whole pile. A forced sweep stands in for the least.
 * @param {Pile} pile
 */
function takesOf({ rules, counters, moves }) {
  const all = (rules.takes ?? "").split(",").flatMap((run) => {
    const [low = 0, high = low] = run.split("-").map(Number);
    return Array.from({ length: high - low + 1 }, (_, index) => low + index);
  });
  const [least = 0, ...others] = all;
  return [moves[0]?.take ?? least, ...others.filter((amount) => amount <= counters)];
}

/**
 * @param {Game} game
 * @param {Pile} pile
 */
function prompt(game, { to_move }) {
  if (game.typed) return `You typed ${game.typed}. Type another digit, or press Enter.`;
  const ask = game.hints ? "Who wins after each take:" : "Take how many?";
  return `${lastMove(now(game).played, opponent(to_move))} ${usersTurn(game) ? ask : ""}`.trim();
}

/**
 * @param {Game} game
 * @param {Pile} pile
 */
function result(game, { winner, totals, rules }) {
  const why =
    winner === "draw"
      ? `Both totals are ${(totals.first ?? 0) % 2 ? "odd" : "even"}.`
      : `The winner holds ${totals[winner]}, which is ${rules.goal}.`;
  const outcome = p({ class: `outcome ${winner}` }, ending(markOf([winner]), game.engine));
  return div({ id: "result" }, outcome, p({}, why));
}
