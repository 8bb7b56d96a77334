// The expression, the tree, and under it the keys or the result.

import { enginesTurn, isOver, now, set, usersTurn } from "../model/game.js";
import { moveKey } from "../parts/controls.js";
import { engineAs, summary } from "../parts/frame.js";
import { b, button, classes, div, h, li, p, small, span } from "../parts/html.js";
import { UNKNOWN, UNMARKED, ending, lastMove, opponent, player } from "../parts/words.js";
import { ALPHABETS, cursorOf, play } from "./actions.js";
import { analysisOf } from "./analysis.js";
import * as at from "./position.js";
import { brief, tree } from "./tree.js";

/** @import { Game } from "../model/game.js" */
/** @import { Board, Move, Value } from "./position.js" */
/** @typedef {import("../model/match.js").Match<Board>} Match */

/** The longest exact value that the result gives. */
const LONGEST_RESULT = 24;

/** The cell of the move that the pointer is over, in the line of best play. */
export const pointed = { cell: /** @type {number | undefined} */ (undefined) };

/**
 * Whether the page may say who wins. It does not search while the engine does.
 * @param {Game} game
 */
export const tells = (game) => (game.hints || isOver(game)) && !enginesTurn(game);

/**
 * @param {Match} match
 * @param {Board} board
 */
function standingOf({ game, notice }, board) {
  const position = at.positionOf(board);
  const mover = at.mover(position);
  let mark = tells(game) ? analysisOf(board).mark : UNMARKED;
  if (mark.tone === "pending" && notice?.about === "search") mark = UNKNOWN;
  return { mover, engine: engineAs(game, mover, at.seat(position)), mark };
}

/**
 * @param {Game} game
 * @param {Board} board
 */
const shownPairing = (game, { pairing }) => (game.pairs && pairing?.holds ? pairing : undefined);

/**
 * @param {Match} match
 * @param {Board} board
 */
export function headline(match, board) {
  const cursor = isOver(match.game) ? -1 : cursorOf(match.game, board);
  const pieces = at.infix(board.compact).map(({ text, cell }) => {
    const isFaint = cell === undefined || board.compact[cell] === at.EMPTY;
    return span({ class: classes(isFaint && "faint", cell === cursor && "chosen") }, text);
  });
  const expression = p({ id: "headline", class: classes(pieces.length > 29 && "long") }, pieces);
  return summary(match.game, expression, standingOf(match, board));
}

/**
 * Colours stand for players, so under a target the whole tree's sign must not give it one.
 * @param {Board} board
 */
function rootValue({ cells, rules }) {
  const value = cells[0]?.value;
  const misleads = rules.target && ["positive", "negative"].includes(value?.sign ?? "");
  return value && misleads ? { ...value, sign: "" } : value;
}

/**
 * The rules that cannot be seen on the tree or the keys.
 * @param {Board} board
 */
export function terms({ rules, left = {} }) {
  const goal = ["Positive wins above ", b({}, rules.target), ", and Negative below."];
  const stock = [...(ALPHABETS.digits + ALPHABETS.ops)].flatMap((symbol) => {
    const count = left[symbol];
    if (count === undefined) return [];
    return li({ class: classes(count === 0 && "spent") }, b({}, symbol), small({}, ` ×${count}`));
  });
  return div(
    { id: "terms" },
    rules.target && p({}, goal),
    stock.length > 0 && div({ id: "supply-left" }, span({}, "Unused"), h("ul", {}, stock)),
  );
}

/**
 * @param {Match} match
 * @param {Board} board
 */
export function treeView(match, board) {
  const { game } = match;
  const cursor = cursorOf(game, board);
  const analysis = tells(game) && !shownPairing(game, board) ? analysisOf(board) : undefined;
  const toneOf = (/** @type {Move} */ move) =>
    analysis && at.isLegal(board, move) ? analysis.markAfter(move, cursor).tone : "";
  const drawn = tree({
    compact: board.compact,
    values: board.cells.map(({ value }, cell) => (cell === 0 ? rootValue(board) : value)),
    pairing: shownPairing(game, board),
    play: {
      cursor,
      last: now(game).played?.cell,
      pointed: pointed.cell,
      tones: (cell) =>
        (analysis && board.cells[cell]?.symbols.map((symbol) => toneOf({ cell, symbol }))) ?? [],
      choose: (cell) => match.act(set({ cursor: cell })),
    },
  });
  return div({ role: "group", "aria-label": "Cells; move with the arrow keys" }, drawn);
}

/**
 * The keys keep their places all game, and the result takes the same room.
 * @param {Match} match
 * @param {Board} board
 */
export function pad(match, board) {
  const { game } = match;
  const cell = cursorOf(game, board);
  const analysis = tells(game) ? analysisOf(board) : undefined;
  const key = (/** @type {Move} */ move, /** @type {string} */ face) => {
    const playable = usersTurn(game) && at.isLegal(board, move);
    const mark = playable && analysis ? analysis.markAfter(move, cell) : UNMARKED;
    return moveKey(face, mark, playable && match.onPress(play(move)));
  };
  const symbols = board.cells[cell]?.symbols.map((symbol) => key({ cell, symbol }, symbol));
  const claims = ["positive", "negative"].map((claim) => key({ claim }, `Claim ${player(claim)}`));
  const value = isOver(game) && rootValue(board);
  return div(
    { class: classes("pad", board.roles === "open" && "open") },
    value
      ? result(match, board, value)
      : [
          p({ id: "prompt", "aria-live": "polite" }, prompt(game, board)),
          div({ class: "keys" }, symbols),
          board.roles === "open" && div({ class: "claims" }, claims),
        ],
  );
}

/**
 * @param {Game} game
 * @param {Board} board
 */
function prompt(game, board) {
  const { played } = now(game);
  // A player who has just claimed had no sign to be called by.
  const who = played?.claim ? played.seat : opponent(at.mover(at.positionOf(board)));
  const said = lastMove(played, who);
  const cell = cursorOf(game, board);
  if (enginesTurn(game)) return said;
  if (board.compact[cell] !== at.EMPTY) return `${said} Choose an empty cell.`.trim();
  const ask = game.hints
    ? `Who wins after each symbol in cell ${cell}:`
    : `Write in cell ${cell}, or choose another.`;
  return `${said} ${ask}`.trim();
}

/**
 * @param {Match} match
 * @param {Board} board
 * @param {Value} value
 */
function result(match, board, value) {
  const { mark, engine } = standingOf(match, board);
  const isSigned = ["positive", "negative"].includes(mark.tone);
  const as = engine && isSigned ? ` as ${player(mark.tone)}` : "";
  const { cause, sign, text, magnitude } = value;
  const isPlain = /^-?\d+$/.test(text) || text.startsWith("≈") || text.length > LONGEST_RESULT;
  const worth = {
    undefined: `The tree is undefined: it has ${cause}.`,
    unknown: "The sign of this tree cannot be decided.",
  }[sign] ?? [
    "The tree is worth ",
    b({ class: sign }, brief(value, LONGEST_RESULT)),
    isPlain || !magnitude ? "." : `, about ${magnitude}.`,
  ];
  return div(
    { id: "result" },
    p({ class: `outcome ${mark.tone}` }, ending(mark, engine) + as),
    p({}, worth),
    p({}, board.roles === "open" && signs(match.game, board)),
  );
}

/**
 * Says how the signs of an open game were given out.
 * @param {Game} game
 * @param {Board} board
 */
function signs(game, board) {
  const position = at.positionOf(board);
  if (!at.isClaimed(position)) return "Nobody claimed a sign, so the game is a draw.";
  const name = (/** @type {string} */ seat) =>
    !game.engine ? `The ${seat} player` : seat === game.engine ? "The engine" : "You";
  const origin = game.steps.findLast(({ played }, index) => {
    return index <= game.index && (!played || played.claim);
  });
  const { seat, claim } = origin?.played ?? {};
  if (seat && claim) return `${name(seat)} claimed ${player(claim)}.`;
  return `${name(at.seat(position))} played ${player(position.toMove)}.`;
}

/** @type {Record<string, string>} */
const SOURCES = {
  database: "From the database",
  search: "Found by search",
  theorem: "Proven by a theorem",
};

/**
 * What the search is doing, or has left undone.
 * @param {Match} match
 * @param {Board} board
 */
export function activity(match, board) {
  const { game } = match;
  if (!tells(game) || match.notice?.about === "search") return "";
  const analysis = analysisOf(board);
  const { open, moves, answer } = analysis;
  if (analysis.isBusy(cursorOf(game, board))) {
    const count = answer ? `: ${moves.size - open} of ${moves.size} proven` : "…";
    return span({ class: "busy" }, `Searching${count}`);
  }
  if (open === 0) return isOver(game) ? "" : SOURCES[answer?.source ?? ""];
  const onClick = () => (analysis.searchLonger(), match.searchAgain());
  const longer = analysis.canSearchLonger && button({ class: "link", onClick }, "Search longer");
  return [`${open} of ${moves.size} unknown. `, longer];
}
