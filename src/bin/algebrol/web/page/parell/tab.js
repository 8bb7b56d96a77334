// The Parell guanya tab: a game played beside the table of winning takes.

import { set, usersTurn } from "../model/game.js";
import { choice, fieldProblem, textField } from "../parts/controls.js";
import { copyLink, engineChoice, keysPanel, toolbar, welcome } from "../parts/frame.js";
import { b, div, h2, p, section } from "../parts/html.js";
import { capital } from "../parts/words.js";
import { change, follow, queryOf, start, take, takeTyped, typeDigit } from "./actions.js";
import { counters, headline, pad } from "./board.js";
import { showCurrentRow, tableCard } from "./table.js";

/** @import { Pile } from "./actions.js" */
/** @typedef {import("../model/match.js").Match<Pile>} Match */

/**
 * What is typed in the fields. A button that starts a game must not pass over that.
 * @param {Match} match
 */
const drafted = ({ drafts }) =>
  Object.fromEntries([...drafts].map(([name, { text }]) => [name, text]));

/**
 * Whether Enter ends a number, and so is not meant for the control that has the focus. The game
 * does not show the digits that wait in the queue.
 * @param {Match} match
 */
const isTyping = ({ game, facts, waiting }) =>
  game.typed || (waiting.includes("typed") && /\d\d/.test(facts?.rules.takes ?? ""));

/** @type {import("../parts/frame.js").Tab<Pile>} */
export const parell = {
  title: "Parell guanya",

  kind: {
    name: "parell",
    route: "parell",
    start: "counters=27",
    parameters: ["counters", "takes", "goal", "leftover", "played"],
    stepOf: (pile) => ({
      query: queryOf(pile, pile.played),
      seat: pile.moves.length > 0 ? pile.to_move : "over",
    }),
    think: async (_, pile) => follow(pile.best_take, true),
  },

  view: (match, pile) => [
    introduction(match, pile),
    headline(match.game, pile),
    section(
      { id: "board", class: "card", tabIndex: -1, "aria-label": "Counters" },
      counters(match.game, pile),
      pad(match, pile),
      toolbar(match, parell, ""),
    ),
    div(
      { class: "side" },
      gameCard(match, pile),
      tableCard(pile, match.game.hints),
      keysPanel(match, [
        ["`1` `2` `3` …", "take that many"],
        ["`Enter`", "take what is typed, where it could go on"],
        ["`Esc`", "drop what is typed"],
      ]),
    ),
  ],

  best(match) {
    const amount = match.game.hints && usersTurn(match.game) && match.facts?.best_take;
    return amount ? match.here(take(amount)) : undefined;
  },

  restart: (match) => start(drafted(match)),

  type(match, { key }) {
    if (/^\d$/.test(key)) match.act(typeDigit(key), "typed");
    else if (key === "Enter" && isTyping(match)) match.act(takeTyped);
    else if (key === "Escape" || key === "Backspace") match.act(set({ typed: "" }));
    else return false;
    return true;
  },

  drawn: showCurrentRow,
};

/**
 * @param {Match} match
 * @param {Pile} pile
 */
const introduction = (match, { rules }) =>
  welcome(
    match,
    parell.restart(match),
    p(
      {},
      "Two players take turns to take a few counters from a pile, and keep them. ",
      "When the pile is gone, whoever holds an ",
      b({}, rules.goal),
      " number wins.",
    ),
    p({ class: "hint" }, "The name is Catalan for “even wins”."),
  );

/**
 * @param {Match} match
 * @param {Pile} pile
 */
function gameCard(match, { counters, rules }) {
  /** @type {(name: string, value: string, inputmode: string) => import("../parts/html.js").Content} */
  const field = (name, value, inputmode) =>
    textField(match, {
      name,
      label: capital(name),
      value,
      take: (text) => change({ [name]: text }),
      attributes: { inputmode },
    });
  /** @type {(name: string, label: string, options: Record<string, string>) => import("../parts/html.js").Content} */
  const setting = (name, label, options) =>
    choice(
      label,
      Object.entries(options),
      (value) => value === rules[name],
      (value) => match.act(change({ ...drafted(match), [name]: value })),
    );
  return section(
    { id: "setup", class: "card" },
    h2({}, "Game"),
    div(
      { class: "row" },
      field("counters", String(counters), "numeric"),
      field("takes", rules.takes ?? "", "text"),
    ),
    fieldProblem(match, "counters"),
    fieldProblem(match, "takes"),
    setting("goal", "Winning total", { even: "Even", odd: "Odd" }),
    setting("leftover", "Too few left", { sweep: "Take them", stop: "Stop" }),
    engineChoice(match),
    p({ class: "hint" }, copyLink(match)),
  );
}
