// The parts around the board that are the same in both games.

import { addressOf } from "../model/address.js";
import { pause } from "../model/api.js";
import { enginesTurn, isOver, set, travel } from "../model/game.js";
import { choice, control, panel } from "./controls.js";
import { b, button, classes, dd, div, dl, dt, p, prose, small, span } from "./html.js";
import { ending, opponent, player } from "./words.js";

/** @import { Game } from "../model/game.js" */
/** @import { Action, Match } from "../model/match.js" */
/** @import { Content } from "./html.js" */
/** @import { Mark } from "./words.js" */

/**
 * What a tab gives the page.
 * @template Facts
 * @typedef {object} Tab
 * @property {string} title
 * @property {import("../model/match.js").Kind<Facts>} kind
 * @property {(match: Match<Facts>, facts: Facts) => Content} view
 * @property {(match: Match<Facts>) => Action<Facts> | undefined} best Plays the best move, if one is known.
 * @property {(match: Match<Facts>) => Action<Facts>} restart
 * @property {(match: Match<Facts>, event: KeyboardEvent) => boolean} type Says whether it took the key.
 * @property {(match: Match<Facts>) => void} drawn Puts the focus and the scroll bars right.
 */

/** @param {Game} game */
export const undo = (game) => travel(game, -1);
/** @param {Game} game */
export const redo = (game) => travel(game, 1);

/**
 * The side or seat that the engine has, in the terms of `mover`, or nothing.
 * @param {Game} game
 * @param {string} mover A side or a seat.
 * @param {string} seat The mover's.
 */
export const engineAs = ({ engine }, mover, seat) =>
  engine && (engine === seat ? mover : opponent(mover));

/**
 * The bar that says whose turn it is and who wins.
 * @param {Game} game
 * @param {Content} headline
 * @param {{ mover: string, engine: string, mark: Mark }} standing `engine` is its side or seat.
 */
export function summary(game, headline, { mover, engine, mark }) {
  const whose = engine && (enginesTurn(game) ? " (engine)" : " (you)");
  const turn = isOver(game)
    ? "Game over"
    : [b({ class: mover }, player(mover)), `${whose} to move`];
  const isProven = !["", "pending", "unknown"].includes(mark.tone);
  const verdict = isOver(game)
    ? ending(mark, engine)
    : [mark.sentence, isProven && small({}, " with best play")];
  return div(
    { class: "summary card" },
    headline,
    div(
      { class: "standing", role: "status" },
      p({ id: "turn" }, turn),
      p({ id: "verdict", class: mark.tone }, verdict),
    ),
  );
}

/**
 * @template Facts
 * @param {Match<Facts>} match
 * @param {Pick<Tab<Facts>, "best" | "restart">} tab
 * @param {Content} activity What the search is doing.
 */
export function toolbar(match, tab, activity) {
  const { game } = match;
  const tool = (
    /** @type {string} */ name,
    /** @type {string} */ keys,
    /** @type {Action<Facts> | false | undefined} */ action,
  ) => {
    const repeats = name === "Undo" || name === "Redo";
    const attributes = { class: classes(repeats && "repeats"), "aria-keyshortcuts": keys };
    return control(attributes, action && (() => match.act(action)), name);
  };
  const hints = {
    role: "switch",
    "aria-checked": game.hints,
    onClick: () => match.act(set({ hints: !game.hints })),
  };
  const thinking = enginesTurn(game) && match.notice?.about !== "search";
  return div(
    { class: "toolbar" },
    div(
      { class: "tools" },
      tool("Undo", "U Control+Z", undo(game) !== game && undo),
      tool("Redo", "R Control+Shift+Z", redo(game) !== game && redo),
      tool("Best move", "B", tab.best(match)),
      tool("New game", "N", tab.restart(match)),
    ),
    button(hints, "Show who wins"),
    p({ id: "activity" }, thinking ? span({ class: "busy" }, "The engine is thinking…") : activity),
  );
}

/**
 * @template Facts
 * @param {Match<Facts>} match
 */
export const engineChoice = (match) =>
  choice(
    "Engine plays",
    [
      ["", "Off"],
      ["first", "First"],
      ["second", "Second"],
    ],
    (seat) => seat === match.game.engine,
    (engine) => match.act(set({ engine })),
  );

/**
 * Starts a game, and brings its board into view.
 * @template Facts
 * @param {Match<Facts>} match
 * @param {Action<Facts>} start
 */
export function begin(match, start) {
  match.act(start);
  match.unfold("welcome", false);
  requestAnimationFrame(() => scrollTo(0, 0));
}

/**
 * The first thing that a newcomer reads.
 * @template Facts
 * @param {Match<Facts>} match
 * @param {Action<Facts>} restart
 * @param {Content[]} content
 */
export function welcome(match, restart, ...content) {
  /** @type {Action<Facts>} */
  const start = (game, facts) => ({
    ...restart(game, facts),
    engine: "second",
    hints: false,
    pairs: false,
  });
  const play = button({ class: "primary", onClick: () => begin(match, start) }, "Play the engine");
  const look = button({ onClick: () => match.unfold("welcome", false) }, "Just explore");
  return panel(match, "welcome", "How to play", ...content, div({ class: "row" }, play, look));
}

/**
 * @template Facts
 * @param {Match<Facts>} match
 * @param {[keys: string, effect: string][]} own The keys of this game. Backticks mark them.
 */
export function keysPanel(match, own) {
  const rows = [
    ...own,
    ["`U` `R`", "undo, redo; also `Ctrl-Z` and `Ctrl-Shift-Z`"],
    ["`B` `N`", "best move, new game"],
  ];
  const list = rows.map(([keys = "", effect = ""]) => [dt({}, prose(keys)), dd({}, prose(effect))]);
  return panel(match, "keys", "Keys", dl({}, list));
}

/** What the last press of "Copy link" came to, for a moment. */
let copied = "";

/**
 * @template Facts
 * @param {Match<Facts>} match
 */
export function copyLink(match) {
  const onClick = async () => {
    const link = new URL(addressOf(match.kind.name, match.game), location.href).href;
    copied = (await copy(link)) ? "Copied" : "Copy it from the address bar";
    match.changed();
    await pause(2000);
    copied = "";
    match.changed();
  };
  return button({ class: "link", "aria-live": "polite", onClick }, copied || "Copy link");
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page that comes from another machine without TLS has only the older way.
    const fill = (/** @type {ClipboardEvent} */ event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    const done = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    return done;
  }
}
