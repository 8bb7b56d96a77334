// The Álgebrol tab: how its positions are asked about, and how its parts fit together.

import { ask } from "../model/api.js";
import { now } from "../model/game.js";
import { toolbar } from "../parts/frame.js";
import { div, section } from "../parts/html.js";
import { ADDRESSES, cursorOf, follow, play, start, walk, wordsFor, write } from "./actions.js";
import { analysisOf } from "./analysis.js";
import { activity, headline, pad, tells, terms, treeView } from "./board.js";
import { introduction, reference, why } from "./guide.js";
import { lineCard } from "./line.js";
import { positionOf, stepOf } from "./position.js";
import { gameCard, positionCard, variantsCard } from "./settings.js";

/** @import { Board, Move } from "./position.js" */

/** @type {Record<string, string>} A dead key waits for a letter, and does not say which it is. */
const ALIASES = { x: "*", ":": "/", p: "^", dead: "^" };
/** @type {Record<string, "up" | "down" | "back" | "on">} */
const UPRIGHT = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "back", ArrowRight: "on" };
/** @type {typeof UPRIGHT} */
const SIDEWAYS = { ArrowLeft: "up", ArrowRight: "down", ArrowUp: "back", ArrowDown: "on" };
/** @type {Record<string, string>} What is said of a move that is not proven best. */
const DOUBTS = { safe: ", which is proven not to lose", guess: ", as a guess" };

const chosenCell = () =>
  /** @type {HTMLElement | null} */ (document.querySelector('.cell[aria-current="true"]'));

/** Whether a key has gone to the tree, which must then show where. */
let followsKeys = false;

/** @type {import("../parts/frame.js").Tab<Board>} */
export const algebrol = {
  title: "Álgebrol",

  kind: {
    name: "algebrol",
    route: "board",
    ...ADDRESSES,
    stepOf: (board) => stepOf(positionOf(board)),

    async think(game, { pairing }, signal) {
      /** @type {{ move: Move, basis?: string }} */
      const { move, basis = "" } =
        game.pairs && pairing?.move
          ? { move: pairing.move }
          : await ask("engine", now(game).query, signal);
      return follow([move], { byEngine: true, words: wordsFor(move) + (DOUBTS[basis] ?? "") });
    },

    async study(game, board, signal, changed) {
      if (tells(game)) await analysisOf(board).run(cursorOf(game, board), signal, changed);
    },

    // The verdict is not worth giving up for another cell's marks.
    focus: (game, board) => analysisOf(board).isJudged && cursorOf(game, board),
  },

  view: (match, board) => [
    introduction(match),
    headline(match, board),
    section(
      { id: "board", class: "card", tabIndex: -1, "aria-label": "Board" },
      terms(board),
      treeView(match, board),
      pad(match, board),
      toolbar(match, algebrol, activity(match, board)),
    ),
    div(
      { class: "side" },
      why(match, board),
      gameCard(match, board),
      lineCard(match, board),
      positionCard(match, board),
      variantsCard(match, board),
      reference(match),
    ),
  ],

  best(match) {
    const move = match.facts && tells(match.game) && analysisOf(match.facts).bestMove;
    return move ? match.here(play(move)) : undefined;
  },

  restart: () => start(),

  type(match, { key, target, altKey }) {
    const symbol = ALIASES[key.toLowerCase()] ?? key;
    const cell = chosenCell();
    const isSideways = cell && getComputedStyle(cell).getPropertyValue("--sideways");
    const way = (isSideways ? SIDEWAYS : UPRIGHT)[key];
    // Elsewhere the arrows belong to a row of choices, or scroll the page.
    const inReach = target instanceof Element && target.matches("body, #board, #board *");
    if (way && inReach && !altKey) match.act(walk(way));
    else if (/^[\d+\-*/^]$/.test(symbol)) match.act(write(symbol));
    else return false;
    followsKeys = true;
    return true;
  },

  drawn(match) {
    if (!followsKeys || match.waiting.length > 0) return;
    followsKeys = false;
    if (
      document.activeElement instanceof HTMLInputElement &&
      document.activeElement.type === "text"
    )
      return;
    chosenCell()?.focus({ preventScroll: true });
    chosenCell()?.scrollIntoView({ block: "nearest" });
  },
};
