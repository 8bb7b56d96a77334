// The line of best play, which can be followed as far as any of its moves, and the distance.

import { enginesTurn, isOver } from "../model/game.js";
import {
  b,
  button,
  classes,
  code,
  div,
  h,
  h2,
  li,
  p,
  section,
  small,
  span,
} from "../parts/html.js";
import { player } from "../parts/words.js";
import { cursorOf, follow, wordsFor } from "./actions.js";
import { analysisOf } from "./analysis.js";
import { pointed, tells } from "./board.js";
import { after, infix, isFull, mover, positionOf } from "./position.js";

/** @import { Board, Move } from "./position.js" */
/** @typedef {import("../model/match.js").Match<Board>} Match */

/**
 * What was drawn when the mouse came over the line. A better line waits until it has left.
 * @type {{ board: Board, line: Move[], distance: number | undefined } | undefined}
 */
let held;

/**
 * @param {Match} match
 * @param {Board} board
 */
export function lineCard(match, board) {
  const known = held?.board === board ? held : analysisOf(board);
  const { line, distance } = tells(match.game) ? known : { line: [], distance: undefined };
  const hold = (/** @type {typeof held} */ drawn) => () => ((held = drawn), match.changed());
  const list = { onPointerEnter: hold({ board, line, distance }), onPointerLeave: hold(undefined) };
  const chips = line.map((_, index) => {
    const isSpare = distance !== undefined && index >= distance;
    return li({ class: classes(isSpare && "spare") }, chip(match, board, line.slice(0, index + 1)));
  });
  return section(
    { id: "line", class: "card" },
    h2({}, "Line of best play"),
    div(
      {},
      h("ol", list, chips),
      p({ id: "distance", class: "hint" }, tells(match.game) && distanceNote(match, board)),
      p({ class: "hint" }, note(match, board, line)),
    ),
  );
}

/**
 * A button that shows the last of some moves, and plays them all.
 * @param {Match} match
 * @param {Board} board
 * @param {Move[]} moves
 */
function chip(match, board, moves) {
  const move = /** @type {Move} */ (moves.at(-1));
  const who = mover(moves.slice(0, -1).reduce(after, positionOf(board)));
  const point = (/** @type {boolean} */ on) => {
    pointed.cell = on && "cell" in move ? move.cell : undefined;
    match.changed();
  };
  const [what, where] =
    "claim" in move ? [`claim ${player(move.claim)}`, ""] : [move.symbol, ` #${move.cell}`];
  const playOn = match.onPress(follow(moves));
  const attributes = {
    class: who,
    "aria-label": `${player(who)}: ${what}${where}`,
    title: `Play on until ${player(who)} ${wordsFor(move)}`,
    onClick: () => (point(false), playOn()),
    onPointerEnter: () => point(true),
    onFocus: () => point(true),
    onPointerLeave: () => point(false),
    onBlur: () => point(false),
  };
  return button(attributes, what, small({}, where));
}

/**
 * @param {Match} match
 * @param {Board} board
 */
function distanceNote(match, board) {
  const analysis = analysisOf(board);
  const { distance, mark } = analysis;
  if (!analysis.isWon || match.notice?.about === "search") return "";
  if (analysis.isMeasuring) return span({ class: "busy" }, "Finding how long it takes…");
  if (distance === undefined) {
    const onClick = () => (analysis.measureLonger(), match.searchAgain());
    const longer = analysis.canMeasureLonger && button({ class: "link", onClick }, "Find out");
    return ["How long it takes is unknown. ", longer];
  }
  const moves = distance === 1 ? "1 move" : `${distance} moves`;
  const when = distance === 0 ? "Settled" : `Settled in ${moves}`;
  const then = distance === 0 ? "now" : "then";
  return [b({}, when), `: ${then} ${mark.sentence} however the rest is filled.`];
}

/**
 * @param {Match} match
 * @param {Board} board
 * @param {Move[]} line
 */
function note({ game, notice }, board, line) {
  if (isOver(game)) return "The game is over.";
  if (!game.hints) return "Turn on “Show who wins” to see it.";
  if (enginesTurn(game)) return "";
  if (line.length > 0) {
    const end = line.reduce(after, positionOf(board));
    const text = infix(end.compact).map((piece) => piece.text);
    return [isFull(end) ? "Leads to " : "Proven as far as ", code({}, text.join(""))];
  }
  const isBusy = notice?.about !== "search" && analysisOf(board).isBusy(cursorOf(game, board));
  return isBusy ? "Searching…" : "The search found no line in time.";
}
