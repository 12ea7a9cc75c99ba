// Goes from page to page, and keeps the address bar and the browser's history in step.

/**
 * What the history keeps with a page. If it `followsLast`, the browser's Back is an undo.
 * @typedef {{ build?: string, game: Game, followsLast: boolean }} Entry
 */

/** @type {(() => void) | null} */
let finishGoingBack = null;

/** @returns {Entry | null} */
function currentEntry() {
  /** @type {Entry | null} */
  const entry = history.state;
  return entry?.game && entry.build === build ? entry : null;
}

/** It is not so after a Back whose page did not load. */
function isInStep() {
  return currentEntry()?.game.here.path === game.here.path;
}

/**
 * @param {"pushState" | "replaceState"} change @param {Game} reached @param {boolean} followsLast
 * @returns {boolean} false if the browser has had enough of it, as Safari can
 */
function record(change, reached, followsLast) {
  try {
    history[change]({ build, game: reached, followsLast }, "", addressOf(reached.here.path));
    return true;
  } catch {
    return false;
  }
}

/**
 * The memory carries the game over to the page, when the script cannot show that itself.
 * @param {Game} reached
 */
function goByLink(reached) {
  forgetOtherBuild();
  remember({ game: reached, isFinished: false });
  location.assign(siteTop + reached.here.path);
}

/**
 * Nothing, if the page cannot be had or is no longer wanted.
 * @param {Game} reached
 */
async function pageOf(reached) {
  const from = location.href;
  const page = await waitFor(load(reached.here.path));
  if (isGone || location.href !== from) return;
  if (!page && isRefused) goByLink(reached);
  return page;
}

/** @param {Game} reached @param {Move} [move] */
async function go(reached, move) {
  const page = await pageOf(reached);
  if (!page) return;
  const followsLast = isInStep() && reached.earlier.at(-1) === game.here;
  if (!record("pushState", reached, followsLast)) return goByLink(reached);
  show(reached, page, move);
  saveGameUnlessBehind();
  if (!move || find(".ending")) scrollTo(0, 0);
}

/**
 * It takes the first page's place in the history, so that Back leads out of the site.
 * @param {Game} saved
 */
async function resume(saved) {
  const page = await pageOf(saved);
  if (!page) return;
  record("replaceState", saved, false);
  show(saved, page);
}

async function undo() {
  if (!canUndo()) return say("There is no move to take back.");
  const undone = rewound(game, game.earlier.length - 1);
  const page = await pageOf(undone);
  if (!page) return;
  const wentBack = isInStep() && currentEntry()?.followsLast && (await goBack());
  // Where Back is no undo, the two entries are written anew, so that Forward is still one move.
  if (!wentBack && record("replaceState", undone, false) && record("pushState", game, true)) {
    await goBack();
  }
  show(undone, page);
  saveGameUnlessBehind();
}

/** A browser keeps only its last fifty pages or so, and then Back does nothing. */
async function goBack() {
  if (window.navigation?.canGoBack === false) return false;
  const wentBack = await new Promise((resolve) => {
    finishGoingBack = () => resolve(true);
    setTimeout(resolve, SILENCE_MS, false);
    history.back();
  });
  finishGoingBack = null;
  return wentBack;
}

/**
 * Shows the page that the browser's Back or Forward has led to, or a # on disk. It saves nothing,
 * since Back is also how a player leaves.
 */
async function followAddress() {
  const path = addressedPath();
  const page = await waitFor(load(path));
  if (!page || isGone || addressedPath() !== path) return;
  const reached = gameAt(path, page);
  if (!currentEntry()) record("replaceState", reached, false);
  card.close();
  show(reached, page);
}

function onHistory() {
  if (finishGoingBack) return finishGoingBack();
  if (isGone) return;
  // This waits for no move that is still loading, though later keys wait for it.
  queue.length = 0;
  const showing = followAddress();
  act(() => showing);
}
