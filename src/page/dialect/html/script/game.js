// The game so far. Each tab has its own, and its history has a copy with each page. The memory has the
// one to go on with, and the hints of them all.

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
 * @property {string[]} hinted the paths of the level's rooms in which a hint has been taken
 * @property {Score[]} scores those of the levels before it, as far as they were counted
 */

/** Each entry of the history holds its own copy of them. */
const UNDOS_KEPT = 500;

/** The one that is shown. */
let game = newGame();

/**
 * @param {Score[]} scores
 * @returns {Game}
 */
function newGame(level = 1, start = FIRST_PAGE, scores = []) {
  const here = { path: start, moves: 0, isCounted: true };
  return { level, start, here, earlier: [], hinted: [], scores };
}

/**
 * The game one step on, from which an undo leads back.
 * @param {Partial<Position>} changes
 * @returns {Game}
 */
function stepped(changes) {
  const earlier = [...game.earlier, game.here].slice(-UNDOS_KEPT);
  return { ...game, here: { ...game.here, ...changes }, earlier, hinted: hintedIn(game) };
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

/**
 * What has been told stays told, through an undo, a restart or another tab.
 * @param {Game} played
 */
function hintedIn(played) {
  return [...new Set([...played.hinted, ...(recall().hinted[played.start] ?? [])])];
}

function noteHint() {
  const hinted = hintedIn(game);
  if (!hinted.includes(game.here.path)) hinted.push(game.here.path);
  game = { ...game, hinted };
  remember({ hinted: { ...recall().hinted, [game.start]: hinted } });
  // This carries it over a reload where there is no storage.
  if (isInStep()) record("replaceState", game, Boolean(currentEntry()?.followsLast));
}

/** A stray move in an old tab, or at a friend's link, must not cost a game that has come further. */
function saveGameUnlessBehind() {
  const saved = recall().game;
  if (saved && saved.level > game.level) return;
  if (saved?.here.isCounted && !game.here.isCounted) return;
  if (isRoom()) saveGame();
}

function saveGame() {
  remember({ game, isFinished: isWon() });
}

/** To open the finish's address is no win. */
function isWon() {
  return Boolean(find(".won")) && canUndo();
}

/**
 * The game at the page that the browser has opened: as the history has it, or else the memory.
 * @param {string} path @param {Document} page
 * @returns {Game}
 */
function gameAt(path, page) {
  const entry = currentEntry();
  if (entry?.game.here.path === path) return entry.game;
  const { game: saved, reached } = recall();
  if (saved?.here.path === path) return saved;

  const link = page.querySelector(".start a")?.getAttribute("href");
  const start = link ? pathOf(new URL(link, siteTop + path).href) : FIRST_PAGE;
  const passed = saved?.earlier.map((position) => position.path).lastIndexOf(path) ?? -1;
  if (saved && passed >= 0 && path !== start) return rewound(saved, passed);
  const known = reached.find((beginning) => beginning.start === start);
  const beginning = known ?? newGame(start === FIRST_PAGE ? 1 : 0, start);
  return { ...beginning, here: { path, moves: 0, isCounted: path === start } };
}
