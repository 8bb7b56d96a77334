// Keeping the page still under a finger or a mouse, so that a press does what was seen, once.

/** Two clicks that are this close, in milliseconds and in pixels, are one double click. */
const DOUBLE_TIME = 500;
const DOUBLE_DISTANCE = 20;
/** A press whose end never comes holds up drawing no longer than this. */
const LONGEST_PRESS = 1000;

/** @type {MouseEvent | undefined} The last click on a button that is not meant to be repeated. */
let lastClick;
/** @type {Element | null} */
let pressed = null;
let released = Promise.resolve();

addEventListener(
  "click",
  (event) => {
    // A key or a screen reader makes a click too, with no count.
    if (event.detail === 0) return;
    if (lastClick && isSecondHalf(event, lastClick)) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    const target = event.target instanceof Element ? event.target : undefined;
    lastClick = target?.closest("button:not(.repeats)") ? event : undefined;
  },
  { capture: true },
);

/**
 * Some phones do not count taps, so the time is looked at too.
 * @param {MouseEvent} click
 * @param {MouseEvent} first
 */
function isSecondHalf(click, first) {
  const distance = Math.hypot(click.clientX - first.clientX, click.clientY - first.clientY);
  const isSoon = click.detail === 2 || click.timeStamp - first.timeStamp < DOUBLE_TIME;
  return isSoon && distance < DOUBLE_DISTANCE;
}

addEventListener("pointerdown", ({ target }) => {
  pressed = target instanceof Element ? target.closest("button, input") : null;
  released = new Promise((resolve) => {
    const listening = new AbortController();
    const end = () => (listening.abort(), resolve());
    addEventListener("pointerup", () => setTimeout(end), { signal: listening.signal });
    addEventListener("pointercancel", end, { signal: listening.signal });
    setTimeout(end, LONGEST_PRESS);
  });
});

/** Resolves once no press is under way. */
export const stillness = () => released;

/**
 * Draws, and then scrolls so that the control that was last pressed is where it was.
 * @param {() => void} draw
 */
export function anchored(draw) {
  const before = pressed?.getBoundingClientRect();
  draw();
  if (!before || !pressed?.isConnected || before.bottom < 0 || before.top > innerHeight) return;
  const shift = pressed.getBoundingClientRect().top - before.top;
  if (Math.abs(shift) >= 1) scrollBy(0, shift);
}
