// Random actions over a slow and failing network, beside a plain model of what they should do.

import assert from "node:assert/strict";
import { test } from "node:test";
import { seeded } from "../harness.js";
import * as user from "../user.js";

const { applied, button, chosenIn, network, open, option, read, shows, type } = user;

const SEED = Number(process.env.SEED) || 20071011;
const ROUNDS = 14;
const ACTIONS_PER_ROUND = 9;
/** The rounds go on until each game has changed this often. */
const LEAST_CHANGES = 10;

/** A list of states with a place in it. */
class History {
  /** @param {object} start */
  constructor(start) {
    Object.assign(this, { states: [start], index: 0, changes: 0 });
  }
  get now() {
    return this.states[this.index];
  }
  /** @param {object} changes */
  change(changes) {
    const next = { ...this.now, ...changes };
    if (JSON.stringify(next) === JSON.stringify(this.now)) return;
    this.states.splice(++this.index, Infinity, next);
    this.changes += 1;
  }
  /** @param {-1 | 1} direction */
  step(direction) {
    if (this.states[this.index + direction]) this.index += direction;
  }
}

test("random actions under random delays and failures leave the page as the model says", async (t) => {
  const [random, chance] = [seeded(SEED), seeded(SEED + 1)];
  const pick = (/** @type {string | unknown[]} */ list) => list[random(list.length)];
  const page = await open(t, "?position=.......&digits=0-3");
  await user.press(button(page, "Variants"));
  await network(page, () => (chance(16) === 0 ? "fail" : chance(60)));
  /** Without waiting for anything that was asked before. */
  const push = (/** @type {import("playwright-core").Locator} */ control) =>
    control.dispatchEvent("click");

  const tree = new History({ cells: ".......", first: "Positive", zero: "Draw" });
  const pile = new History({ takes: [], goal: "Even" });
  let shown = tree;
  const left = () => pile.now.takes.reduce((rest, take) => rest - take, 27);

  async function writeSomething() {
    const { cells } = tree.now;
    const cell = random(7);
    // Some of these are of the wrong kind, or excluded, or for a filled cell.
    const symbol = pick(cell < 3 ? "+-*/^1" : "01239");
    await push(user.cell(page, cell));
    await type(page, symbol);
    if (cells[cell] !== "." || symbol === (cell < 3 ? "1" : "9")) return;
    tree.change({ cells: cells.slice(0, cell) + symbol + cells.slice(cell + 1) });
  }
  async function takeSome() {
    const take = 1 + random(5);
    await type(page, String(take));
    if (take <= Math.min(4, left())) pile.change({ takes: [...pile.now.takes, take] });
  }
  async function changeSetting() {
    const [field, group, values] =
      shown === pile
        ? ["goal", "Winning total", ["Even", "Odd"]]
        : pick([
            ["first", "First player", ["Positive", "Negative"]],
            ["zero", "On zero", ["Draw", "Negative"]],
          ]);
    const value = pick(values);
    await push(option(page, group, value));
    if (value !== shown.now[field])
      shown.change({ [field]: value, ...(shown === pile && { takes: [] }) });
  }
  const move = () => (shown === tree ? writeSomething() : takeSome());
  const actions = [
    ...Array(7).fill(move),
    ...Array(2).fill(() => (shown.step(-1), type(page, "u"))),
    () => (shown.step(1), type(page, "r")),
    () => (shown.change(shown === tree ? { cells: "......." } : { takes: [] }), type(page, "n")),
    changeSetting,
    changeSetting,
  ];

  async function compare() {
    await applied(page);
    const canGo = (/** @type {number} */ way) => shown.states[shown.index + way] !== undefined;
    const tools = [canGo(-1) && "Undo", canGo(1) && "Redo"].filter(Boolean).join("|");
    assert.equal(await read(page, '.repeats[aria-disabled="false"]'), tools);
    const { cells, first, zero, takes, goal } = shown.now;
    let question;
    if (shown === tree) {
      const settings = `${chosenIn("First player")}, #compact, ${chosenIn("On zero")}`;
      assert.equal(await read(page, settings), `${first}|${cells}|${zero}`);
      question = `query?position=${cells}&digits=0-3&roles=${first}-first&on_zero=${zero}`;
    } else {
      const settings = `#headline, ${chosenIn("Winning total")}`;
      assert.equal(await read(page, settings), `${left()} of 27 counters left|${goal}`);
      question = `parell?played=${takes}&goal=${goal}`;
    }
    const answerTo = async (/** @type {string} */ question) =>
      (await fetch(`${user.server.url}api/${question}`)).json();
    const expected = await answerTo(question.toLowerCase());
    await shows(page, "#verdict", new RegExp(`^${expected.winner}`, "i"));
    const address = new URL(page.url()).search.replace("game=parell&", "");
    const named = await answerTo(question.split("?")[0] + address);
    for (const field of ["compact", "to_move", "played", "rules"]) {
      assert.deepEqual(named[field], expected[field], `the address has another ${field}`);
    }
  }

  const isUntried = () => Math.min(tree.changes, pile.changes) < LEAST_CHANGES;
  for (let round = 0; round < ROUNDS || isUntried(); round += 1) {
    for (let count = 0; count < ACTIONS_PER_ROUND; count += 1) await pick(actions)();
    await compare();
    if (random(4) === 0) await page.reload();
    if (random(3) === 0) {
      shown = shown === tree ? pile : tree;
      await push(page.locator('[role="tab"][aria-selected="false"]'));
    }
    await compare();
  }
});
