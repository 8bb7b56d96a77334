// The cards that set up a game: its tree and players, a pasted position, and the rule switches.

import { choice, fieldProblem, panel, textField } from "../parts/controls.js";
import { copyLink, engineChoice } from "../parts/frame.js";
import { button, code, div, h2, p, prose, section, span } from "../parts/html.js";
import * as actions from "./actions.js";
import { emptied, emptyTree } from "./position.js";

/** @import { Board } from "./position.js" */
/** @typedef {import("../model/match.js").Match<Board>} Match */
/** @typedef {[value: string, face: string][]} Options */

/** @type {Options} */
const HEIGHTS = [0, 1, 2, 3, 4].map((height) => [emptyTree(2 ** (height + 1) - 1), `${height}`]);
/** @type {Options} */
const SHAPES = [5, 11, 19, 23, 27].map((cells) => [emptyTree(cells), `${cells}`]);
/** @type {Options} */
const ROLES = [
  ["positive-first", "Positive"],
  ["negative-first", "Negative"],
  ["open", "Open"],
];
/** @type {Options} */
const AWARDS = [
  ["draw", "Draw"],
  ["positive", "Positive"],
  ["negative", "Negative"],
];
/** @type {[name: "digits" | "ops" | "root_ops", label: string][]} */
const SETS = [
  ["digits", "Digits"],
  ["ops", "Operators"],
  ["root_ops", "At the root"],
];
/** @type {[name: string, label: string, options: Options][]} */
const SWITCHES = [
  [
    "zero_pow_zero",
    "0^0 is",
    [
      ["undefined", "Undefined"],
      ["one", "One"],
    ],
  ],
  [
    "negative_base",
    "Negative base",
    [
      ["integer", "Integer"],
      ["odd-roots", "Odd roots"],
    ],
  ],
  ["on_zero", "On zero", AWARDS],
  ["on_undefined", "On undefined", AWARDS],
];
/** @type {[name: string, label: string, usual: string][]} */
const FIELDS = [
  ["target", "Target", "0"],
  ["supply", "Supply", "none"],
];
const FIELD_HINT =
  "Positive wins above the target. A supply says how often a symbol may be written: `digits=1`, `ops=2,0=1` or `none`.";

/**
 * @param {Match} match
 * @param {Board} board
 * @param {string} label
 * @param {Options} trees
 */
function treeChoice(match, board, label, trees) {
  /** @type {(compact: string) => actions.Action} */
  const plant = (compact) => (game, board) =>
    compact === emptied(board.compact) ? game : actions.start({ compact })(game, board);
  const isOn = (/** @type {string} */ compact) => compact === emptied(board.compact);
  return choice(label, trees, isOn, (compact) => match.act(plant(compact)));
}

/**
 * @param {Match} match
 * @param {Board} board
 */
function rulesChoice(match, board) {
  const isUsual = Object.keys(board.changed_rules).length === 0;
  return choice(
    "Rules",
    [
      ["usual", "Original"],
      ["recommended", "No copying"],
    ],
    (rules) => (rules === "usual" ? isUsual : actions.isRecommended(board)),
    (rules) => match.act(rules === "usual" ? actions.useDefaultRules : actions.useRecommendedRules),
  );
}

/**
 * @param {Match} match
 * @param {Board} board
 */
export function gameCard(match, board) {
  return section(
    { id: "setup", class: "card" },
    h2({}, "Game"),
    rulesChoice(match, board),
    treeChoice(match, board, "Height", HEIGHTS),
    choice(
      "First player",
      ROLES,
      (roles) => roles === board.roles,
      (roles) => match.act(actions.setRoles(roles)),
    ),
    engineChoice(match),
  );
}

/**
 * @param {Match} match
 * @param {Board} board
 */
export function positionCard(match, board) {
  const field = textField(match, {
    name: "position",
    label: "Position of any shape, or link",
    value: "",
    take: actions.load,
    onlyOnEnter: true,
    attributes: { placeholder: "(2+_)?(8^1)" },
  });
  const onClick = () => {
    const text = match.drafts.get("position")?.text ?? "";
    match.draft("position", text);
    match.act(actions.load(text), "position");
  };
  return section(
    { id: "paste", class: "card" },
    div({ class: "row" }, field, button({ onClick }, "Load")),
    fieldProblem(match, "position"),
    p(
      { class: "hint" },
      span({}, "Compact: ", code({ id: "compact" }, board.compact)),
      copyLink(match),
    ),
  );
}

/**
 * @param {Match} match
 * @param {Board} board
 */
export function variantsCard(match, board) {
  const { rules, changed_rules } = board;
  const fields = FIELDS.map(([name, label, usual]) => {
    const take = (/** @type {string} */ text) => actions.setRules({ [name]: text });
    return textField(match, { name, label, value: rules[name] ?? usual, take });
  });
  const sets = SETS.map(([name, label]) => {
    const isOn = (/** @type {string} */ symbol) => actions.allowed(rules, name).includes(symbol);
    return choice(
      label,
      [...actions.ALPHABETS[name]].map((symbol) => [symbol, symbol]),
      isOn,
      (symbol) => match.act(actions.allow(name, symbol, !isOn(symbol))),
    );
  });
  const switches = SWITCHES.map(([name, label, options]) =>
    choice(
      name === "on_zero" && rules.target ? "On the target" : label,
      options,
      (value) => value === rules[name],
      (value) => match.act(actions.setRules({ [name]: value })),
    ),
  );
  const changes = Object.keys(changed_rules).length;
  return panel(
    match,
    "variants",
    ["Variants ", span({ class: "tag" }, changes > 0 && `${changes} changed`)],
    sets,
    switches,
    treeChoice(match, board, "Cells of a lopsided tree", SHAPES),
    div({ class: "row" }, fields),
    FIELDS.map(([name]) => fieldProblem(match, name)),
    p({ class: "hint" }, prose(FIELD_HINT)),
  );
}
