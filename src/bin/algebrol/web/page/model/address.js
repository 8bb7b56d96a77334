// The address of a game: the API's parameters for its position, and the page's own.

import { jump, now } from "./game.js";

/** @import { Game } from "./game.js" */

/** What sites and mail programs add to a link. */
const TRACKERS = /^(utm_.*|fbclid|gclid|msclkid|mc_.*|ref)$/;

/** The page's own parameters, with the values that they take. */
const OWN = new Map([
  ["game", /^(|[aá]lgebrol|parell.*)$/],
  ["engine", /^(|off|first|second)$/],
  ["hints", /^(|on|off)$/],
  ["pairs", /^(|on|off)$/],
]);

/** @param {string} search */
export const gameIn = (search) =>
  /^parell/i.test(new URLSearchParams(search).get("game") ?? "") ? "parell" : "algebrol";

/**
 * The query of a link to this page, if `text` is one.
 * @param {string} text
 */
export function searchIn(text) {
  const start = text.search(/\?(\w+=[^&]*&)*(position|game)=/);
  return start < 0 ? undefined : new URL(text.slice(start).trim(), location.href).search;
}

/**
 * @param {string} name Of the kind of game.
 * @param {Game} game
 */
export function addressOf(name, game) {
  const parts = [
    name === "parell" && "game=parell",
    now(game).query,
    game.engine && `engine=${game.engine}`,
    !game.hints && "hints=off",
    game.pairs && "pairs=on",
  ];
  return `?${parts.filter(Boolean).join("&")}`;
}

/**
 * Goes on from `game` to the one that an address names.
 * @param {Game} game
 * @param {string} search
 * @param {{ start: string, parameters: string[] }} kind
 * @returns {Game}
 */
export function visit(game, search, { start, parameters }) {
  // The pairs go to the server as they are spelt: only it can tell a plus from an encoded space.
  const pairs = new Map(start.split("&").map((pair) => [pair.split("=")[0], pair]));
  const own = new Map();
  const ignored = [];
  for (const pair of search.slice(1).split("&").filter(Boolean)) {
    const [spelt = "", value = ""] = [...new URLSearchParams(pair)][0] ?? [];
    const name = spelt.replaceAll("-", "_");
    if (parameters.includes(name)) {
      if (value) pairs.set(name, pair);
    } else if (OWN.get(name)?.test(value.toLowerCase())) {
      own.set(name, value.toLowerCase());
    } else if (!TRACKERS.test(name)) {
      ignored.push(`\`${`${spelt}=${value}`.slice(0, 40)}\``);
    }
  }
  return {
    ...jump(game, [...pairs.values()].join("&")),
    engine: ["first", "second"].find((seat) => seat === own.get("engine")) ?? "",
    hints: own.get("hints") !== "off",
    pairs: own.get("pairs") === "on",
    note: ignored.length > 0 ? `This part of the address was ignored: ${ignored.join(", ")}.` : "",
  };
}
