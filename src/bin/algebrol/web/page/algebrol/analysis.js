// What is proven of one position and its moves, and the requests that prove more.
//
// One short request usually settles everything. Where it does not, the position's own verdict comes
// next, and then the open moves one at a time, in rounds of growing time, the chosen cell's first.
// So marks appear as they are proven. Only bounds are kept, and they only ever narrow. The distance
// can cost far more than any of this, so it comes last.

import { ask, pause } from "../model/api.js";
import { PENDING, markOf, opponent } from "../parts/words.js";
import { EMPTY, after, isFull, mover, nameOf, positionOf, queryOf } from "./position.js";

/** @import { Board, Move, Position } from "./position.js" */
/**
 * @typedef {{ winner: string, possible?: string[] }} Verdict
 * @typedef {{ best_play: Move[], moves?: (Move & Verdict)[], distance?: number | null }} Findings
 * @typedef {Verdict & Findings & { source: string, shortfall?: string }} Answer
 * @typedef {{ worst: number, best: number }} Bounds For the mover, from `LOSS` to `WIN`.
 * @typedef {Bounds & { move: Move, rounds: number }} Candidate A move, and how often it was searched alone.
 */

const [LOSS, DRAW, WIN] = [0, 1, 2];
const FIRST_TRY = "400ms";
/** The time for one move in each round. The server may allow less. */
const ROUNDS = ["150ms", "1s", "5s", "30s"];
/** The time for the distance, unasked and then on request. */
const DISTANCE_TRIES = ["2s", "30s"];
/** With more empty cells than this, a distance is slow, and is sought only on request. */
const FEW_EMPTIES = 9;
/** The milliseconds for which a position must stay on the page before its distance is sought. */
const LINGER = 300;
const REMEMBERED_POSITIONS = 200;

let lastMeasurement = Promise.resolve();

/** @type {(position: Position, rest: string, signal?: AbortSignal) => Promise<Answer>} */
const query = (position, rest, signal) => ask("query", `${queryOf(position)}&${rest}`, signal);

/** @type {Map<string, Analysis>} Oldest first. */
const remembered = new Map();

/** @param {Board} board */
export function analysisOf(board) {
  const key = queryOf(positionOf(board));
  const found = remembered.get(key) ?? new Analysis(board);
  remembered.delete(key);
  remembered.set(key, found);
  if (remembered.size > REMEMBERED_POSITIONS) remembered.delete([...remembered.keys()][0] ?? "");
  return found;
}

export class Analysis {
  /** @type {Answer | undefined} The latest answer about the position itself. */
  answer;
  #own = { worst: LOSS, best: WIN };
  /** Whether the position's own search has had its time. */
  isJudged = false;
  /** @type {number | undefined} The moves until every filling has the same winner. */
  distance;
  #distanceTries = { made: 0, allowed: 1 };
  #isTabled;

  /** @param {Board} board */
  constructor(board) {
    this.position = positionOf(board);
    this.#isTabled = board.tabled;
    if (board.compact.split(EMPTY).length - 1 > FEW_EMPTIES) this.#distanceTries.made = 1;
    const unproven = { worst: LOSS, best: WIN, rounds: 0 };
    /** @type {Map<string, Candidate>} */
    this.moves = new Map(board.moves.map((move) => [nameOf(move), { move, ...unproven }]));
    /** The rounds that every move gets. Those of the chosen cell get one more. */
    this.rounds = board.tabled ? ROUNDS.length - 1 : 1;
  }

  /** Who wins. */
  get mark() {
    return isExact(this.#own) || this.isJudged ? this.#markOf(this.#own) : PENDING;
  }

  /**
   * Who wins after `move`.
   * @param {Move} move
   * @param {number} cursor
   */
  markAfter(move, cursor) {
    const candidate = this.moves.get(nameOf(move));
    return !candidate || this.#isDue(candidate, cursor) ? PENDING : this.#markOf(candidate);
  }

  /** Best play, in which the winner is direct and the loser resists. */
  get line() {
    return this.answer?.best_play ?? [];
  }

  /** A move that is proven to be as good as any. */
  get bestMove() {
    const proven = [...this.moves.values()].find(({ worst }) => worst === this.#own.best);
    return this.line[0] ?? proven?.move;
  }

  /** How many moves have no proven winner. */
  get open() {
    return [...this.moves.values()].filter((candidate) => !isExact(candidate)).length;
  }

  /** @param {number} cursor */
  isBusy(cursor) {
    return !this.isJudged || this.#next(cursor) !== undefined;
  }

  get canSearchLonger() {
    return this.open > 0 && this.rounds < ROUNDS.length;
  }

  searchLonger() {
    this.rounds += 1;
    this.isJudged = this.#hasLine();
  }

  /** Whether somebody is proven to win a game that still goes on. Only then is there a distance. */
  get isWon() {
    return isExact(this.#own) && this.#own.best !== DRAW && this.moves.size > 0;
  }

  get isMeasuring() {
    const { made, allowed } = this.#distanceTries;
    return this.isWon && this.distance === undefined && made < allowed;
  }

  get canMeasureLonger() {
    return this.#distanceTries.made < DISTANCE_TRIES.length;
  }

  measureLonger() {
    this.#distanceTries.allowed = DISTANCE_TRIES.length;
  }

  /**
   * Carries on from wherever an earlier run was aborted.
   * @param {number} cursor
   * @param {AbortSignal} signal
   * @param {() => void} changed
   */
  async run(cursor, signal, changed) {
    if (!this.answer) {
      this.#learn(await query(this.position, `time_limit=${FIRST_TRY}`, signal));
      this.isJudged = this.#hasLine();
      changed();
    }
    if (!this.isJudged) {
      const time = ROUNDS[this.rounds + 1] ?? ROUNDS.at(-1);
      this.#learn(await query(this.position, `detail=line&time_limit=${time}`, signal));
      this.isJudged = true;
      changed();
    }
    for (let next; (next = this.#next(cursor)); changed()) {
      const rest = `detail=winner&time_limit=${ROUNDS[next.rounds]}`;
      const verdict = await query(after(this.position, next.move), rest, signal);
      // After a claim the winner is a side, which before it was still a seat.
      narrow(next, verdict, "claim" in next.move ? next.move.claim : mover(this.position));
      next.rounds += 1;
      this.#compare();
    }
    if (!this.isMeasuring) return;
    await Promise.all([pause(LINGER), lastMeasurement]);
    signal.throwIfAborted();
    // A first distance builds tables, which no abort stops. If the page gave one up after each move
    // and asked for the next, they would take all the server's turns. So it sits a short one out.
    const isSatOut = this.#isTabled && this.#distanceTries.made === 0;
    const measurement = this.#measure(isSatOut ? undefined : signal);
    lastMeasurement = measurement.catch(() => {});
    await measurement;
    changed();
  }

  /** @param {AbortSignal} [signal] */
  async #measure(signal) {
    if (!this.isMeasuring) return;
    const tries = this.#distanceTries;
    const rest = `detail=line&distance=true&time_limit=${DISTANCE_TRIES[tries.made]}`;
    const { distance, best_play, shortfall } = await query(this.position, rest, signal);
    tries.made = shortfall === "size" ? DISTANCE_TRIES.length : tries.made + 1;
    this.distance = distance ?? undefined;
    const hasLine = this.distance !== undefined && this.#fills(best_play);
    if (hasLine && this.answer) this.answer = { ...this.answer, best_play };
  }

  #fills = (/** @type {Move[]} */ line) => isFull(line.reduce(after, this.position));
  #hasLine = () => this.#fills(this.line);

  /** @param {Answer} answer */
  #learn(answer) {
    if (answer.best_play.length >= this.line.length) this.answer = answer;
    narrow(this.#own, answer, mover(this.position));
    for (const judged of answer.moves ?? []) {
      const candidate = this.moves.get(nameOf(judged));
      if (candidate) narrow(candidate, judged, mover(this.position));
    }
    const [first] = answer.best_play;
    const best = first && this.moves.get(nameOf(first));
    if (best) narrow(best, answer, mover(this.position));
    this.#compare();
  }

  /** A position is as good as its best move. */
  #compare() {
    const [own, all] = [this.#own, [...this.moves.values()]];
    if (all.length === 0) return;
    own.worst = Math.max(own.worst, ...all.map(({ worst }) => worst));
    own.best = Math.min(own.best, Math.max(...all.map(({ best }) => best)));
    for (const candidate of all) candidate.best = Math.min(candidate.best, own.best);
  }

  /**
   * @param {Candidate} candidate
   * @param {number} cursor
   */
  #isDue(candidate, cursor) {
    const rounds = Math.min(this.rounds + (isIn(candidate, cursor) ? 1 : 0), ROUNDS.length);
    return !isExact(candidate) && candidate.rounds < rounds;
  }

  /** @param {number} cursor */
  #next(cursor) {
    const turn = (/** @type {Candidate} */ each) => each.rounds - (isIn(each, cursor) ? 1.5 : 0);
    const due = [...this.moves.values()].filter((each) => this.#isDue(each, cursor));
    return due.sort((one, other) => turn(one) - turn(other))[0];
  }

  /** @param {Bounds} bounds */
  #markOf({ worst, best }) {
    return markOf(winners(mover(this.position)).slice(worst, best + 1));
  }
}

/** @param {Bounds} bounds */
const isExact = ({ worst, best }) => worst === best;

/**
 * @param {Candidate} candidate
 * @param {number} cell
 */
const isIn = ({ move }, cell) => "cell" in move && move.cell === cell;

/**
 * The winners, from the worst for `own` to the best.
 * @param {string} own
 */
const winners = (own) => [opponent(own), "draw", own];

/**
 * @param {Bounds} bounds
 * @param {Verdict} verdict
 * @param {string} own What the verdict calls the mover.
 */
function narrow(bounds, { winner, possible = [winner] }, own) {
  const outcomes = possible.map((name) => winners(own).indexOf(name));
  bounds.worst = Math.max(bounds.worst, Math.min(...outcomes));
  bounds.best = Math.min(bounds.best, Math.max(...outcomes));
}
