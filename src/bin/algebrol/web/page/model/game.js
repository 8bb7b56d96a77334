// A game of either kind as plain data, and the changes that both kinds share. None has an effect.

/**
 * A position in the history of a game.
 * @typedef {object} Step
 * @property {string} query Names the position, in the API and in the address.
 * @property {string} [seat] `first` or `second` to move, `over`, or nothing until the server has read it.
 * @property {Played} [played] The move that led here, if one did.
 */

/**
 * @typedef {object} Played
 * @property {string} seat Whose move it was.
 * @property {string} words Such as `wrote + in cell 0`.
 * @property {number} [cell]
 * @property {string} [claim]
 * @property {boolean} [byEngine]
 */

/**
 * @typedef {object} Game
 * @property {Step[]} steps Oldest first.
 * @property {number} index The step on the page. Those after it were undone.
 * @property {string} engine The seat that the engine plays, or nothing.
 * @property {boolean} hints Whether to show who wins.
 * @property {boolean} pairs Whether the pairing is drawn, and played by the engine.
 * @property {number | undefined} [cursor] The chosen cell of a tree.
 * @property {string} [typed] The first digits of a take.
 * @property {string} [note] Something that the user should know about their last action.
 */

const LONGEST_HISTORY = 500;

/**
 * @param {string} query
 * @returns {Game}
 */
export const newGame = (query) => ({
  steps: [{ query }],
  index: 0,
  engine: "",
  hints: true,
  pairs: false,
});

/** @param {Game} game */
export const now = (game) => /** @type {Step} */ (game.steps[game.index]);

/** @param {Game} game */
export const isOver = (game) => now(game).seat === "over";

/** @param {Game} game */
export const enginesTurn = (game) => now(game).seat === game.engine;

/** @param {Game} game */
export const usersTurn = (game) => !isOver(game) && !enginesTurn(game);

/**
 * Goes on to `step`, and forgets what was undone.
 * @param {Game} game
 * @param {Step} step
 * @returns {Game}
 */
export function advance(game, step) {
  const steps = [...game.steps.slice(0, game.index + 1), step].slice(-LONGEST_HISTORY);
  return { ...game, steps, index: steps.length - 1, typed: "" };
}

/**
 * Goes to a position that no move leads to. Undo leads back from it.
 * @param {Game} game
 * @param {string} query
 * @returns {Game}
 */
export const jump = (game, query) => ({ ...advance(game, { query }), cursor: undefined });

/**
 * Undoes or redoes, over the engine's turns. The latest step is never passed, since play goes on
 * from there. Where there is nothing to go to, the game is the same object.
 * @param {Game} game
 * @param {-1 | 1} direction
 * @returns {Game}
 */
export function travel(game, direction) {
  for (let index = game.index + direction; game.steps[index]; index += direction) {
    const there = { ...game, index, typed: "" };
    if (index === game.steps.length - 1 || !enginesTurn(there)) return there;
  }
  return game;
}

/**
 * An action that sets some of a game's fields.
 * @param {Partial<Game>} fields
 */
export const set = (fields) => (/** @type {Game} */ game) => ({ ...game, ...fields });
