// The game so far, with which the address bar, the history and the memory are kept in step.

/**
 * A page in a game. Moves are not counted from a bookmark of which nothing is remembered.
 * @typedef {{ path: string, moves: number, isCounted: boolean }} Position
 */
/**
 * @typedef {object} Game
 * @property {number} level from 1, or 0 if that is not known
 * @property {string} start the path of the level's first page
 * @property {Position} here
 * @property {Position[]} earlier what an undo goes back through
 * @property {number} hints those taken in this level, which no undo or restart gives back
 * @property {Score[]} scores those of the levels before it, as far as they were counted
 */
/**
 * What the history keeps with a page. If it `followsLast`, the browser's Back is an undo.
 * @typedef {{ build?: string, game: Game, followsLast: boolean }} Entry
 */

/** Each entry of the history holds its own copy of them. */
const UNDOS_KEPT = 500;

/** The one that is shown. */
let game = newGame(1, FIRST_PAGE, []);
/** @type {(() => void) | null} */
let finishGoingBack = null;

/**
 * @param {number} level @param {string} start @param {Score[]} scores
 * @returns {Game}
 */
function newGame(level, start, scores) {
  const here = { path: start, moves: 0, isCounted: true };
  return { level, start, here, earlier: [], hints: 0, scores };
}

/**
 * The game one step on, from which an undo leads back.
 * @param {Partial<Position>} changes
 * @returns {Game}
 */
function stepped(changes) {
  const earlier = [...game.earlier, game.here].slice(-UNDOS_KEPT);
  return { ...game, here: { ...game.here, ...changes }, earlier };
}

/**
 * @param {Game} played @param {number} index of one of its earlier positions
 * @returns {Game}
 */
function rewound(played, index) {
  return { ...played, here: played.earlier[index], earlier: played.earlier.slice(0, index) };
}

function canUndo() {
  return game.earlier.length > 0;
}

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
 * The game at the page that the browser has opened: as the history has it, or else the memory.
 * @param {string} path @param {string} start
 * @returns {Game}
 */
function gameAt(path, start) {
  const entry = currentEntry();
  if (entry?.game.here.path === path) return entry.game;
  const { game: saved, reached } = recall();
  if (saved?.here.path === path) return saved;
  const passed = saved?.earlier.map((position) => position.path).lastIndexOf(path) ?? -1;
  if (saved && passed >= 0 && path !== start) return rewound(saved, passed);
  const known = reached.find((beginning) => beginning.start === start);
  const beginning = known ?? newGame(start === FIRST_PAGE ? 1 : 0, start, []);
  return { ...beginning, here: { path, moves: 0, isCounted: path === start } };
}

/**
 * The memory carries the game over to the page, when the script cannot show that itself.
 * @param {Game} reached
 */
function goByLink(reached) {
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

/** @param {Game} reached @param {Document} page @param {Move} [move] */
function arrive(reached, page, move) {
  game = reached;
  show(page, move);
  if (isRoom()) remember({ game, isFinished: Boolean(find(".won")) });
}

/** @param {Game} reached @param {Move} [move] */
async function go(reached, move) {
  const page = await pageOf(reached);
  if (!page) return;
  const followsLast = isInStep() && reached.earlier.at(-1) === game.here;
  if (!record("pushState", reached, followsLast)) return goByLink(reached);
  arrive(reached, page, move);
  if (!move || find(".ending")) scrollTo(0, 0);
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
  arrive(undone, page);
  noteHints();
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

/** Puts a hint that was taken later into the page's entry, so that a reload does not lose it. */
function noteHints() {
  const entry = currentEntry();
  if (entry && isInStep() && entry.game.hints < game.hints) {
    record("replaceState", game, entry.followsLast);
  }
}

/** Shows the page that the browser's Back or Forward has led to, or a # on disk. */
async function followAddress() {
  const path = addressedPath();
  const page = await waitFor(load(path));
  if (!page || isGone || addressedPath() !== path) return;
  const reached = gameAt(path, startOf(page, path));
  const hints = Math.max(reached.hints, reached.start === game.start ? game.hints : 0);
  if (!currentEntry()) record("replaceState", reached, false);
  closeCard();
  arrive({ ...reached, hints }, page);
  noteHints();
}

function onHistory() {
  if (finishGoingBack) return finishGoingBack();
  if (isGone) return;
  // This waits for no move that is still loading, though later keys wait for it.
  queue.length = 0;
  const showing = followAddress();
  act(() => showing);
}

/**
 * The path of the first page of the level that a page is in.
 * @param {Document} page @param {string} path
 */
function startOf(page, path) {
  const link = page.querySelector(".start a")?.getAttribute("href");
  return link ? pathOf(new URL(link, siteTop + path).href) : FIRST_PAGE;
}
