// The Parell guanya tab: a game played beside the table of winning takes.

import { ask, queryString } from "./api.js";
import {
  drawStanding,
  fill,
  find,
  make,
  offer,
  onChoice,
  option,
  part,
  readFields,
  report,
  setFields,
} from "./dom.js";
import { ENGINE_PAUSE, Timeline, pause } from "./timeline.js";
import { mark, opponent, player } from "./words.js";

/** @import { Params } from "./api.js" */

/**
 * @typedef {{ value: string, takes: number[] }} Entry
 * @typedef {object} State What `api/parell` answers.
 * @property {number} counters
 * @property {Params} rules
 * @property {number[]} played
 * @property {number} pile
 * @property {Record<string, number>} totals
 * @property {string} to_move
 * @property {string} winner
 * @property {{ take: number, winner: string }[]} moves
 * @property {number} [best_take]
 * @property {{ piles: number[], rows: { name: string, cells: Entry[] }[] }} table
 * @property {{ start: number, length: number }} [period]
 */

const setup = find("parell-setup", HTMLFormElement);
/** @type {Timeline<State> | undefined} */
let timeline;
let engine = "";
let active = false;
let request = new AbortController();

/** @param {State} state */
const engineMoves = (state) => state.moves.length > 0 && state.to_move === engine;

/** @param {State} state */
const gameOf = (state) => ({ counters: String(state.counters), ...state.rules });

/** @param {State} state */
function draw(state) {
  const { counters, pile, moves, to_move, played } = state;
  const over = moves.length === 0;
  fill(part("pile-count"), `${pile} of ${counters} counters left`);
  drawStanding("parell-", {
    mover: over ? undefined : to_move,
    versus: engine !== "",
    engineMoves: engineMoves(state),
    verdict: mark(state),
  });

  part("pile").classList.toggle("crowded", counters > 60);
  fill(
    part("pile"),
    ...Array.from({ length: counters }, (_, index) => counter(index < pile ? "" : "gone")),
  );
  fill(part("hands"), hand(state, "first"), hand(state, "second"));

  const last = played.length > 0 ? `${player(opponent(to_move))} took ${played.at(-1)}. ` : "";
  const takes = moves.map((move) => option(String(move.take), String(move.take), mark(move)));
  if (over || engineMoves(state)) fill(part("takes"), make("p", {}, last));
  else
    fill(
      part("takes"),
      make("p", {}, `${last}Who wins after each take:`),
      make("div", { class: "options" }, ...takes),
    );

  part("parell-activity").classList.toggle("busy", engineMoves(state));
  fill(part("parell-activity"), engineMoves(state) ? "The engine is thinking…" : "");
  offer("parell-undo", timeline?.nearest(-1, engineMoves) !== undefined);
  offer("parell-redo", timeline?.nearest(1, engineMoves) !== undefined);
  offer("parell-best", !over && !engineMoves(state));
  drawTable(state);
}

const counter = (kind = "") => make("span", { class: `counter ${kind}` });

/**
 * A player's counters, in pairs so that the parity shows.
 * @param {State} state
 * @param {string} seat
 */
function hand({ totals, to_move, moves }, seat) {
  const total = totals[seat] ?? 0;
  const pairs = Array.from({ length: Math.ceil(total / 2) }, (_, index) =>
    make("span", { class: "pair" }, counter(), ...(2 * index + 1 < total ? [counter()] : [])),
  );
  const moving = seat === to_move && moves.length > 0 ? "moving" : "";
  const label = make(
    "p",
    {},
    make("b", {}, mark({ winner: seat }).label),
    ` holds ${total}, ${total % 2 ? "odd" : "even"}`,
  );
  return make("div", { class: `hand ${seat} ${moving}` }, label, make("div", {}, ...pairs));
}

/** @param {State} state */
function drawTable({ table, pile, totals, to_move, period }) {
  const currentRow = (totals[opponent(to_move)] ?? 0) % 2 ? "O" : "E";
  const lines = table.piles.map((size, column) => {
    const entries = table.rows.map(({ name, cells }) => {
      const { value = "", takes = [] } = cells[column] ?? {};
      const text =
        { won: takes.join(", "), drawn: `draw: ${takes.join(", ") || "over"}` }[value] ?? value;
      /** @type {Params} */
      const current = size === pile && name === currentRow ? { "aria-current": "true" } : {};
      return make("td", { class: value, ...current }, text || value);
    });
    return make("tr", {}, make("th", { scope: "row" }, String(size)), ...entries);
  });
  fill(part("parell-rows"), ...lines.reverse());
  const repeats = period
    ? ` Wins and losses repeat every ${period.length} piles, from pile ${Math.max(1, period.start)} on.`
    : "";
  fill(part("parell-note"), `What to take, by the pile and the opponent's total.${repeats}`);

  const [scroll, current] = [
    part("parell-scroll"),
    part("parell-rows").querySelector("[aria-current]"),
  ];
  if (current) {
    const offset = current.getBoundingClientRect().top - scroll.getBoundingClientRect().top;
    scroll.scrollTop += offset - scroll.clientHeight / 3;
  }
}

/** Shows the timeline's state, and lets the engine move if it is its turn. */
async function arrive() {
  request.abort();
  if (!timeline || !active) return;
  const { signal } = (request = new AbortController());
  const state = timeline.now;
  const address = { game: "parell", ...gameOf(state), played: state.played.join(","), engine };
  history.replaceState(null, "", `?${queryString(address)}`);
  setFields(setup, address);
  draw(state);
  if (!engineMoves(state)) return;
  await pause(2 * ENGINE_PAUSE);
  if (!signal.aborted) take(state.best_take);
}

/** @param {Params} params */
async function load(params) {
  request.abort();
  const { signal } = (request = new AbortController());
  try {
    /** @type {State} */
    const state = await ask("parell", params, signal);
    if (timeline) timeline.push(state);
    else timeline = new Timeline(state);
    report(part("parell-problem"));
    void arrive();
    return undefined;
  } catch (error) {
    if (signal.aborted) return undefined;
    report(part("parell-problem"), error);
    return error;
  }
}

/** @param {number | undefined} amount */
function take(amount) {
  const state = timeline?.now;
  if (!state?.moves.some((move) => move.take === amount)) return false;
  void load({ ...gameOf(state), played: [...state.played, amount].join(",") });
  return true;
}

/** @param {number | undefined} amount */
const play = (amount) => !!timeline && !engineMoves(timeline.now) && take(amount);

/** @param {-1 | 1} direction */
function step(direction) {
  const index = timeline?.nearest(direction, engineMoves);
  if (!timeline || index === undefined) return;
  timeline.index = index;
  void arrive();
}

const actions = {
  undo: () => step(-1),
  redo: () => step(1),
  best: () => void play(timeline?.now.best_take),
  restart: () => void load(timeline ? gameOf(timeline.now) : {}),
};
for (const [id, action] of Object.entries(actions))
  part(`parell-${id}`).addEventListener("click", action);
onChoice(part("takes"), "click", (amount) => play(Number(amount)));

setup.addEventListener("submit", (event) => event.preventDefault());
setup.addEventListener("change", ({ target }) => {
  const { engine: seat = "", ...game } = readFields(setup);
  engine = seat;
  void (target instanceof HTMLInputElement && target.name === "engine" ? arrive() : load(game));
});

/** @type {import("./main.js").Game} */
export const parell = {
  actions,

  async show({ engine: seat = "", ...params }) {
    active = true;
    if (timeline) return arrive();
    engine = ["first", "second"].includes(seat) ? seat : "";
    const fault = await load(params);
    // A faulty address keeps its message, beside a game that can be played.
    if (fault) report(part("parell-problem"), (await load({})) ?? fault);
  },

  hide() {
    active = false;
    request.abort();
  },

  type: (key) => /^\d$/.test(key) && play(Number(key)),
};
