// The page: two tabs, each drawn from its match whenever anything changes.

import { algebrol } from "./algebrol/tab.js";
import { gameIn } from "./model/address.js";
import { trouble } from "./model/api.js";
import { Match } from "./model/match.js";
import { parell } from "./parell/tab.js";
import { say } from "./parts/controls.js";
import { redo, undo } from "./parts/frame.js";
import { button, div, h, p, prose, span, together } from "./parts/html.js";
import { anchored, stillness } from "./parts/pointer.js";
import { render } from "./vendor/preact.js";

/** @import { Tab } from "./parts/frame.js" */
/** @typedef {{ tab: Tab<any>, match: Match<any> }} Table */

const root = /** @type {HTMLElement} */ (document.getElementById("page"));
let stale = false;

/** @type {Table[]} */
const tables = [algebrol, parell].map((/** @type {Tab<any>} */ tab) => ({
  tab,
  match: new Match(tab.kind, redraw),
}));
let shown = /** @type {Table} */ (
  tables.find(({ tab }) => tab.kind.name === gameIn(location.search))
);

async function redraw() {
  if (stale) return;
  stale = true;
  await stillness();
  stale = false;
  const { tab, match } = shown;
  const focused = document.activeElement;
  anchored(() => render(view(), root));
  // The focus must not fall to the top of the page when its button goes.
  const isGone = !focused?.checkVisibility({ visibilityProperty: true });
  if (isGone) document.getElementById("board")?.focus({ preventScroll: true });
  tab.drawn(match);
  document.title = `${tab.title} explorer`;
  const address = new URL(match.address, location.href);
  if (address.search !== location.search) history.replaceState(null, "", address);
}

/** @param {Table} table */
function show(table) {
  shown = table;
  for (const each of tables) each.match.shown = each === table;
}

function view() {
  const { tab, match } = shown;
  const { name } = tab.kind;
  const icon = h("img", { src: "icon.svg", alt: "", width: 28, height: 28 });
  const panel = {
    key: name,
    id: name,
    class: "game",
    role: "tabpanel",
    "aria-labelledby": `${name}-tab`,
    "aria-busy": match.waiting.length > 0,
  };
  return together(
    h(
      "header",
      {},
      h("h1", {}, icon, "Álgebrol ", span({}, "explorer")),
      div({ role: "tablist", "aria-label": "Game" }, tables.map(tabButton)),
    ),
    h("main", {}, div(panel, match.facts && tab.view(match, match.facts)), notices(match)),
  );
}

/** @param {Table} table */
function tabButton(table) {
  const onKeyDown = (/** @type {KeyboardEvent} */ { key }) => {
    const other = tables.find((each) => each !== table);
    if (!other || (key !== "ArrowLeft" && key !== "ArrowRight")) return;
    show(other);
    document.getElementById(`${other.tab.kind.name}-tab`)?.focus();
  };
  const attributes = {
    id: `${table.tab.kind.name}-tab`,
    role: "tab",
    "aria-selected": table === shown,
    tabIndex: table === shown ? 0 : -1,
  };
  return button({ ...attributes, onClick: () => show(table), onKeyDown }, table.tab.title);
}

/**
 * Messages float over the page, so that they are always in view and move nothing.
 * @param {Match<unknown>} match
 */
function notices(match) {
  const { notice } = match;
  const lead = notice?.about === "address" && p({}, h("b", {}, "This address cannot be opened."));
  const close = notice?.about === "search" ? "Try again" : "Dismiss";
  const silent = "The server does not answer. Is `algebrol serve` running? Trying again…";
  return div(
    { id: "notices", role: "alert" },
    trouble.requests.size > 0 && div({}, p({ class: "busy" }, prose(silent))),
    notice &&
      div(
        { class: notice.about },
        div({}, lead, say(notice)),
        button({ onClick: () => match.dismiss() }, close),
      ),
  );
}

addEventListener("keydown", (event) => {
  if (event.target instanceof HTMLInputElement) return;
  const { tab, match } = shown;
  const key = event.key.toLowerCase();
  // AltGr, which some keyboards need for an operator, arrives as Ctrl with Alt.
  const command = (event.ctrlKey || event.metaKey) && !event.altKey;
  const letters = event.altKey
    ? {}
    : { u: undo, r: redo, b: tab.best(match), n: tab.restart(match) };
  /** @type {Record<string, import("./model/match.js").Action<unknown> | undefined>} */
  const shortcuts = command ? { z: event.shiftKey ? redo : undo, y: redo } : letters;
  const action = shortcuts[key];
  if (action) match.act(action);
  if (action || (!command && tab.type(match, event))) event.preventDefault();
});

trouble.changed = redraw;
for (const table of tables) table.match.open(table === shown ? location.search : "");
show(shown);
