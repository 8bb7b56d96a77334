// The Álgebrol tab: its state, and what each action does to it.

import { Analysis } from "./analysis.js";
import { ask, queryString } from "./api.js";
import { find, offer, onChoice, part, readFields, report, setFields } from "./dom.js";
import {
  after,
  emptyBoard,
  heightOf,
  isFull,
  moveFromKey,
  moveKey,
  mover,
  seat,
  toParams,
} from "./position.js";
import { readRules, rulesForm, showRules, withoutExcluded } from "./rules.js";
import { ENGINE_PAUSE, Timeline, pause } from "./timeline.js";
import { Tree } from "./tree.js";
import { drawPanels } from "./view.js";

/** @import { Board, Cell, Move, Params } from "./api.js" */
/** @import { Position } from "./position.js" */

const REMEMBERED_POSITIONS = 200;
const START = { compact: emptyBoard(3), roles: "positive-first", toMove: "", rules: {} };

const setup = find("setup", HTMLFormElement);
const pasted = find("pasted", HTMLInputElement);
const tree = new Tree(part("tree"), choose);
/** @type {Map<string, Analysis>} Oldest first. */
const analyses = new Map();

/** @type {Timeline<Position>} */
const timeline = new Timeline(START);
let analysis = new Analysis(START);
/** @type {Board | undefined} The latest that the server described, which may lag one move behind. */
let board;
/** @type {number | undefined} */
let chosen;
/** The seat that the engine plays, if any. */
let engine = "";
let hints = true;
let failed = false;
let active = false;
let requests = new AbortController();
let loading = new AbortController();

/** @param {Position} position */
const engineMoves = (position) => !isFull(position) && seat(position) === engine;

/**
 * The cells' symbols hold for the whole game, but their values only for the board described.
 * @returns {Cell[]}
 */
function cells() {
  const { compact, rules } = timeline.now;
  if (board?.compact.length !== compact.length) return [];
  if (queryString(board.changed_rules) !== queryString(rules)) return [];
  const stillHolds = [...board.compact].every((symbol, cell) =>
    [".", compact[cell]].includes(symbol),
  );
  return board.cells.map((cell) => (stillHolds ? cell : { symbols: cell.symbols }));
}

function draw() {
  const position = timeline.now;
  const { compact, last } = position;
  const view = { position, analysis, cells: cells(), chosen, hints, failed };
  tree.draw({
    ...view,
    compact,
    last: last && "cell" in last ? last.cell : undefined,
    verdictOf: hints
      ? (cell, symbol) => analysis.verdicts.get(moveKey({ cell, symbol }))
      : undefined,
  });
  drawPanels({ ...view, versus: engine !== "", engineMoves: engineMoves(position) });
  part("compact").textContent = compact;
  offer("undo", timeline.nearest(-1, engineMoves) !== undefined);
  offer("redo", timeline.nearest(1, engineMoves) !== undefined);
  offer("best", bestMove() !== undefined);
}

const bestMove = () =>
  hints && !engineMoves(timeline.now) ? analysis.answer?.line?.[0] : undefined;

/** Shows the timeline's position, drops the requests about the previous one and starts its own. */
function arrive() {
  requests.abort();
  if (!active) return;
  requests = new AbortController();
  const { signal } = requests;
  const position = timeline.now;
  const params = toParams(position);
  history.replaceState(
    null,
    "",
    `?${queryString({ ...params, engine, hints: hints ? "" : "off" })}`,
  );
  setFields(setup, { height: String(heightOf(position)), roles: position.roles, engine });
  find("hints", HTMLInputElement).checked = hints;
  report(part("problem"));
  failed = false;
  if (chosen !== undefined && position.compact[chosen] !== ".") chosen = undefined;
  analysis = analysisOf(position);
  analysis.prefer(chosen);
  draw();

  const describe = async () => {
    board = await ask("board", params, signal);
    if (board) showRules(board);
    draw();
  };
  const think = async () => {
    /** @type {[{ move: Move }, unknown]} */
    const [{ move }] = await Promise.all([ask("engine", params, signal), pause(ENGINE_PAUSE)]);
    if (!signal.aborted) advance([move]);
  };
  const analyse = () => (hints || isFull(position)) && analysis.run(signal, draw);
  Promise.all([describe(), engineMoves(position) ? think() : analyse()]).catch((error) => {
    if (signal.aborted) return;
    failed = true;
    report(part("problem"), error);
    draw();
  });
}

/** @param {Position} position */
function analysisOf(position) {
  const key = queryString(toParams(position));
  const known = analyses.get(key);
  const found = known && !known.gaveUp ? known : new Analysis(position);
  analyses.delete(key);
  analyses.set(key, found);
  for (const oldest of [...analyses.keys()].slice(0, -REMEMBERED_POSITIONS))
    analyses.delete(oldest);
  return found;
}

/** @param {Move[]} moves */
function advance(moves) {
  for (const move of moves) timeline.push(after(timeline.now, move));
  arrive();
}

/**
 * Plays a move of the user's, if it is legal and their turn.
 * @param {Move | undefined} move
 */
function play(move) {
  if (!move || engineMoves(timeline.now)) return;
  if ("cell" in move && !cells()[move.cell]?.symbols.includes(move.symbol)) return;
  // The picker's buttons are about to go, and the focus must not go with them.
  if (part("picker").contains(document.activeElement)) tree.focus();
  advance([move]);
}

/** @param {number} cell */
function choose(cell) {
  chosen = timeline.now.compact[cell] === "." ? cell : undefined;
  analysis.prefer(chosen);
  draw();
}

/** @param {-1 | 1} direction */
function step(direction) {
  const index = timeline.nearest(direction, engineMoves);
  if (index === undefined) return;
  timeline.index = index;
  arrive();
}

/**
 * Goes to a position that the server must first read. Undo leads back from it.
 * @param {Params} params
 * @param {HTMLElement} problem Where a refusal is shown.
 */
async function load(params, problem) {
  loading.abort();
  loading = new AbortController();
  const { signal } = loading;
  try {
    /** @type {Board} */
    const read = await ask("board", params, signal);
    const implied = {
      compact: read.compact,
      roles: read.roles,
      toMove: "",
      rules: read.changed_rules,
    };
    const follows = [mover(implied), "unclaimed"].includes(read.to_move);
    timeline.push({ ...implied, toMove: follows ? "" : read.to_move });
    board = read;
    for (const id of ["paste-problem", "rules-problem"]) report(part(id));
    arrive();
    return true;
  } catch (error) {
    if (signal.aborted) return false;
    if (board) showRules(board);
    report(problem, error);
    return false;
  }
}

/** The present game's parameters, with the mover left to follow from the roles. */
const afresh = (/** @type {Params} */ changes) => ({
  ...toParams(timeline.now),
  to_move: "",
  ...changes,
});

const actions = {
  undo: () => step(-1),
  redo: () => step(1),
  best: () => play(bestMove()),
  restart: () =>
    void load(afresh({ position: emptyBoard(heightOf(timeline.now)) }), part("problem")),
};
for (const [id, action] of Object.entries(actions)) part(id).addEventListener("click", action);

onChoice(part("picker"), "click", (key) => play(moveFromKey(key)));
onChoice(part("line"), "click", (index) => {
  tree.point();
  advance(analysis.answer?.line?.slice(0, Number(index) + 1) ?? []);
  if (!part("line").contains(document.activeElement)) tree.focus();
});
for (const type of /** @type {const} */ (["pointerover", "focusin"])) {
  onChoice(part("line"), type, (index) => {
    const move = analysis.answer?.line?.[Number(index)];
    tree.point(move && "cell" in move ? move.cell : undefined);
  });
}
for (const type of ["pointerleave", "focusout"])
  part("line").addEventListener(type, () => tree.point());

setup.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  if (target.name === "height")
    return void load(afresh({ position: emptyBoard(Number(target.value)) }), part("problem"));
  if (target.name === "roles") return void load(afresh({ roles: target.value }), part("problem"));
  const fields = readFields(setup);
  engine = fields.engine ?? "";
  hints = "hints" in fields;
  arrive();
});

/** @param {Params} rules */
function changeRules(rules, compact = timeline.now.compact) {
  void load(toParams({ ...timeline.now, compact, rules }), part("rules-problem"));
}
rulesForm.addEventListener("change", ({ target }) => {
  const rules = readRules(target);
  changeRules(rules, withoutExcluded(timeline.now.compact, rules));
});
part("default-rules").addEventListener("click", () => changeRules({}));

part("paste").addEventListener("submit", async (event) => {
  event.preventDefault();
  const loaded = await load(afresh({ position: pasted.value || " " }), part("paste-problem"));
  pasted.ariaInvalid = String(!loaded);
  if (loaded) pasted.value = "";
});

part("copy").addEventListener("click", async () => {
  // Browsers keep the clipboard from pages that are not served from this machine or over TLS.
  const copied = await navigator.clipboard?.writeText(location.href).then(
    () => true,
    () => false,
  );
  part("copy").textContent = copied ? "Copied" : "Copy it from the address bar";
  await pause(2000);
  part("copy").textContent = "Copy link";
});

/** @type {import("./main.js").Game} */
export const algebrol = {
  actions,

  async show(address) {
    active = true;
    if (board) return arrive();
    const { engine: seat = "", hints: wanted, ...params } = address;
    engine = ["first", "second"].includes(seat) ? seat : "";
    hints = wanted !== "off";
    if (!(await load({ ...toParams(START), ...params }, part("problem")))) {
      // A faulty address keeps its message, beside a board that can be used.
      const message = [...part("problem").childNodes];
      await load(toParams(START), part("problem"));
      part("problem").replaceChildren(...message);
      part("problem").hidden = false;
    }
    timeline.states = [timeline.now];
    timeline.index = 0;
    draw();
  },

  hide() {
    active = false;
    requests.abort();
  },

  type(key) {
    const symbol = { x: "*", ":": "/", p: "^" }[key] ?? key;
    if (chosen === undefined || !cells()[chosen]?.symbols.includes(symbol)) return false;
    play({ cell: chosen, symbol });
    return true;
  },
};
