// The server's JSON API, as docs/api.md describes it.

/**
 * @typedef {Record<string, string>} Params
 * @typedef {{ cell: number, symbol: string } | { claim: string }} Move
 * @typedef {{ winner: string, possible?: string[] }} Verdict
 * @typedef {Verdict & { line?: Move[], moves?: (Move & Verdict)[], source?: string }} Answer
 * @typedef {{ sign: string, text: string }} Value
 * @typedef {{ symbols: string[], value?: Value }} Cell
 * @typedef {{ compact: string, roles: string, to_move: string, rules: Params, changed_rules: Params, cells: Cell[] }} Board
 */

/**
 * A query string that people can still read: only what would break it is escaped.
 * @param {Params} params Empty values are left out.
 */
export function queryString(params) {
  const escape = (/** @type {string} */ text) =>
    encodeURIComponent(text.toWellFormed()).replaceAll("%2C", ",").replaceAll("%2F", "/");
  const given = Object.entries(params).filter(([, value]) => value !== "");
  return given.map(([name, value]) => `${escape(name)}=${escape(value)}`).join("&");
}

/**
 * Asks the server. A refusal becomes an `Error` with the server's words, and the excerpt of a
 * faulty position as its `cause`.
 * @template T
 * @param {string} route
 * @param {Params} params
 * @param {AbortSignal | null} signal Aborting also stops the search on the server.
 * @returns {Promise<T>}
 */
export async function ask(route, params, signal = null) {
  let response;
  try {
    response = await fetch(`api/${route}?${queryString(params)}`, { signal });
  } catch (cause) {
    signal?.throwIfAborted();
    throw new Error("The server does not answer. Is `algebrol serve` still running?", { cause });
  }
  const body = await response.json().catch(() => null);
  signal?.throwIfAborted();
  if (response.ok && body) return body;
  const tooLong = response.status === 414 || response.status === 431;
  const fallback = tooLong ? "the text is too long" : `the server answered ${response.status}`;
  throw new Error(body?.error ?? fallback, { cause: body?.excerpt });
}
