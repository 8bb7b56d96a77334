// The board drawn as a tree: a button for each cell, over a drawing of the branches.

import { make, onChoice } from "./dom.js";
import { mark } from "./words.js";

/** @import { Cell, Verdict } from "./api.js" */

/**
 * @typedef {object} Scene
 * @property {string} compact
 * @property {Cell[]} cells
 * @property {number | undefined} chosen
 * @property {number | undefined} last The cell filled last.
 * @property {((cell: number, symbol: string) => Verdict | undefined) | undefined} verdictOf
 */

const SVG = "http://www.w3.org/2000/svg";
/** The distance between two levels, in percent of the drawing. */
const LEVEL = 26.5;

/** @param {number} cell */
const depthOf = (cell) => 31 - Math.clz32(cell + 1);

export class Tree {
  /** @type {{ button: HTMLButtonElement, value: HTMLElement, branch: SVGElement }[]} */
  #nodes = [];
  /** The cell that the Tab key stops at. */
  #current = 0;

  /**
   * @param {HTMLElement} container
   * @param {(cell: number) => void} choose
   */
  constructor(container, choose) {
    this.container = container;
    onChoice(container, "click", (cell) => choose(Number(cell)));
    container.addEventListener("keydown", (event) => {
      const cell = event.altKey || event.metaKey ? undefined : this.#neighbour(event.key);
      if (cell === undefined) return;
      event.preventDefault();
      this.focus(cell);
      choose(cell);
    });
    onChoice(container, "focusin", (cell) => this.#stopAt(Number(cell)));
  }

  /** @param {Scene} scene */
  draw({ compact, cells, chosen, last, verdictOf }) {
    if (this.#nodes.length !== compact.length) this.#layOut(compact.length);
    this.#nodes.forEach(({ button, value, branch }, cell) => {
      const symbol = compact.charAt(cell);
      const filled = symbol !== ".";
      const leaf = 2 * cell + 1 >= compact.length;
      const worth = leaf ? undefined : cells[cell]?.value;
      const marks =
        verdictOf && !filled ? cells[cell]?.symbols.map((each) => mark(verdictOf(cell, each))) : [];

      const face = filled ? symbol : `#${cell}`;
      if (button.textContent !== face) button.textContent = face;
      button.classList.toggle("leaf", leaf);
      button.classList.toggle("filled", filled);
      button.classList.toggle("last", cell === last);
      button.style.setProperty("--ring", ring(marks?.map(({ tone }) => tone) ?? []));
      button.ariaPressed = filled ? null : String(cell === chosen);
      const content = filled ? symbol : `empty ${leaf ? "leaf" : "operator"}`;
      button.ariaLabel = `Cell ${cell}: ${content}${worth ? `, worth ${worth.text}` : ""}`;

      value.hidden = !worth;
      value.className = `value ${worth?.sign ?? ""}`;
      value.textContent = value.title = worth?.text ?? "";
      const above = cells[(cell - 1) >> 1]?.value;
      branch.setAttribute("class", above ? `finished ${above.sign}` : "");
    });
    if (chosen !== undefined) this.#stopAt(chosen);
  }

  /** Moves the focus to `cell`, by default the one last visited. */
  focus(cell = this.#current) {
    this.#nodes[cell]?.button.focus({ preventScroll: true });
  }

  /**
   * Singles out one cell, or none.
   * @param {number} [pointed]
   */
  point(pointed) {
    this.#nodes.forEach(({ button }, cell) => button.classList.toggle("pointed", cell === pointed));
  }

  /** @param {number} current */
  #stopAt(current) {
    this.#current = current;
    this.#nodes.forEach(({ button }, cell) => (button.tabIndex = cell === current ? 0 : -1));
  }

  /** @param {string} key */
  #neighbour(key) {
    const from = this.#current;
    const to = {
      ArrowLeft: from - 1,
      ArrowRight: from + 1,
      ArrowUp: (from - 1) >> 1,
      ArrowDown: 2 * from + 1,
    }[key];
    return to === undefined || this.#nodes[to] ? to : from;
  }

  /** @param {number} count */
  #layOut(count) {
    const height = depthOf(count - 1);
    const place = (/** @type {number} */ cell) => {
      const depth = depthOf(cell);
      return { x: ((cell + 1.5) / 2 ** depth - 1) * 100, y: 50 + (depth - height / 2) * LEVEL };
    };
    const branches = document.createElementNS(SVG, "svg");
    branches.ariaHidden = "true";
    this.#nodes = Array.from({ length: count }, (_, cell) => {
      const [here, parent] = [place(cell), place(Math.max(0, (cell - 1) >> 1))];
      const branch = branches.appendChild(document.createElementNS(SVG, "line"));
      for (const [name, percent] of Object.entries({
        x1: here.x,
        y1: here.y,
        x2: parent.x,
        y2: parent.y,
      })) {
        branch.setAttribute(name, `${percent}%`);
      }
      const button = make("button", { class: "cell", "data-choice": String(cell) });
      const value = make("span", { "aria-hidden": "true", "data-value": String(cell) });
      for (const { style } of [button, value])
        Object.assign(style, { left: `${here.x}%`, top: `${here.y}%` });
      value.style.maxWidth = `${96 / 2 ** depthOf(cell)}%`;
      return { button, value, branch };
    });
    this.container.replaceChildren(
      branches,
      ...this.#nodes.flatMap(({ button, value }) => [button, value]),
    );
    this.#stopAt(0);
  }
}

/**
 * A ring of equal arcs, clockwise from the top, with a gap between any two.
 * @param {string[]} tones
 */
function ring(tones) {
  if (tones.length === 0) return "";
  const step = 360 / tones.length;
  const arcs = tones.map((tone, index) => {
    const colour = { pending: "var(--rule)", draw: "var(--quiet)" }[tone] ?? `var(--${tone})`;
    const [start, end] = [index * step, (index + 1) * step];
    return `var(--card) ${start}deg ${start + 4}deg, ${colour} ${start + 5.5}deg ${end - 1.5}deg`;
  });
  return `conic-gradient(from -2deg, ${arcs.join(", ")}, var(--card))`;
}
