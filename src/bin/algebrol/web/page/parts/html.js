// Elements as functions. A string only ever becomes text or an attribute's value, never markup.

import { Fragment, h } from "../vendor/preact.js";

/** @typedef {import("../vendor/preact.js").ComponentChildren} Content */

/** @param {string} name */
const tag =
  (name) =>
  (/** @type {Record<string, unknown>} */ attributes, /** @type {Content[]} */ ...children) =>
    h(name, attributes, ...children);

export const b = tag("b");
export const button = tag("button");
export const code = tag("code");
export const dd = tag("dd");
export const div = tag("div");
export const dl = tag("dl");
export const dt = tag("dt");
export const h2 = tag("h2");
export const li = tag("li");
export const p = tag("p");
export const section = tag("section");
export const small = tag("small");
export const span = tag("span");
export { h };

/** @param {Content[]} children */
export const together = (...children) => h(Fragment, null, ...children);

/**
 * The value of `class`, from names of which some may be left out.
 * @param {(string | false | undefined)[]} names
 */
export const classes = (...names) => names.filter(Boolean).join(" ");

/**
 * Text in which backticks mark code, as in the server's messages.
 * @param {string} text
 */
export const prose = (text) =>
  text.split("`").map((piece, index) => (index % 2 ? code({}, piece) : piece));
