// The one model behind either tab. The page, the address and the requests all follow from it.
//
// An action is a pure function from a game to a game. Actions wait in one queue, and each takes
// effect only once the server has described the position that it leads to. So `facts` always
// belong to `game`, no action overtakes another, and a refused one changes nothing.

import { addressOf, visit } from "./address.js";
import { Refusal, ask, pause } from "./api.js";
import { enginesTurn, newGame, now } from "./game.js";

/** @import { Game, Step } from "./game.js" */

/**
 * @template Facts
 * @typedef {(game: Game, facts: Facts) => Game} Action
 */

/**
 * What differs between the two games.
 * @template Facts
 * @typedef {object} Kind
 * @property {string} name
 * @property {string} route Where a position is described.
 * @property {string} start The query of the usual game.
 * @property {string[]} parameters The names that a query may hold.
 * @property {(facts: Facts) => Step} stepOf The position, in its one spelling.
 * @property {(game: Game, facts: Facts, signal: AbortSignal) => Promise<Action<Facts>>} think Finds the engine's move.
 * @property {(game: Game, facts: Facts, signal: AbortSignal, changed: () => void) => Promise<void>} [study] Finds out who wins.
 * @property {(game: Game, facts: Facts) => unknown} [focus] When this changes, `study` begins again.
 */

/**
 * @typedef {object} Notice
 * @property {string} text
 * @property {string | undefined} [excerpt]
 * @property {"note" | "action" | "address" | "search"} about
 */

/** The least time that the engine takes, so that its move is seen apart from the player's. */
const ENGINE_PAUSE = 500;
/** It names the layout of what is stored, and changes with that. */
const STORE = "algebrol.1";

/** @template Facts */
export class Match {
  /** @type {Facts | undefined} Nothing until the server has first answered. */
  facts;
  /** @type {Notice | undefined} */
  notice;
  /** @type {Map<string, { text: string, problem?: Notice }>} What is typed in a field, but not taken. */
  drafts = new Map();
  /** The panels that are open. */
  unfolded = new Set(["welcome"]);
  /** @type {string[]} For each action in the queue, the field whose text it carries, or nothing. */
  waiting = [];

  #queue = Promise.resolve();
  #shown = false;
  #opened = "";
  /** @type {{ reasons: unknown[], stop: AbortController } | undefined} */
  #work;

  /**
   * @param {Kind<Facts>} kind
   * @param {() => void} changed
   */
  constructor(kind, changed) {
    this.kind = kind;
    this.changed = changed;
    this.game = newGame(kind.start);
  }

  /** A faulty address stays for as long as its message does, so that it can be mended. */
  get address() {
    const stays = !this.facts || this.notice?.about === "address";
    return (stays && this.#opened) || addressOf(this.kind.name, this.game);
  }

  /**
   * Begins with the game of the address, or else the one from before a reload, or else a new one.
   * @param {string} search
   */
  open(search) {
    this.#opened = search;
    this.#enqueue(async () => {
      const fresh = this.game;
      const kept = this.#restore();
      if (search && kept && search === addressOf(this.kind.name, kept)) search = "";
      const visited = search && visit(kept ?? { ...fresh, steps: [] }, search, this.kind);
      for (const game of [visited, kept, fresh]) {
        try {
          if (game) return await this.#commit(game);
        } catch (error) {
          this.notice ??= noticeOf(error, game === visited ? "address" : "action");
        }
      }
    });
  }

  /**
   * Does what the user asks, after all that they asked before.
   * @param {Action<Facts>} action
   * @param {string} [field] The field whose text it carries.
   */
  act(action, field) {
    const draft = field && this.drafts.get(field);
    this.#enqueue(async () => {
      if (!this.facts) return;
      const [before, notice] = [now(this.game), this.notice];
      try {
        await this.#commit(action(this.game, this.facts));
      } catch (error) {
        if (draft) draft.problem = noticeOf(error, "action");
        else this.notice = noticeOf(error, "action");
        return;
      }
      // Once the user has moved on, what was refused before is forgotten.
      const movedOn = now(this.game) !== before;
      if (movedOn && this.notice === notice) this.notice = undefined;
      for (const [name, other] of this.drafts) {
        if (other === draft || (movedOn && other.problem)) this.drafts.delete(name);
      }
    }, field);
  }

  /**
   * An action for the position on the page alone. A button's meaning depends on that position, so
   * if another has come by its turn, it does nothing.
   * @param {Action<Facts>} action
   * @returns {Action<Facts>}
   */
  here(action) {
    const step = now(this.game);
    return (game, facts) => (now(game) === step ? action(game, facts) : game);
  }

  /**
   * What a button does when it is pressed: `action`, in the position that it was drawn for.
   * @param {Action<Facts>} action
   */
  onPress(action) {
    const bound = this.here(action);
    return () => this.act(bound);
  }

  /**
   * @param {string} field
   * @param {string} [text] Without it, the field shows the game's value again.
   */
  draft(field, text) {
    if (text === undefined) this.drafts.delete(field);
    else this.drafts.set(field, { text });
    this.changed();
  }

  /**
   * @param {string} panel
   * @param {boolean} open
   */
  unfold(panel, open) {
    this.unfolded[open ? "add" : "delete"](panel);
    this.#update();
  }

  /** Only the game that is shown is searched, and only there does the engine move. */
  set shown(/** @type {boolean} */ shown) {
    this.#shown = shown;
    this.#update();
  }

  dismiss() {
    // The engine's own failure may have been replaced by a later notice.
    const retries = this.notice?.about === "search" || enginesTurn(this.game);
    this.notice = undefined;
    if (retries) this.searchAgain();
    else this.changed();
  }

  searchAgain() {
    if (this.#work) this.#work.reasons = [];
    this.#update();
  }

  /** @param {() => Promise<void>} job */
  #enqueue(job, field = "") {
    this.waiting.push(field);
    this.changed();
    this.#queue = this.#queue.then(job).then(() => {
      this.waiting.shift();
      this.#update();
    });
  }

  /** @param {Game} wanted */
  async #commit({ note, ...game }) {
    const step = now(game);
    if (!this.facts || step !== now(this.game)) {
      /** @type {Facts} */
      const facts = await ask(this.kind.route, step.query);
      const read = { ...step, ...this.kind.stepOf(facts) };
      const before = this.facts ? this.game : { ...game, index: game.index - 1 };
      // A jump to where the game already is leaves nothing to undo.
      if (!step.seat && read.query === before.steps[before.index]?.query) {
        game.steps = before.steps.filter((other) => other !== step);
        game.index = before.index;
      } else {
        game.steps = game.steps.with(game.index, read);
      }
      this.facts = facts;
    }
    this.game = game;
    if (note) this.notice = { text: note, about: "note" };
  }

  #update() {
    this.#save();
    const { game, facts } = this;
    const focus = enginesTurn(game) ? game.pairs : facts && this.kind.focus?.(game, facts);
    const reasons = [this.#shown, now(game), game.engine, game.hints, focus];
    if (reasons.some((reason, index) => reason !== this.#work?.reasons[index])) {
      this.#work?.stop.abort();
      this.#work = { reasons, stop: new AbortController() };
      if (this.notice?.about === "search") this.notice = undefined;
      void this.#search(this.#work.stop.signal);
    }
    this.changed();
  }

  /** @param {AbortSignal} signal */
  async #search(signal) {
    const { game, facts, kind } = this;
    if (!facts || !this.#shown) return;
    try {
      if (!enginesTurn(game)) return await kind.study?.(game, facts, signal, () => this.#update());
      const [move] = await Promise.all([kind.think(game, facts, signal), pause(ENGINE_PAUSE)]);
      this.#enqueue(async () => {
        // Whatever the user did first may have taken the turn away.
        if (!signal.aborted) await this.#commit(move(this.game, facts)).catch(this.#fail);
      });
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
    }
  }

  #fail = (/** @type {unknown} */ error) => {
    this.notice = noticeOf(error, "search");
    this.changed();
  };

  #save() {
    if (!this.facts) return;
    const text = JSON.stringify({ game: this.game, unfolded: [...this.unfolded] });
    try {
      sessionStorage.setItem(`${STORE}.${this.kind.name}`, text);
    } catch {
      // Where the browser keeps nothing, the address still has the position.
    }
  }

  /** @returns {Game | undefined} */
  #restore() {
    try {
      const text = sessionStorage.getItem(`${STORE}.${this.kind.name}`);
      const { game, unfolded } = JSON.parse(text ?? "");
      this.unfolded = new Set(unfolded);
      return now(game).query ? game : undefined;
    } catch {
      return undefined;
    }
  }
}

/**
 * @param {unknown} error
 * @param {Notice["about"]} about
 * @returns {Notice}
 */
function noticeOf(error, about) {
  if (error instanceof Refusal) return { text: error.message, excerpt: error.excerpt, about };
  reportError(error);
  return { text: `the page has a fault: ${error}`, about };
}
