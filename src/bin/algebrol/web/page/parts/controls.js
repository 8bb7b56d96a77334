// The controls that both games use. None holds any state: each is drawn from the match.
//
// Choices are buttons, not radio buttons, whose arrow keys would choose all that they pass.

import { b, button, classes, div, h, h2, p, prose, section, small, span } from "./html.js";
import { capital } from "./words.js";

/** @import { Action, Match, Notice } from "../model/match.js" */
/** @import { Content } from "./html.js" */
/** @import { Mark } from "./words.js" */

/**
 * A button that is greyed out when it has nothing to do. Unlike `disabled`, that keeps the focus.
 * @param {Record<string, unknown>} attributes
 * @param {(() => void) | false | undefined} press
 * @param {Content[]} face
 */
export const control = (attributes, press, ...face) =>
  button({ ...attributes, "aria-disabled": !press, onClick: press || undefined }, ...face);

/**
 * A row of buttons, of which some are on.
 * @param {string} label
 * @param {[value: string, face: string][]} options
 * @param {(value: string) => boolean} isOn
 * @param {(value: string) => void} press
 */
export function choice(label, options, isOn, press) {
  const onKeyDown = (/** @type {KeyboardEvent} */ event) => {
    const from = event.target;
    if (!(from instanceof Element)) return;
    const to = { ArrowLeft: from.previousSibling, ArrowRight: from.nextSibling }[event.key];
    if (to instanceof HTMLElement) to.focus();
  };
  const buttons = options.map(([value, face]) =>
    button({ "aria-pressed": isOn(value), onClick: () => press(value) }, face),
  );
  return div(
    { class: classes("choice", (options.length > 6 || label.length > 14) && "stacked") },
    span({ "aria-hidden": true }, label),
    div({ role: "group", "aria-label": label, onKeyDown }, buttons),
  );
}

/**
 * A text field. What is typed stays, whatever the game does, until it is taken or Escape drops it.
 * @template Facts
 * @param {Match<Facts>} match
 * @param {object} field
 * @param {string} field.name
 * @param {string} field.label
 * @param {string} field.value The game's own.
 * @param {(text: string) => Action<Facts>} field.take
 * @param {boolean} [field.onlyOnEnter] Otherwise leaving the field is enough.
 * @param {Record<string, string>} [field.attributes]
 */
export function textField(match, { name, label, value, take, onlyOnEnter, attributes }) {
  const submit = () => {
    const draft = match.drafts.get(name);
    if (draft) match.act(take(draft.text), name);
  };
  const input = h("input", {
    id: name,
    type: "text",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
    ...attributes,
    value: match.drafts.get(name)?.text ?? value,
    "aria-invalid": !!match.drafts.get(name)?.problem,
    "aria-describedby": `${name}-problem`,
    onInput: (event) => match.draft(name, /** @type {HTMLInputElement} */ (event.target).value),
    // The window loses the focus too when the user only looks elsewhere.
    onBlur: () => onlyOnEnter || !document.hasFocus() || submit(),
    onKeyDown: (/** @type {KeyboardEvent} */ { key }) => {
      if (key === "Enter") submit();
      if (key === "Escape") match.draft(name);
    },
  });
  return h("label", { class: "field" }, span({}, label), input);
}

/**
 * Why the text of a field was refused, if it was.
 * @param {Pick<Match<unknown>, "drafts">} match
 * @param {string} name
 */
export function fieldProblem({ drafts }, name) {
  const problem = drafts.get(name)?.problem;
  const attributes = { id: `${name}-problem`, class: "problem", role: "alert" };
  return div({ ...attributes, ref: problem && reveal }, problem && say(problem));
}

/**
 * Scrolls to a new problem if its field still has the focus. Otherwise a pointer is at work.
 * @param {Element | null} problem
 */
function reveal(problem) {
  if (problem?.id !== `${document.activeElement?.id}-problem`) return;
  requestAnimationFrame(() => problem.scrollIntoView({ block: "nearest" }));
}

/** @param {Notice} notice */
export const say = ({ text, excerpt }) => [
  p({}, prose(capital(text))),
  excerpt && h("pre", {}, excerpt),
];

/**
 * A button for a move, marked by colour and by label with who then wins.
 * @param {string} face
 * @param {Mark} mark
 * @param {(() => void) | false} play
 */
export function moveKey(face, mark, play) {
  const name = mark.sentence ? `${face}: ${mark.sentence}` : face;
  const attributes = { class: classes("key", mark.tone), "aria-label": name, title: name };
  return control(attributes, play, b({}, face), " ", small({}, mark.label));
}

/**
 * A card that opens and closes.
 * @template Facts
 * @param {Match<Facts>} match
 * @param {string} id
 * @param {Content} title
 * @param {Content[]} content
 */
export function panel(match, id, title, ...content) {
  const open = match.unfolded.has(id);
  const onClick = () => match.unfold(id, !open);
  return section(
    { id, class: "card panel" },
    h2({}, button({ "aria-expanded": open, onClick }, span({}, title))),
    ...(open ? content : []),
  );
}
