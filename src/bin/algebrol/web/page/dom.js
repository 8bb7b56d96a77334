// Building the page. Strings only ever become text nodes or attribute values, never markup.

import { player } from "./words.js";

/**
 * The element with this id, which must be of this type.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function find(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

/** @param {string} id */
export const part = (id) => find(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 */
export function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * Makes `container` hold `children`. Nodes that are there already are updated in place, so that
 * the focus and a click under way survive, and a screen reader hears only what changed.
 * Handlers therefore belong on the container: see `onChoice`.
 * @param {Element} container
 * @param {...(Node | string)} children
 */
export function fill(container, ...children) {
  children.forEach((child, index) => {
    const wanted = typeof child === "string" ? new Text(child) : child;
    const present = container.childNodes[index];
    if (!present) {
      container.append(wanted);
    } else if (
      present instanceof Element &&
      wanted instanceof Element &&
      present.tagName === wanted.tagName
    ) {
      for (const name of present.getAttributeNames()) {
        if (!wanted.hasAttribute(name)) present.removeAttribute(name);
      }
      for (const { name, value } of wanted.attributes) present.setAttribute(name, value);
      fill(present, ...wanted.childNodes);
    } else if (!present.isEqualNode(wanted)) {
      present.replaceWith(wanted);
    }
  });
  while (container.childNodes.length > children.length) container.lastChild?.remove();
}

/**
 * Calls `handle` with the `data-choice` of the button in `container` that an event is aimed at.
 * @param {HTMLElement} container
 * @param {"click" | "pointerover" | "focusin"} type
 * @param {(choice: string) => void} handle
 */
export function onChoice(container, type, handle) {
  container.addEventListener(type, ({ target }) => {
    const choice =
      target instanceof Element && target.closest("[data-choice]")?.getAttribute("data-choice");
    if (choice) handle(choice);
  });
}

/**
 * Shows an error in `box`, or hides the box.
 * @param {HTMLElement} box
 * @param {unknown} [error]
 */
export function report(box, error) {
  box.hidden = !error;
  if (!(error instanceof Error)) return box.replaceChildren();
  const excerpt = typeof error.cause === "string" ? [make("pre", {}, error.cause)] : [];
  box.replaceChildren(make("p", {}, error.message), ...excerpt);
}

/**
 * Greys a button out. Unlike `disabled`, this leaves it the focus.
 * @param {string} id
 * @param {boolean} available
 */
export function offer(id, available) {
  part(id).ariaDisabled = String(!available);
}

/**
 * Sets the fields and radio buttons of a form by name.
 * @param {HTMLFormElement} form
 * @param {Record<string, string>} values
 */
export function setFields(form, values) {
  for (const input of form.querySelectorAll("input")) {
    const value = values[input.name];
    if (value === undefined || input.type === "checkbox") continue;
    if (input.type === "radio") input.checked = input.value === value;
    else input.value = value;
  }
}

/**
 * The values of a form. Check boxes of one name are joined by commas.
 * @param {HTMLFormElement} form
 * @returns {Record<string, string>}
 */
export function readFields(form) {
  const data = new FormData(form);
  return Object.fromEntries([...data.keys()].map((name) => [name, data.getAll(name).join(",")]));
}

/**
 * A button for a move, marked by colour and by label with who then wins.
 * @param {string} choice What `onChoice` gets.
 * @param {string} face
 * @param {import("./words.js").Mark} mark
 */
export function option(choice, face, mark) {
  const wide = face.length > 3 ? "wide" : "";
  const name = mark.sentence ? `${face}: ${mark.sentence}` : face;
  return make(
    "button",
    {
      class: `option ${wide} ${mark.tone}`,
      "data-choice": choice,
      "aria-label": name,
      title: name,
    },
    make("strong", {}, face),
    make("small", {}, mark.label),
  );
}

/**
 * Says whose turn it is and who wins.
 * @param {string} prefix Of the ids of the two places.
 * @param {object} standing
 * @param {string | undefined} standing.mover Nobody, once the game is over.
 * @param {boolean} standing.versus Whether the engine plays.
 * @param {boolean} standing.engineMoves
 * @param {import("./words.js").Mark} standing.verdict
 */
export function drawStanding(prefix, { mover, versus, engineMoves, verdict }) {
  const whose = versus ? (engineMoves ? " (engine)" : " (you)") : "";
  const turn = mover
    ? [make("b", { class: mover }, player(mover)), `${whose} to move`]
    : ["Game over"];
  fill(part(`${prefix}turn`), ...turn);
  const proviso = mover && verdict.tone !== "pending" ? " with best play" : "";
  part(`${prefix}verdict`).className = `verdict ${verdict.tone}`;
  fill(part(`${prefix}verdict`), verdict.sentence, make("span", {}, proviso));
}
