// What the page explains: the game, its rules in full, and the pairing that wins it.

import { set } from "../model/game.js";
import { control, panel } from "../parts/controls.js";
import { begin, keysPanel, welcome } from "../parts/frame.js";
import { b, button, code, div, p, prose } from "../parts/html.js";
import { isRecommended, start } from "./actions.js";
import { tree } from "./tree.js";

/** @import { Board } from "./position.js" */
/** @typedef {import("../model/match.js").Match<Board>} Match */

const POSITIVE = () => b({ class: "positive" }, "Positive");
const NEGATIVE = () => b({ class: "negative" }, "Negative");

const EXAMPLE = {
  compact: "-+*2633",
  values: [
    { sign: "negative", text: "-1" },
    { sign: "positive", text: "8" },
    { sign: "positive", text: "9" },
  ],
};

/** @param {Match} match */
export const introduction = (match) =>
  welcome(
    match,
    start(),
    p(
      {},
      "Two players take turns to fill any empty cell of a tree: a digit in a leaf, or one of ",
      code({}, "+ - * / ^"),
      " above. ",
      POSITIVE(),
      " wins if the full tree is worth more than zero, and ",
      NEGATIVE(),
      " if it is worth less.",
      match.facts?.rules.target && " In this variant the target takes the place of zero.",
    ),
    div(
      { class: "example" },
      div({ "aria-hidden": true }, tree(EXAMPLE)),
      p({}, code({}, "(2+6)-(3*3)"), " is -1, so ", NEGATIVE(), " wins this one."),
    ),
  );

/** @type {Record<string, string[]>} */
const PAIRINGS = {
  pairing: [
    "Pair each operator with the digit that follows it in the expression. Positive opens with the one digit that is left over, and makes it more than 0.",
    "Then Positive completes each pair that Negative starts: `+` or `-` goes with 0, and `*`, `/` or `^` with any other digit. No such pair can change a sign, so the tree ends above zero.",
  ],
  "block-pairing": [
    "Pair neighbouring leaves, and answer a digit with the same digit. Such a block is zero under `-`, and above zero otherwise. Positive opens by making the first block positive.",
    "Pair each higher operator with the next block's. Positive completes each pair: `+` or `-` goes with a zero block, and `*`, `/` or `^` with any other. No such pair can change a sign.",
  ],
};

const NO_COPYING =
  "The original game is won by rote: the cells fall into pairs, and each move has a fixed answer. With each of the digits 1 to 9 at most once, no such strategy exists at height 2 or 3. The target of 4 evens out the signs: at height 2, whoever starts wins. Who wins at height 3 is not known.";

/**
 * @param {Match} match
 * @param {Board} board
 */
export function why(match, board) {
  const [{ game }, { pairing }] = [match, board];
  if (isRecommended(board)) return panel(match, "why", "Why these rules", p({}, NO_COPYING));
  const title = "Why Positive wins by starting";
  if (!pairing) {
    const none =
      "The pairing that wins the usual game does not apply to this tree and these rules.";
    return panel(match, "why", "The pairing", p({}, none));
  }
  /** @type {import("./actions.js").Action} */
  const challenge = (game, board) => ({
    ...start({ roles: "positive-first" })(game, board),
    engine: "first",
    pairs: true,
    hints: false,
  });
  const toggle = () => match.act(set({ pairs: !game.pairs }));
  const left = "The pairing needs Positive to start and to keep to it, so it is not drawn here.";
  return panel(
    match,
    "why",
    title,
    PAIRINGS[pairing.theorem]?.map((text) => p({}, prose(text))),
    div(
      { class: "row" },
      button({ class: "primary", onClick: () => begin(match, challenge) }, "Try to beat it"),
      control({ role: "switch", "aria-checked": game.pairs }, toggle, "Draw the pairs"),
    ),
    p({ class: "hint" }, game.pairs && !pairing.holds && left),
  );
}

const RULES = [
  "Each operator joins the two branches below it, left then right, as if they were in brackets. `^` is the power. Cells may be filled in any order, and the full tree is worked out exactly.",
  "Zero is a draw, and so is an undefined tree: one with a division by zero, `0^0`, zero to a negative power, or a negative number to a power that is not whole.",
  "If the first player is Open, nobody has a sign until a player spends a move on claiming one. A tree that fills up unclaimed is a draw.",
  "The ring of an empty cell has an arc for each symbol, clockwise from the top, coloured by who then wins with best play. Grey is a draw. Yellow is unknown: the search ran out of time.",
  "Variants changes these rules, and offers other trees, a target in place of zero, and a limited supply of symbols.",
  "For an opponent, let the engine play first or second, under Game. With the engine off you move for both players.",
];

/** @param {Match} match */
export const reference = (match) => [
  panel(
    match,
    "rules",
    "Rules in full",
    RULES.map((text) => p({}, prose(text))),
  ),
  keysPanel(match, [
    ["`←` `↑` `↓` `→`", "choose a cell"],
    ["`0` to `9`", "write a digit in it"],
    ["`+` `-` `*` `/` `^`", "write an operator; `x` `:` `p` stand for `*` `/` `^`"],
  ]),
];
