// The server's JSON API, as docs/api.md describes it. A request that gets no answer is sent again
// until it gets one, so callers see only answers and refusals.

/** @typedef {Record<string, string>} Params */

const FIRST_RETRY = 250;
const SLOWEST_RETRY = 2000;
/** After this long without an answer, the server is asked whether it is alive. */
const QUIET = 2000;
/** The first patience with a route that does not search. It grows with each try. */
const LOST = 5000;
const SEARCHES = ["query", "engine"];
/** What a busy server says, or a proxy in front of a stopped one. */
const PASSING = [502, 503, 504];

/** The server's "no", in its own words. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {string} [excerpt] The faulty part of a position, over a caret.
   */
  constructor(message, excerpt) {
    super(message);
    this.excerpt = excerpt;
  }
}

/** The requests that have failed or hang, and whom to tell when that changes. */
export const trouble = { requests: new Set(), changed: () => {} };

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * A query string that people can still read: only what would break it is escaped.
 * @param {Params} params
 */
export function queryString(params) {
  const escape = (/** @type {string} */ text) =>
    encodeURIComponent(text.toWellFormed()).replaceAll("%2C", ",").replaceAll("%2F", "/");
  const pairs = Object.entries(params).map(([name, value]) => `${name}=${escape(value)}`);
  return pairs.join("&");
}

/**
 * Asks until the server answers.
 * @template T
 * @param {string} route
 * @param {string} query
 * @param {AbortSignal} [signal] Aborting also stops the search on the server.
 * @returns {Promise<T>}
 * @throws {Refusal}
 */
export async function ask(route, query, signal = new AbortController().signal) {
  const request = {};
  let settled = false;
  const setTroubled = (/** @type {boolean} */ troubled) => {
    if (troubled === trouble.requests.has(request)) return;
    trouble.requests[troubled ? "add" : "delete"](request);
    trouble.changed();
  };
  // A search may rightly take long, so only a second question tells it from a hung server.
  const watch = setInterval(async () => {
    const status = await attempt("api/status", AbortSignal.timeout(QUIET));
    if (!settled) setTroubled(!status);
  }, QUIET);
  try {
    for (let tries = 1; ; tries += 1) {
      signal.throwIfAborted();
      const patience = SEARCHES.includes(route) ? [] : [AbortSignal.timeout(LOST * tries)];
      const reply = await attempt(`api/${route}?${query}`, AbortSignal.any([signal, ...patience]));
      signal.throwIfAborted();
      if (reply) return read(reply);
      setTroubled(true);
      await pause(Math.min(FIRST_RETRY * 2 ** (tries - 1), SLOWEST_RETRY));
    }
  } finally {
    settled = true;
    clearInterval(watch);
    setTroubled(false);
  }
}

/**
 * @param {string} url
 * @param {AbortSignal} signal
 * @returns {Promise<{ status: number, text: string } | undefined>} Nothing if another try may help.
 */
async function attempt(url, signal) {
  try {
    const response = await fetch(url, { signal });
    const { status } = response;
    return PASSING.includes(status) ? undefined : { status, text: await response.text() };
  } catch {
    return undefined;
  }
}

/** @param {{ status: number, text: string }} reply */
function read({ status, text }) {
  if (status === 414 || status === 431) throw new Refusal("the text is too long");
  let body;
  try {
    body = JSON.parse(text);
  } catch {
    throw new Refusal(`the server's answer, with status ${status}, cannot be read`);
  }
  if (status !== 200) throw new Refusal(body.error ?? `status ${status}`, body.excerpt);
  return body;
}
