// A board drawn as a tree: the cells, over a drawing of the branches and the pairs.

import { button, classes, div, h, span } from "../parts/html.js";
import { EMPTY, hasCell, isLeaf } from "./position.js";

/** @import { Pairing, Value } from "./position.js" */

/**
 * @typedef {object} Scene
 * @property {string} compact
 * @property {(Value | undefined)[]} values By cell.
 * @property {Pairing | undefined} [pairing]
 * @property {Play} [play] Without it the tree is only a picture.
 */

/**
 * @typedef {object} Play
 * @property {number} cursor
 * @property {number | undefined} last The cell that was filled last.
 * @property {number | undefined} pointed
 * @property {(cell: number) => string[]} tones Of the symbols that an empty cell may take.
 * @property {(cell: number) => void} choose
 */

/** @typedef {{ cell: number, along: number, depth: number, leaves: number }} Spot */

/** With more leaves than this, a narrow screen shows the tree on its side. */
const UPRIGHT_LEAVES = 8;
/** The characters of a value that fit over each leaf of its subtree, and that are worth reading. */
const ROOM_PER_LEAF = 4.5;
const LONGEST_VALUE = 12;

/** @param {Scene} scene */
export function tree({ compact, values, pairing, play }) {
  const spots = layOut(compact);
  const leaves = spots.get(0)?.leaves ?? 1;
  const levels = Math.log2(compact.length + 1);
  /** In percent of the drawing. */
  const place = (/** @type {number} */ cell) => {
    const { along = 0, depth = 0 } = spots.get(cell) ?? {};
    return { x: (100 * along) / leaves, y: levels > 1 ? (100 * depth) / (levels - 1) : 50 };
  };
  /** @type {(from: number, to: number, kind: string) => import("../parts/html.js").Content} */
  const line = (from, to, kind) => {
    const [start, end] = [place(from), place(to)];
    return h("line", { class: kind, x1: start.x, y1: start.y, x2: end.x, y2: end.y });
  };
  const cells = [...compact].flatMap((_, cell) => spots.get(cell) ?? []);
  const branches = cells.slice(1).map(({ cell }) => {
    const above = values[(cell - 1) >> 1];
    return line((cell - 1) >> 1, cell, classes(above && "finished", above?.sign));
  });
  const bands = pairing?.pairs.map(([one = 0, other = 0]) => {
    const isStarted = (compact[one] === EMPTY) !== (compact[other] === EMPTY);
    return line(one, other, classes("band", isStarted && "started"));
  });

  const nodes = cells.map(({ cell, leaves }) => {
    const { x, y } = place(cell);
    const value = isLeaf(compact, cell) ? undefined : values[cell];
    const worth = value && {
      class: `value ${value.sign}`,
      title: value.text,
      "aria-hidden": true,
    };
    return div(
      { key: cell, class: "spot", style: { "--along": `${x}%`, "--down": `${y}%` } },
      cellView(cell, { compact, values, pairing, play }),
      worth && span(worth, brief(value, Math.min(leaves * ROOM_PER_LEAF, LONGEST_VALUE))),
    );
  });
  const drawing = { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true };
  return div(
    {
      class: classes("tree", leaves > UPRIGHT_LEAVES && "wide"),
      style: { "--leaves": String(leaves), "--levels": String(levels) },
    },
    div({}, h("svg", drawing, h("g", {}, branches, bands)), nodes),
  );
}

/**
 * @param {number} cell
 * @param {Scene} scene
 */
function cellView(cell, { compact, values, pairing, play }) {
  const symbol = compact.charAt(cell);
  const [filled, leaf] = [symbol !== EMPTY, isLeaf(compact, cell)];
  const look = classes(
    "cell",
    leaf && "leaf",
    filled && "filled",
    cell === pairing?.lone && "lone",
  );
  if (!play) return span({ class: look }, symbol);

  const partner = pairing?.pairs.find((pair) => pair.includes(cell))?.find((one) => one !== cell);
  const name = [
    filled ? symbol : `empty ${leaf ? "leaf" : "operator"}`,
    !leaf && values[cell] && `worth ${values[cell].text}`,
    partner !== undefined && `paired with cell ${partner}`,
  ];
  const chosen = cell === play.cursor;
  return button(
    {
      class: classes(look, cell === play.last && "last", cell === play.pointed && "pointed"),
      style: { "--ring": ring(filled ? [] : play.tones(cell)) },
      "aria-label": `Cell ${cell}: ${name.filter(Boolean).join(", ")}`,
      "aria-current": chosen,
      tabIndex: chosen ? 0 : -1,
      onClick: () => play.choose(cell),
      onFocus: () => chosen || play.choose(cell),
    },
    filled ? symbol : String(cell),
  );
}

/**
 * The leaves stand one apart, in infix order, and each other cell midway over its children.
 * @param {string} compact
 */
function layOut(compact) {
  /** @type {Map<number, Spot>} */
  const spots = new Map();
  /** @type {(cell: number, depth: number, before: number) => Spot} */
  const add = (cell, depth, before) => {
    const spot = { cell, depth, along: before + 0.5, leaves: 1 };
    if (hasCell(compact, 2 * cell + 1)) {
      const left = add(2 * cell + 1, depth + 1, before);
      const right = add(2 * cell + 2, depth + 1, before + left.leaves);
      spot.along = (left.along + right.along) / 2;
      spot.leaves = left.leaves + right.leaves;
    }
    spots.set(cell, spot);
    return spot;
  };
  add(0, 0, 0);
  return spots;
}

/**
 * A value in about `room` characters: exactly if that fits, and else in fewer digits.
 * @param {Value} value
 * @param {number} room
 */
export function brief({ text, magnitude }, room) {
  if (text.length <= room || !magnitude) return text;
  const round = (/** @type {string} */ digits) => String(Number(Number(digits).toPrecision(3)));
  return `≈${magnitude.length < room ? magnitude : magnitude.replace(/\d+\.\d+/g, round)}`;
}

/**
 * A ring of equal arcs, clockwise from the top, with a gap between any two.
 * @param {string[]} tones
 */
function ring(tones) {
  if (tones.length === 0) return "";
  const step = 360 / tones.length;
  const arcs = tones.map((tone, index) => {
    const colour = { "": "card", pending: "rule", draw: "quiet", unknown: "doubt" }[tone] ?? tone;
    const [start, end] = [index * step, (index + 1) * step];
    return `var(--card) ${start}deg ${start + 4}deg, var(--${colour}) ${start + 5.5}deg ${end - 1.5}deg`;
  });
  return `conic-gradient(from -2deg, ${arcs.join(", ")}, var(--card))`;
}
