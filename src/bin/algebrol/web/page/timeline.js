/**
 * The states of a game, for undo and redo.
 * @template State
 */
export class Timeline {
  /** @param {State} start */
  constructor(start) {
    this.states = [start];
    this.index = 0;
  }

  get now() {
    return /** @type {State} */ (this.states[this.index]);
  }

  /**
   * Goes on to `state`, and forgets what was undone.
   * @param {State} state
   */
  push(state) {
    this.index += 1;
    this.states.splice(this.index, Infinity, state);
  }

  /**
   * The index of the nearest state, backwards or forwards, that is not to be skipped.
   * The latest state never is, since play goes on from there.
   * @param {-1 | 1} direction
   * @param {(state: State) => boolean} skip
   */
  nearest(direction, skip) {
    for (let index = this.index + direction; ; index += direction) {
      const state = this.states[index];
      if (state === undefined) return undefined;
      if (index === this.states.length - 1 || !skip(state)) return index;
    }
  }
}

/**
 * Resolves after `milliseconds`.
 * @param {number} milliseconds
 */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** The least time that the engine takes, so that its move is seen apart from the player's. */
export const ENGINE_PAUSE = 350;
