// Turns keys, taps and swipes into actions.

/** Each key's place on the pad. */
const MOVE_KEYS = new Map([
  ["arrowup", 0],
  ["w", 0],
  ["arrowright", 1],
  ["d", 1],
  ["arrowdown", 2],
  ["s", 2],
  ["arrowleft", 3],
  ["a", 3],
  ["z", WAIT],
  [".", WAIT],
]);
/** What an English keyboard has on the two keys that are no letters. */
const SIGNS = new Map([
  ["Period", "."],
  ["Slash", "?"],
]);
const SWIPE_PIXELS = 24;

/** @type {Point | null} */
let swipeStart = null;

/**
 * In lower case. A key of another alphabet stands for the one in its place on an English keyboard.
 * @param {KeyboardEvent} event
 */
function nameOfKey({ key, code }) {
  if (/^[\p{ASCII}\p{Script=Latin}]/u.test(key)) return key.toLowerCase();
  return SIGNS.get(code) ?? code.replace(/^Key/, "").toLowerCase();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  // Alt and an arrow is the browser's own Back.
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const key = nameOfKey(event);
  // An Enter that is still held would press whatever has just come under it.
  if (key === "enter" && event.repeat) return event.preventDefault();
  if (card.open || isGone) return;
  const isOnControl =
    event.target instanceof Element && event.target.closest("a, button, textarea");
  // Enter presses what has the focus, unless it must wait its turn.
  if (key === "enter" && isOnControl && !isBusy) return;
  const action = actionOfKey(key, event.repeat);
  if (!action) return;
  event.preventDefault();
  document.documentElement.classList.add("has-keys");
  if (!event.repeat || (MOVE_KEYS.has(key) && mayRepeat())) act(action);
}

/** @param {string} key @param {boolean} isHeld */
function actionOfKey(key, isHeld) {
  const place = MOVE_KEYS.get(key);
  if (place !== undefined) {
    // With nothing to move, a fresh arrow is left to scroll the page.
    const isForGame = isBusy || (isRoom() && (isHeld || !find(".ending")));
    return isForGame ? () => play(place) : null;
  }
  if (!isRoom() && !canUndo()) return null;
  if (key === "u" || key === "backspace") return undo;
  if (key === "r") return restart;
  if (key === "i") return showRules;
  if (key === "?") return hint;
  if (key === "enter") return doNextThing;
  return null;
}

/** A held key walks on only where a link leads back, so it can do no harm. It never runs ahead. */
function mayRepeat() {
  const hasWayBack = find("nav [data-back]") !== null;
  return hasWayBack && !isBusy && performance.now() - movedAt >= STEP_MS;
}

/** @param {MouseEvent} event */
function onClick(event) {
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const action = event.target instanceof Element && actionOf(event.target);
  if (!action) return;
  event.preventDefault();
  act(action);
}

/** @param {PointerEvent} event */
function beginSwipe(event) {
  const isOnBoard =
    event.isPrimary && event.target instanceof Element && event.target.closest(".board");
  swipeStart = isOnBoard ? { x: event.clientX, y: event.clientY } : null;
}

/**
 * Chromium would take a quick swipe for a fling, and the next tap for the finger that stops it.
 * @param {Event} event
 */
function holdSwipe(event) {
  if (swipeStart && event.cancelable) event.preventDefault();
}

/** @param {PointerEvent} event */
function endSwipe(event) {
  if (!swipeStart) return;
  const [across, down] = [event.clientX - swipeStart.x, event.clientY - swipeStart.y];
  swipeStart = null;
  const reaches = [-down, across, down, -across];
  const farthest = Math.max(...reaches);
  if (farthest >= SWIPE_PIXELS) act(() => play(reaches.indexOf(farthest)));
}
