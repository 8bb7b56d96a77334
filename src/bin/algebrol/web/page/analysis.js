// What is known of one position, and the requests that find out the rest.
//
// One request with a short time limit usually settles everything. Where it does not, the verdict
// comes next and then the moves one at a time, the chosen cell's first, so that the marks appear
// as they are found.

import { ask } from "./api.js";
import { after, isFull, moveKey, seat, toParams } from "./position.js";
import { opponent } from "./words.js";

/** @import { Answer, Move, Verdict } from "./api.js" */
/** @import { Position } from "./position.js" */

const FIRST_TRY = "400ms";

export class Analysis {
  /** @type {Answer | undefined} The position's own verdict and line, once the search is over. */
  answer;
  /** @type {Map<string, Verdict>} By `moveKey`. */
  verdicts = new Map();
  /** @type {Move[] | undefined} The moves that are still to be searched. */
  waiting;
  /** @type {{ move: Move, request: AbortController } | undefined} */
  #searching;
  /** @type {number | undefined} */
  #chosen;

  /** @param {Position} position */
  constructor(position) {
    this.position = position;
  }

  get finished() {
    return this.answer !== undefined && this.waiting?.length === 0;
  }

  /** Whether a search ran out of time, so that another try may find more. */
  get gaveUp() {
    return [this.answer, ...this.verdicts.values()].some(
      (verdict) => verdict?.winner === "unknown",
    );
  }

  /**
   * Searches the moves of `cell` before the others.
   * @param {number | undefined} cell
   */
  prefer(cell) {
    this.#chosen = cell;
    if (
      this.#searching &&
      !this.#isChosen(this.#searching.move) &&
      this.waiting?.some(this.#isChosen)
    ) {
      this.#searching.request.abort();
    }
  }

  /**
   * Carries on from wherever an earlier run was aborted.
   * @param {AbortSignal} signal
   * @param {() => void} changed
   */
  async run(signal, changed) {
    const params = toParams(this.position);
    if (!this.waiting) {
      /** @type {Answer} */
      const first = await ask("query", { ...params, time_limit: FIRST_TRY }, signal);
      const moves = first.moves ?? [];
      this.waiting = moves.filter((move) => move.winner === "unknown");
      for (const move of moves) {
        if (move.winner !== "unknown") this.verdicts.set(moveKey(move), move);
      }
      if (first.winner !== "unknown" && isFull((first.line ?? []).reduce(after, this.position))) {
        this.answer = first;
      }
      changed();
    }
    if (!this.answer) {
      this.answer = await ask("query", { ...params, detail: "line" }, signal);
      changed();
    }
    for (let move; (move = this.waiting.find(this.#isChosen) ?? this.waiting[0]); changed()) {
      await this.#search(move, signal);
    }
  }

  #isChosen = (/** @type {Move} */ move) => "cell" in move && move.cell === this.#chosen;

  /**
   * @param {Move} move
   * @param {AbortSignal} signal
   */
  async #search(move, signal) {
    const request = new AbortController();
    this.#searching = { move, request };
    const params = { ...toParams(after(this.position, move)), detail: "winner" };
    try {
      /** @type {Answer} */
      const { winner, possible = [] } = await ask(
        "query",
        params,
        AbortSignal.any([signal, request.signal]),
      );
      const inOwnTerms = (/** @type {string} */ name) => this.#rename(name, move);
      this.verdicts.set(moveKey(move), {
        winner: inOwnTerms(winner),
        possible: possible.map(inOwnTerms),
      });
      this.waiting = (this.waiting ?? []).filter((other) => other !== move);
    } catch (error) {
      if (signal.aborted || !request.signal.aborted) throw error;
    }
  }

  /**
   * After a claim the winner is a side, which before it was still a seat.
   * @param {string} winner
   * @param {Move} move
   */
  #rename(winner, move) {
    if (!("claim" in move) || winner === "draw" || winner === "unknown") return winner;
    return winner === move.claim ? seat(this.position) : opponent(seat(this.position));
  }
}
