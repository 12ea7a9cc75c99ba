// Makes a game of the pages, which all work without it. It knows no rules and reads no sentence: it
// follows a page's links, and knows its parts by their classes and data attributes.

// Finds the parts of a page, and makes new ones.

const announcer = make("p", "unseen");

/** @param {string} selector */
function find(selector) {
  return /** @type {HTMLElement | null} */ (document.querySelector(`main ${selector}`));
}

/** @param {string} selector */
function findLink(selector) {
  const link = find(selector);
  return link instanceof HTMLAnchorElement ? link : null;
}

/** @param {Document} page */
function mainOf(page) {
  return page.querySelector("main");
}

function isRoom() {
  return Boolean(find(":is(nav, .board)"));
}

/** @param {string} tag @param {string} className @param {(Node | string)[]} content */
function make(tag, className, ...content) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...content);
  return element;
}

/** @param {string} className @param {string} label @param {(button: HTMLElement) => void} press */
function makeButton(className, label, press) {
  const button = make("button", className, label);
  button.addEventListener("click", () => press(button));
  return button;
}

/** @param {HTMLElement} button */
function makeLarge(button) {
  return make("div", "next", button);
}

/** @template {Node} Part @param {Part} part */
function copyOf(part) {
  return document.importNode(part, true);
}

/** @param {number} number @param {string} noun */
function count(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/**
 * The pad has a line for such words. On any other page they lie at the foot of the screen.
 * @param {string} words
 */
function say(words) {
  const status = find(".status") ?? mainOf(document)?.appendChild(make("p", "status"));
  status?.replaceChildren(words);
  announcer.textContent = words;
}
// Where the site is, and how its pages are named. A page's path is its URL from the site's top.

const FIRST_PAGE = "index.html";

const siteTop = new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src).href;
const isOnDisk = location.protocol === "file:";
/** The top of the archive that this site is a day of, if it is one. */
const archiveTop = dayOf(siteTop) && new URL("..", siteTop).href;

/**
 * Some hosts take the name of a directory's index out of its URL.
 * @param {string} url
 */
function pathOf(url) {
  return url.split(/[?#]/)[0].replace(/\/$/, `/${FIRST_PAGE}`).slice(siteTop.length);
}

/** On disk a script may change only what follows the #, so there that names the page. */
function addressedPath() {
  const isNamed = isOnDisk && /^#\/[\w/]*\w\.html$/.test(location.hash);
  return isNamed ? location.hash.slice(2) : pathOf(location.href);
}

/** @param {string} path */
function addressOf(path) {
  return isOnDisk ? `#/${path}` : siteTop + path;
}

/** @param {string} url of a day's directory, or of its first page */
function dayOf(url) {
  return url.match(/\/(\d{4}-\d\d-\d\d)\/(index\.html)?$/)?.[1];
}
// Gets pages from the host or from disk, and keeps the latest.

const PAGES_KEPT = 200;
const SLOW_LOAD_MS = 700;
const FAILED_LOAD_MS = 10_000;
/** A browser does not tell of a Back that does nothing, or of a file that is missing. */
const SILENCE_MS = 1000;
const FRAME_NAME = "warren-loader";
const MISSING_STATUSES = [404, 410];

/** @type {Map<string, Promise<Document>>} */
const pages = new Map();
/**
 * Whether the host or the browser lets no script load a page, as in a sandboxed frame. On disk that
 * is taken to be so until one has been loaded.
 */
let isRefused = isOnDisk || window.origin === "null";

/**
 * It asks the host, whatever the browser has kept. It fails if there is no answer.
 * @param {string} url
 * @returns {Promise<Document | null>} null if there is no such page
 */
async function fetchPage(url) {
  const text = await (isOnDisk ? readFromDisk(url) : download(url));
  return text === null ? null : new DOMParser().parseFromString(text, "text/html");
}

/**
 * What the host has now. The time in the query gets past any cache on the way.
 * @param {string} url
 * @returns {Promise<Document | null | undefined>} undefined if there is no answer
 */
async function fetchLatest(url) {
  try {
    return await fetchPage(`${url}?${Date.now()}`);
  } catch (error) {
    console.warn(error);
  }
}

/** @param {string} url */
async function download(url) {
  const signal = AbortSignal.timeout(FAILED_LOAD_MS);
  const response = await fetch(url, { signal, cache: "reload" });
  if (MISSING_STATUSES.includes(response.status)) return null;
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response.text();
}

/**
 * A script may not fetch a file, but the file's own copy of this script can hand it over.
 * @param {string} url
 */
async function readFromDisk(url) {
  const frame = Object.assign(document.createElement("iframe"), { name: FRAME_NAME, src: url });
  const listening = new AbortController();
  /** @type {Promise<string | null>} */
  const answer = new Promise((resolve, reject) => {
    const receive = (/** @type {MessageEvent} */ message) => {
      if (message.source === frame.contentWindow) resolve(String(message.data));
    };
    addEventListener("message", receive, { signal: listening.signal });
    frame.addEventListener("load", () => setTimeout(resolve, SILENCE_MS, null));
    // WebKit does not even end the frame's loading.
    setTimeout(reject, 3 * SILENCE_MS, new Error(`${url}: no answer`));
  });
  frame.hidden = true;
  document.body.append(frame);
  const text = await answer.finally(() => {
    listening.abort();
    frame.remove();
  });
  if (text !== null) isRefused = false;
  if (isRefused) throw new Error(`${url}: no answer`);
  return text;
}

/**
 * A page of this build, and never one of another.
 * @param {string} path
 */
function load(path) {
  const known = pages.get(path);
  if (known) return known;
  const page = fetchOwnPage(path);
  page.catch(() => {
    pages.delete(path);
    // The maze may have gone, or an upload may be under way, or only the network may be down.
    checkBuild();
  });
  pages.set(path, page);
  for (const oldest of [...pages.keys()].slice(0, -PAGES_KEPT)) {
    pages.delete(oldest);
  }
  return page;
}

/**
 * Waits for a page on the player's behalf. If it cannot be had, the game stays as it is, and the
 * moves that were to follow are dropped.
 * @template Page @param {Promise<Page>} loading
 * @returns {Promise<Page | undefined>}
 */
async function waitFor(loading) {
  const slow = setTimeout(say, SLOW_LOAD_MS, "Loading\u2026");
  try {
    const page = await loading;
    say("");
    return page;
  } catch (error) {
    console.warn(error);
    queue.length = 0;
    if (!isGone) say("That did not load. Try again.");
  } finally {
    clearTimeout(slow);
  }
}

/**
 * Has the browser open a page, once it is known that this will not end at the browser's error page.
 * @param {string} url
 */
async function leaveFor(url) {
  if (isRefused) return location.assign(url);
  const page = await waitFor(fetchPage(url));
  if (page) location.assign(url);
  else if (page === null) say("That is no longer here.");
}
// Every page names the build that it is of. The host's first page says which is there now.

/** A game among pages that were loaded earlier asks the host again after this long. */
const TRUSTED_MS = 5000;

const build = buildOf(document);
/** The one that the page was opened with, which the address bar soon loses. */
const firstQuery = location.search;
let isGone = false;
let askedAt = 0;
/** @type {string | undefined} */
let firstPageMarkup;

/** @param {Document | null} page */
function buildOf(page) {
  return page ? mainOf(page)?.dataset.build : undefined;
}

/**
 * A query makes a cache take a page for another, so each build is asked for with its own.
 * @param {string} path
 */
async function fetchOwnPage(path) {
  const page = await fetchPage(`${siteTop}${path}?${build}`);
  if (!page || buildOf(page) !== build) throw new Error(`${path}: not of this build`);
  askedAt = performance.now();
  return page;
}

function checkBuildIfDue() {
  if (performance.now() - askedAt > TRUSTED_MS) checkBuild();
}

/** With no answer from the host, the game goes on. */
async function checkBuild() {
  askedAt = performance.now();
  const first = await fetchLatest(siteTop + FIRST_PAGE);
  if (first === undefined || isGone) return;
  if (!first || buildOf(first) !== build) return leaveOldBuild(buildOf(first));
  forgetOtherBuild();
  // A build keeps its name when only its words are changed.
  const markup = mainOf(first)?.innerHTML;
  if (firstPageMarkup !== undefined && markup !== firstPageMarkup) pages.clear();
  firstPageMarkup = markup;
}

/** @param {string | undefined} newBuild */
function leaveOldBuild(newBuild) {
  isGone = true;
  queue.length = 0;
  card.close();
  if (newBuild) {
    offerNewBuild(newBuild);
  } else if (archiveTop) {
    const reason = "The archive no longer has this day.";
    showGone(reason, "See the newest puzzle", archiveTop + FIRST_PAGE);
  } else {
    showGone("It has been taken down, or moved.", "Look again", siteTop + FIRST_PAGE);
  }
}

/** @param {string} newBuild */
function offerNewBuild(newBuild) {
  // The browser would else begin the next visit with the old page again.
  if (!isOnDisk) {
    for (const url of [siteTop, siteTop + FIRST_PAGE]) fetchPage(url).catch(console.warn);
  }
  // One who has not begun has nothing to be told. The query shows that this has been tried.
  const newStart = `${siteTop}${FIRST_PAGE}?${newBuild}`;
  const isUnplayed = game.here.path === FIRST_PAGE && !canUndo();
  if (isUnplayed && firstQuery !== `?${newBuild}`) return location.replace(newStart);
  // The new maze need not tell of the loss again.
  if (storedAt(siteTop)?.build === build) forget();
  showGone("A new maze has taken its place.", "Play the new maze", newStart);
}

/** @param {string} reason @param {string} label @param {string} url */
function showGone(reason, label, url) {
  document.title = "This maze has gone";
  const offer = makeButton("", label, () => leaveFor(url));
  const parts = [make("h1", "", document.title), make("p", "", reason), makeLarge(offer)];
  mainOf(document)?.replaceWith(make("main", "gone turned", ...parts));
  announcer.textContent = `${document.title}. ${reason}`;
  scrollTo(0, 0);
  if (document.hasFocus()) offer.focus();
}
// What the browser keeps of a site between visits. It may refuse to keep anything.

/**
 * @typedef {object} Memory
 * @property {string} [build] all the rest is true of this one alone
 * @property {Game} [game] as the player left it
 * @property {boolean} [isFinished] whether they left it at the win
 * @property {Game[]} reached the beginning of each level after the first
 * @property {Record<string, string[]>} hinted those of each level's games, by its first page
 * @property {number} [wonAt] the time of the first win
 * @property {number} [streak] for a day of an archive, the days won in a row that end with it
 */

/**
 * What storage would not take, which lasts as long as the page.
 * @type {Map<string, string>}
 */
const unstored = new Map();

/**
 * One site has one key, though `~` may be spelled `%7E`.
 * @param {string} top
 */
function keyOf(top) {
  const decode = (/** @type {string} */ code) => String.fromCharCode(parseInt(code.slice(1), 16));
  return `warren ${new URL(top).pathname.replace(/%[\da-f]{2}/gi, decode)}`;
}

/**
 * @template Result @param {(storage: Storage) => Result} use
 * @returns {Result | undefined}
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    // Storage may be refused or full, and the game is none the worse.
  }
}

/**
 * Whichever build it is of.
 * @param {string} top
 * @returns {Memory | undefined}
 */
function storedAt(top) {
  const key = keyOf(top);
  const text = unstored.get(key) ?? withStorage((storage) => storage.getItem(key));
  try {
    return JSON.parse(text ?? "") ?? undefined;
  } catch {
    // There is none, or it is not this script's.
  }
}

/** @returns {Memory} */
function recall(top = siteTop, wanted = build) {
  const memory = storedAt(top);
  return memory && memory.build === wanted ? memory : emptyMemory(wanted);
}

/**
 * @param {string | undefined} wanted the build that it is to be of
 * @returns {Memory}
 */
function emptyMemory(wanted) {
  return { build: wanted, reached: [], hinted: {} };
}

/**
 * The rest is read anew, since another tab may have added to it. That tab may be of a newer build,
 * whose memory is left alone.
 * @param {Partial<Memory>} changes
 */
function remember(changes, top = siteTop, wanted = build) {
  const memory = storedAt(top) || emptyMemory(wanted);
  if (memory.build !== wanted) return;
  const key = keyOf(top);
  const text = JSON.stringify({ ...memory, ...changes });
  unstored.set(key, text);
  withStorage((storage) => {
    storage.setItem(key, text);
    unstored.delete(key);
  });
}

/** @param {Game} beginning */
function rememberLevel(beginning) {
  const others = recall().reached.filter(({ level }) => level !== beginning.level);
  remember({ reached: [...others, beginning].sort((a, b) => a.level - b.level) });
}

/** Whether the player left a game unfinished in a maze that this one has replaced. */
function hasGameOfOtherBuild() {
  const memory = storedAt(siteTop);
  return Boolean(memory?.game && memory.build !== build && !memory.isFinished);
}

function forget() {
  withStorage((storage) => storage.removeItem(keyOf(siteTop)));
}

/** For when the host has said that this build is the one. */
function forgetOtherBuild() {
  if (storedAt(siteTop)?.build !== build) forget();
}

/** @param {string} date of the first day of this archive that is still of use */
function forgetDaysBefore(date) {
  withStorage((storage) => {
    for (const key of Object.keys(storage)) {
      const day = dayOf(key);
      if (day && day < date && key === keyOf(`${siteTop}${day}/`)) storage.removeItem(key);
    }
  });
}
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
// What the player can do. Each action waits its turn, so that no key falls between two pages.

/** @typedef {() => unknown} Action */

/** The classes of the moves: clockwise from north, and then waiting. */
const SIDES = ["n", "e", "s", "w", "z"];
/** A move's place on the pad is its place among those, but in first person the top is ahead. */
const WAIT = 4;
const COMPASS = ["north", "east", "south", "west"];
const AROUND = ["ahead", "on your right", "behind you", "on your left"];

/** @type {Action[]} */
const queue = [];
let isBusy = false;
let movedAt = 0;

/** @param {Action} action */
async function act(action) {
  queue.push(action);
  if (isBusy) return;
  isBusy = true;
  try {
    while (queue.length > 0) await queue.shift()?.();
  } finally {
    isBusy = false;
  }
}

/** @param {number} place on the pad */
function sideAt(place) {
  if (place === WAIT) return SIDES[WAIT];
  const turns = COMPASS.findIndex((way) => find(`.facing-${way}`));
  return SIDES[(place + Math.max(turns, 0)) % 4];
}

/** @param {number} place on the pad */
async function play(place) {
  if (!find("nav") || find(".ending")) return;
  const link = findLink(`nav a.${sideAt(place)}`);
  movedAt = performance.now();
  if (link) await followMove(link);
  else refuse(place);
}

/** @param {HTMLAnchorElement} link */
function followMove(link) {
  const cells = Number(link.dataset.moves ?? 1);
  const reached = stepped({ path: pathOf(link.href), moves: game.here.moves + cells });
  return go(reached, { side: link.classList[0], cells });
}

/** @param {number} place on the pad */
function refuse(place) {
  const side = sideAt(place);
  const told = find(`nav .${side}`)?.textContent?.replace(/[()]/g, "");
  if (!told && place === WAIT) return;
  const where = find(".board[class*=facing-]") ? AROUND[place] : `to the ${COMPASS[place]}`;
  const reason = told || `wall ${where}`;
  say(`${reason[0].toUpperCase()}${reason.slice(1)}.`);
  bump(side);
}

async function restart() {
  checkBuild();
  const isUnplayed = game.here.path === game.start && game.here.moves === 0;
  if (!isUnplayed) await go(stepped({ path: game.start, moves: 0, isCounted: true }));
}

/** A hint is one line, so it is shown beside the board. */
async function hint() {
  const link = findLink(".hint a");
  if (!link) return;
  const page = await waitFor(load(pathOf(link.href)));
  const heading = page?.querySelector("h1");
  // The browser's Back may have led to another room in the meantime.
  if (!link.isConnected) return;
  if (!heading && !isRefused) return;
  noteHint();
  if (!heading) return location.assign(link.href);
  say(heading.textContent ?? "");
  const side = heading.dataset.move;
  if (side) find(`nav .${side}`)?.classList.add("hinted");
}

/** @param {HTMLAnchorElement} link from a level's exit */
function goDown(link) {
  const level = Number(find(".ending")?.dataset.level) + 1;
  const beginning = newGame(level, pathOf(link.href), scoresSoFar());
  rememberLevel(beginning);
  return beginLevel(beginning);
}

/** @param {Game} beginning */
async function beginLevel(beginning) {
  await go(beginning);
  if (game !== beginning) return;
  saveGame();
  introduceLevel();
}

/** Only a game that has been won takes its hints with it. */
async function playAgain() {
  const beginning = newGame();
  await go(beginning);
  if (game === beginning) remember({ game, isFinished: false, hinted: {} });
}

/**
 * What a click on this does, or null if that is the browser's business.
 * @param {Element} clicked
 * @returns {Action | null}
 */
function actionOf(clicked) {
  // A tap means its place on the pad, since earlier moves may still be waiting.
  const place = [0, 1, 2, 3, WAIT].find((known) => clicked.closest(`nav .${sideAt(known)}`));
  if (place !== undefined && !find(".ending")) return () => play(place);

  const link = clicked.closest("a");
  if (!link?.href.startsWith(archiveTop ?? siteTop) || !link.href.endsWith(".html")) return null;
  if (link.closest("nav")) return () => followMove(link);
  if (link.closest(".hint")) return hint;
  if (link.closest(".start") && isRoom()) return restart;
  if (link.closest(".about") && !isRefused) return () => go(stepped({ path: pathOf(link.href) }));
  if (link.closest(".next") && find(".down")) return () => goDown(link);
  return () => leaveFor(link.href);
}

/** What Enter does. At a win it does nothing, since it would take the result away. */
function doNextThing() {
  const down = find(".down") && findLink(".next a");
  if (down) return goDown(down);
  if (find(".caught")) return canUndo() ? undo() : restart();
  if (!isRoom() && canUndo()) return undo();
}
// Shows each page in place of the last, with what only a script can give it.

/** Each key that a page names, what it does, and what the page must have for that. */
const KEYS_SHOWN = [
  ["Arrows", "move", "nav"],
  ["Z", "wait", "nav .z"],
  ["U", "undo", "nav"],
  ["R", "restart", "nav"],
  ["I", "rules", "nav"],
  ["?", "hint", ".hint"],
];

/** @param {Game} reached @param {Document} page @param {Move} [move] */
function show(reached, page, move) {
  const [oldMain, loaded] = [mainOf(document), mainOf(page)];
  if (!oldMain || !loaded) return;
  const [oldBoard, oldEnding] = [find(".board svg"), find(".ending")];
  const focused = document.querySelector("main:focus, main :focus-visible");
  game = reached;
  const main = copyOf(loaded);
  oldMain.replaceWith(main);
  document.title = page.title;
  furnish();
  // Into an ending or out of one, the stylesheet holds taps off for a moment.
  if (oldEnding || find(".ending")) main.classList.add("turned");

  const board = find(".board svg");
  if (move && oldBoard && board) animate(oldBoard, board, move);
  if (focused) keepFocus(focused, main);
  announcer.textContent = isRoom() ? roomInWords() : page.title;
  checkBuildIfDue();
}

/**
 * The focus stays on the same button, or else goes to the page. On any other button, the next Enter
 * would do what the player has not chosen.
 * @param {Element} focused @param {HTMLElement} main
 */
function keepFocus(focused, main) {
  let same = null;
  if (focused.closest(".hint")) same = find(".hint a");
  else if (focused.closest("nav")) same = find(`nav :is(a, button).${focused.classList[0]}`);
  main.tabIndex = -1;
  (same && !find(".ending") ? same : main).focus({ preventScroll: true });
}

function roomInWords() {
  const sentences = [];
  const parts = ".ending, .code, .count, .story, .rule, [role=img], main > p:not(.keys)";
  for (const part of mainOf(document)?.querySelectorAll(parts) ?? []) {
    sentences.push(part.getAttribute("aria-label") ?? part.textContent);
  }
  return sentences.join("\n");
}

function furnish() {
  for (const link of document.querySelectorAll("a")) {
    link.href = new URL(link.getAttribute("href") ?? "", siteTop + game.here.path).href;
  }
  if (find(".ending")) furnishEnding();
  else if (isRoom()) furnishRoom();
  else if (canUndo()) offerNext("Back to the game", undo);

  const ahead = [game.start];
  for (const link of document.querySelectorAll("a")) {
    const isOwn = link.href.startsWith(siteTop);
    if (isOwn && link.closest("nav, .next, .hint")) ahead.push(pathOf(link.href));
  }
  // A game that was taken up again has loaded none of its earlier pages.
  const last = game.earlier.at(-1);
  if (last) ahead.push(last.path);
  for (const path of ahead) load(path);
}

function furnishRoom() {
  const { path, moves, isCounted } = game.here;
  if (isCounted) find("h1")?.after(make("div", "count", count(moves, "move")));
  furnishPad();
  const keys = make("p", "keys");
  for (const [key, use, selector] of KEYS_SHOWN) {
    if (find(selector)) keys.append(make("span", "", make("kbd", "", key), ` ${use} `));
  }
  find(".start")?.before(keys);
  if (path === FIRST_PAGE) keys.after(...levelsReached());
}

function furnishPad() {
  // A room from which no move leads has no moves to make a pad of.
  if (!find("nav")) find("h1")?.after(make("nav", ""));
  const pad = find("nav");
  for (const side of SIDES.slice(0, WAIT)) {
    if (!find(`nav .${side}`)) pad?.append(make("p", side));
  }
  for (const link of pad?.querySelectorAll("a") ?? []) {
    // A button has room for one word at its full size.
    const [name, ...rest] = link.text.split(" ");
    if (rest.length > 0) link.replaceChildren(`${name} `, make("small", "", rest.join(" ")));
  }
  const undoButton = makeButton("undo", "Undo", () => act(undo));
  undoButton.ariaDisabled = String(!canUndo());
  const restartButton = makeButton("restart", "Restart", () => act(restart));
  const rulesButton = makeButton("rules", "Rules", () => act(showRules));
  pad?.append(undoButton, restartButton, rulesButton, make("p", "status"));
  find(".board")?.addEventListener("touchmove", holdSwipe, { passive: false });
}

/**
 * Gives the page its large button.
 * @param {string} label @param {Action} action
 */
function offerNext(label, action) {
  find("h1")?.after(makeLarge(makeButton("", label, () => act(action))));
}
// The card that lies over the game: a level's story and rule, or the offer to go on.

const card = document.createElement("dialog");

/** @param {Node[]} parts */
function openCard(parts) {
  queue.length = 0;
  card.replaceChildren(...parts);
  document.body.append(card);
  // A frame must not take the keyboard from the page round it, so there the card waits for it.
  card.open = true;
  if (window === top || document.hasFocus()) focusCard();
  else addEventListener("focus", focusCard, { once: true });
}

/** Its first button gets the focus, so that Enter presses it. Only a closed card can be made modal. */
function focusCard() {
  if (!card.open) return;
  card.close();
  card.showModal();
  card.querySelector("button")?.focus({ preventScroll: true });
  card.scrollTop = 0;
}

/**
 * The first choice is the one that loses nothing.
 * @param {Event} event
 */
function onEscape(event) {
  event.preventDefault();
  card.querySelector("button")?.click();
}

/** @param {string} label @param {Action} [action] */
function makeChoice(label, action) {
  return makeButton("", label, () => {
    card.close();
    if (action) act(action);
  });
}

/**
 * What a player must read of a level.
 * @param {Document} start its first page
 */
function wordsOf(start) {
  return [...start.querySelectorAll("main :is(.story, .rule)")];
}

/** @param {Document} start @param {string} label @param {Node[]} more */
function openRules(start, label, ...more) {
  const heading = make("h2", "");
  for (const part of find("h1")?.childNodes ?? []) heading.append(copyOf(part));
  const words = wordsOf(start).map(copyOf);
  openCard([heading, ...words, makeLarge(makeChoice(label)), ...more]);
}

/** A small screen has no room for a level's words under the board, so they come first. */
function introduceLevel() {
  const isInView = (/** @type {Element} */ part) =>
    part.getBoundingClientRect().bottom <= innerHeight;
  if (!wordsOf(document).every(isInView)) openRules(document, "Play");
}

async function showRules() {
  // The about page has the rules too, and can be had as a link.
  if (isRefused && !isOnDisk) return findLink(".about a")?.click();
  const start = await waitFor(load(game.start));
  if (start && !isGone) openRules(start, "Back to the game", ...levelsReached());
}

/** A button for each, unless the first is all. */
function levelsReached() {
  const { reached } = recall();
  if (reached.length === 0) return [];
  const list = make("div", "levels", make("p", "", "Levels that you have reached"));
  for (const beginning of [newGame(), ...reached]) {
    list.append(makeChoice(`Level ${beginning.level}`, () => beginLevel(beginning)));
  }
  return [list];
}

/** @param {Game} saved */
function offerToGoOn(saved) {
  const { isFinished, reached } = recall();
  const place = saved.level > 0 && reached.length > 0 ? `in level ${saved.level}` : "on your way";
  const moves = saved.here.isCounted ? `, after ${count(saved.here.moves, "move")}` : "";
  const afresh = isFinished
    ? makeChoice("Play again", playAgain)
    : makeChoice("Start afresh", () => beginLevel(game));
  openCard([
    make("h2", "", "Welcome back"),
    make("p", "", isFinished ? "You have won this one." : `You are ${place}${moves}.`),
    makeLarge(makeChoice(isFinished ? "See your result" : "Go on", () => resume(saved))),
    make("div", "other", afresh),
    ...levelsReached(),
  ]);
}

function tellOfLostGame() {
  const isAtFirstPage = game.here.path === FIRST_PAGE;
  const begin = isAtFirstPage ? introduceLevel : () => beginLevel(newGame());
  openCard([
    make("h2", "", "The maze that you were playing has gone"),
    make("p", "", "A new maze has taken its place."),
    makeLarge(makeChoice("Play the new maze", begin)),
  ]);
}

/**
 * Meets a player at the page that they have opened.
 * @param {boolean} hasLostGame whether they were playing a maze that this one has replaced
 */
function greet(hasLostGame) {
  if (hasLostGame) return tellOfLostGame();
  if (game.here.path !== game.start || canUndo()) return;
  const saved = recall().game;
  if (saved && saved.here.path !== game.here.path) offerToGoOn(saved);
  else introduceLevel();
}
// What an ending tells of the game, and how that is shared.

/**
 * `target` is the fewest moves that win.
 * @typedef {{ level: number, moves: number, hints: number, target: number }} Score
 */

const COPIED_MS = 2000;

/** Those of the game, with that of the exit which is shown. */
function scoresSoFar() {
  const { level, target } = find(".ending")?.dataset ?? {};
  const { here, scores } = game;
  const hints = hintedIn(game).length;
  if (!here.isCounted) return scores;
  return [...scores, { level: Number(level), moves: here.moves, hints, target: Number(target) }];
}

/** @param {Score[]} scores */
function inWords(scores) {
  let [moves, hints, target] = [0, 0, 0];
  for (const score of scores) {
    moves += score.moves;
    hints += score.hints;
    target += score.target;
  }
  const help = hints > 0 ? ` and ${count(hints, "hint")}` : "";
  const praise = moves === target && hints === 0 ? " Perfect!" : "";
  return `${count(moves, "move")}${help}; it can be done in ${target}.${praise}`;
}

function furnishEnding() {
  if (find(".caught")) {
    if (canUndo()) offerNext("Undo", undo);
    return;
  }
  const scores = scoresSoFar();
  if (game.here.isCounted) find(".ending small")?.replaceChildren(inWords(scores.slice(-1)));
  if (find(".won")) furnishWin(scores, Number(find(".won")?.dataset.level));
}

/** @param {Score[]} scores @param {number} levels */
function furnishWin(scores, levels) {
  const sharing = make("div", "sharing", ...sharingButtons(resultOf(scores, levels)));
  find(".start")?.before(sharing);
  if (levels > 1 && scores.length > 0) {
    const list = make("div", "scores");
    for (const score of scores)
      list.append(make("p", "", `Level ${score.level}: ${inWords([score])}`));
    sharing.after(list);
    if (scores.length === levels)
      find(".ending small")?.replaceChildren(`In all, ${inWords(scores)}`);
  }
  if (isWon()) remember({ wonAt: recall().wonAt ?? Date.now() });
  // Only an archive's day has a link onward from its last finish.
  if (find(".next")) {
    tellStreakAtWin(sharing);
  } else {
    const again = levels > 1 ? "Play again from level 1" : "Play again";
    offerNext(again, playAgain);
    find(".start")?.remove();
  }
}

/**
 * It links to the first page, and never to a room. A path on disk is of no use to anyone else.
 * @param {Score[]} scores @param {number} levels
 */
function resultOf(scores, levels) {
  const title = find("h1")?.firstChild?.textContent;
  let result = `${title}: I found the way out.`;
  if (scores.length === levels) {
    result = `${title}${levels > 1 ? `, all ${levels} levels` : ""}: ${inWords(scores)}`;
  } else if (game.here.isCounted) {
    result = `${title}, level ${levels} of ${levels}: ${inWords(scores.slice(-1))}`;
  }
  return isOnDisk ? result : `${result}\n${siteTop}${FIRST_PAGE}`;
}

/**
 * A browser does not always say beforehand that it will refuse to share, so Copy is always there.
 * @param {string} text
 */
function sharingButtons(text) {
  const buttons = [makeCopyButton("Copy result", text)];
  if (matchMedia("(pointer: coarse)").matches && navigator.canShare?.({ text })) {
    buttons.unshift(
      makeButton("", "Share result", () => navigator.share({ text }).catch(console.warn)),
    );
  }
  const code = find(".code")?.dataset.code;
  if (code) buttons.push(makeCopyButton("Copy finish code", code));
  return buttons;
}

/** @param {string} label @param {string} text */
function makeCopyButton(label, text) {
  return makeButton("", label, async (button) => {
    if (!(await copy(text))) return;
    button.textContent = "Copied";
    setTimeout(() => button.replaceChildren(label), COPIED_MS);
  });
}

/**
 * A frame, or a site without HTTPS, is given no clipboard. There the text is shown and selected.
 * @param {string} text
 */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
    box.ariaLabel = "The text to copy";
    find("textarea")?.remove();
    find(".sharing")?.append(box);
    box.select();
    return document.execCommand("copy");
  }
}
// An archive's index: which day is today, which were won, and the streak.

/** @typedef {{ date: string, top: string, build?: string, link: Element }} Day */

const DAY_MS = 24 * 60 * 60 * 1000;
const CLOCK_MS = 30_000;

/** @param {Document} page */
function zoneOf(page) {
  return mainOf(page)?.dataset.zone;
}

/**
 * Sweden writes a date as a day's directory does.
 * @param {Document} index @param {number} time
 */
function dateAt(index, time) {
  return new Date(time).toLocaleDateString("sv", { timeZone: zoneOf(index) });
}

/** @param {string} date */
function dateBefore(date) {
  return new Date(Date.parse(date) - DAY_MS).toISOString().slice(0, 10);
}

/**
 * Oldest first. A day that names no build has a script that keeps nothing for this one.
 * @param {Document} index @param {string} archive
 */
function daysOf(index, archive) {
  /** @type {Day[]} */
  const days = [];
  for (const link of index.querySelectorAll("a")) {
    const date = dayOf(`/${link.getAttribute("href")}`);
    const { build } = link.dataset;
    if (date && build) days.unshift({ date, top: `${archive}${date}/`, build, link });
  }
  return days;
}

/**
 * The puzzles in a row that were each won on their own day. A day that had none is not listed, and
 * so breaks nothing. Each day's count is remembered, for when those before it have expired.
 * @param {Document} index @param {string} archive
 */
function tallyStreak(index, archive) {
  const days = daysOf(index, archive);
  if (days.length === 0) return 0;
  const today = dateAt(index, Date.now());
  let streak = storedAt(`${archive}${dateBefore(days[0].date)}/`)?.streak ?? 0;
  for (const day of days) {
    const memory = recall(day.top, day.build);
    if (memory.wonAt && dateAt(index, memory.wonAt) === day.date) {
      streak = Math.max(streak + 1, memory.streak ?? 0);
      if (streak !== memory.streak) remember({ streak }, day.top, day.build);
    } else if (day.date < today) {
      // Today's puzzle can still be won, so only an earlier one breaks the streak.
      streak = 0;
    }
  }
  return streak;
}

/** @param {Document} index @param {string} archive */
function streakLine(index, archive) {
  const streak = tallyStreak(index, archive);
  return streak > 0 ? [make("p", "streak", `Your streak: ${count(streak, "day")}`)] : [];
}

/**
 * Only the index knows the zone, and which days had a puzzle.
 * @param {Element} sharing
 */
async function tellStreakAtWin(sharing) {
  if (!archiveTop) return;
  const index = await fetchLatest(archiveTop + FIRST_PAGE);
  if (index) sharing.after(...streakLine(index, archiveTop));
}

function markDays() {
  const days = daysOf(document, siteTop);
  for (const day of days) {
    const memory = recall(day.top, day.build);
    day.link.classList.toggle("was-won", Boolean(memory.wonAt));
    day.link.classList.toggle("was-begun", Boolean(memory.game && !memory.wonAt));
  }
  for (const old of document.querySelectorAll(".streak, .today")) old.remove();
  find(".newest")?.after(...streakLine(document, siteTop));
  const newest = findLink(".newest a");
  if (newest && dayOf(newest.href) === dateAt(document, Date.now())) {
    newest.prepend(make("span", "today", "Today: "));
  }
  if (days.length > 0) forgetDaysBefore(dateBefore(days[0].date));
}

/** The browser may have kept the page from an earlier day, or shown it since then. */
function watchIndex() {
  let markup = mainOf(document)?.innerHTML;
  let today = dateAt(document, Date.now());
  const refresh = async () => {
    markDays();
    const page = await fetchLatest(siteTop + pathOf(location.href));
    // Some hosts give a page of their own in place of one that is missing.
    if (!page || !zoneOf(page)) return;
    const main = mainOf(page);
    if (!main || main.innerHTML === markup) return;
    markup = main.innerHTML;
    mainOf(document)?.replaceWith(copyOf(main));
    markDays();
  };
  onReturn(refresh);
  setInterval(() => {
    const now = dateAt(document, Date.now());
    if (now !== today) refresh();
    today = now;
  }, CLOCK_MS);
}
// Shows a move as it happens, from the boards before it and after.

/** @typedef {{ x: number, y: number }} Point */
/**
 * A move, by the class of its link, and the cells that it walks.
 * @typedef {{ side: string, cells: number }} Move
 */

/** A cell's width in the board's units. */
const CELL = 22;
/** The pieces that a move can shift or take away. */
const PIECES = ".fox, [class^=key-], [class^=door-]";
/** Safari refuses more than ten new addresses a second, so a held key goes no faster than this. */
const STEP_MS = 110;
const BACKWARDS = /** @type {const} */ ("backwards");

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {string} side on which the player has met a wall or a door */
function bump(side) {
  if (reducedMotion.matches) return;
  const player = find(".player");
  const nudge = beside({ x: 0, y: 0 }, player ? side : "e", CELL / 5);
  const frames = { transform: ["none", `translate(${nudge.x}px, ${nudge.y}px)`, "none"] };
  (player ?? find(".board"))?.animate(frames, 2 * STEP_MS);
}

/** @param {Point} from @param {string} side @returns {Point} */
function beside(from, side, distance = CELL) {
  const [x, y] = { n: [0, -1], e: [1, 0], s: [0, 1], w: [-1, 0] }[side] ?? [0, 0];
  return { x: from.x + x * distance, y: from.y + y * distance };
}

/** @param {Point} from @param {Point} to */
function cellsBetween(from, to) {
  return (Math.abs(to.x - from.x) + Math.abs(to.y - from.y)) / CELL;
}

/**
 * A piece's outline begins at its middle, and a board's view at its corner.
 * @param {Element} element @param {"d" | "viewBox"} attribute
 * @returns {Point}
 */
function pointOf(element, attribute) {
  const [x, y] = element.getAttribute(attribute)?.match(/-?\d+/g)?.map(Number) ?? [0, 0];
  return { x, y };
}

/**
 * What a piece's attribute says for one move.
 * @param {Element} piece @param {string} attribute @param {Move} move
 */
function toldOf(piece, attribute, move) {
  const entries = piece.getAttribute(attribute)?.split(" ");
  return entries?.find((entry) => entry[0] === move.side)?.slice(1);
}

/**
 * Where a piece's way ends, if the new page alone cannot tell that.
 * @param {Element} piece @param {Move} move
 * @returns {Point | null}
 */
function endOf(piece, move) {
  const [x, y] = toldOf(piece, "data-ends", move)?.split(",").map(Number) ?? [];
  return x === undefined ? null : { x, y };
}

/**
 * The player goes first, and the other pieces follow.
 * @param {Element} oldBoard @param {Element} newBoard @param {Move} move
 */
function animate(oldBoard, newBoard, move) {
  if (reducedMotion.matches) return;
  const [oldPlayer, player] = [oldBoard, newBoard].map((board) => board.querySelector(".player"));
  if (!oldPlayer || !player) {
    // In first person, one stretch of a corridor can look just like the last.
    newBoard.animate({ opacity: [0.5, 1], scale: [0.94, 1] }, STEP_MS);
    return;
  }
  const [from, to] = [pointOf(oldPlayer, "d"), pointOf(player, "d")];
  const burrow = endOf(oldPlayer, move);
  const cells = Math.max(move.cells, cellsBetween(from, burrow ?? to));
  let duration = Math.min(STEP_MS * Math.sqrt(cells), 5 * STEP_MS);
  if (burrow) duration = dive(player, [from, burrow, to], duration);
  else glide(player, corridor([oldBoard, newBoard], from, move, to), { duration });
  const shutting = { delay: duration, duration: STEP_MS, fill: BACKWARDS };
  newBoard.querySelector(".shut")?.animate({ scale: ["1", "1 0.45"] }, shutting);
  movePieces(oldBoard, newBoard, move, duration);

  // Where the view follows the player, it is the maze that moves.
  const maze = document.createElementNS("http://www.w3.org/2000/svg", "g");
  maze.append(...newBoard.children);
  newBoard.append(maze);
  glide(maze, [pointOf(newBoard, "viewBox"), pointOf(oldBoard, "viewBox")], { duration });
}

/**
 * Each piece sets off when the player has arrived, or fades if the new board lacks it.
 * @param {Element} oldBoard @param {Element} newBoard @param {Move} move @param {number} delay
 */
function movePieces(oldBoard, newBoard, move, delay) {
  const duration = 2 * STEP_MS;
  const taken = new Set();
  for (const old of oldBoard.querySelectorAll(PIECES)) {
    const end = endOf(old, move);
    const alike = [...newBoard.querySelectorAll(`.${old.classList[0]}`)];
    let piece = alike.find((other) => !end || cellsBetween(pointOf(other, "d"), end) === 0);
    if (!piece) {
      newBoard.querySelector(".player")?.before(old);
      const fading = old.animate({ opacity: 0 }, { delay: delay / 2, duration, fill: "forwards" });
      fading.addEventListener("finish", () => old.remove());
      continue;
    }
    // Two pieces may have run into one.
    if (taken.has(piece)) piece = newBoard.appendChild(copyOf(piece));
    taken.add(piece);
    const start = pointOf(old, "d");
    const corner = beside(start, toldOf(old, "data-steps", move) ?? "");
    glide(piece, [start, corner, pointOf(piece, "d")], { delay, duration });
  }
}

/**
 * Brings an element to where it stands, which is the last of these points.
 * @param {Element} element @param {Point[]} way @param {KeyframeAnimationOptions} timing
 */
function glide(element, way, timing) {
  const end = way[way.length - 1];
  if (way.every((point) => cellsBetween(point, end) === 0)) return;
  const transform = way.map(({ x, y }) => `translate(${x - end.x}px, ${y - end.y}px)`);
  element.animate(
    { transform, easing: way.length > 3 ? "linear" : "ease-out" },
    { ...timing, fill: BACKWARDS },
  );
}

/**
 * Takes the player to the second point, where they sink, and has them rise at the third.
 * @param {Element} player @param {Point[]} way @param {number} walking
 * @returns {number} the time that it all takes
 */
function dive(player, [from, near, far], walking) {
  const duration = walking + 4 * STEP_MS;
  const pose = (/** @type {Point} */ { x, y }, scale = 1, time = 0) => ({
    translate: `${x - far.x}px ${y - far.y}px`,
    scale: String(scale),
    offset: time / duration,
  });
  const sunk = walking + 2 * STEP_MS;
  const poses = [pose(from), pose(near, 1, walking), pose(near, 0, sunk), pose(far, 0, sunk)];
  player.animate([...poses, pose(far, 1, duration)], duration);
  return duration;
}

/**
 * The cells along a link that follows a corridor, as far as the two boards' walls tell them.
 * @param {Element[]} boards @param {Point} from @param {Move} move @param {Point} to
 */
function corridor(boards, from, move, to) {
  const way = [from];
  const walls = move.cells > 1 ? middlesOfWalls(boards) : new Set();
  let side = move.side;
  while (way.length < move.cells) {
    const cell = beside(way[way.length - 1], side);
    const back = SIDES[(SIDES.indexOf(side) + 2) % 4];
    const isOpen = (/** @type {string} */ next) =>
      !walls.has(JSON.stringify(beside(cell, next, CELL / 2)));
    const onward = SIDES.slice(0, WAIT).filter((next) => next !== back && isOpen(next));
    way.push(cell);
    if (onward.length !== 1) break;
    side = onward[0];
  }
  return [...way, to];
}

/** @param {Element[]} boards */
function middlesOfWalls(boards) {
  /** @type {Set<string>} */
  const middles = new Set();
  const outlines = boards.map((board) => board.querySelector(".walls")?.getAttribute("d")).join("");
  let pen = { x: 0, y: 0 };
  for (const [, move, x, y, line, length] of outlines.matchAll(/([Mm])(\d+) (\d+)([hv])(\d+)/g)) {
    const from = move === "M" ? { x: 0, y: 0 } : pen;
    const corner = { x: from.x + Number(x) * CELL, y: from.y + Number(y) * CELL };
    const way = line === "h" ? "e" : "s";
    for (let along = 0.5; along < Number(length); along++) {
      middles.add(JSON.stringify(beside(corner, way, along * CELL)));
    }
    pen = beside(corner, way, Number(length) * CELL);
  }
  return middles;
}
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
// Sets the page going. It comes last, since it uses all the other parts.

/**
 * Looks when the page is opened, and each time that the player comes back to it.
 * @param {() => unknown} look
 */
function onReturn(look) {
  addEventListener("pageshow", look);
  addEventListener("focus", look);
  addEventListener("online", look);
  document.addEventListener("visibilitychange", () => document.hidden || look());
}

async function startGame() {
  addEventListener("keydown", onKey);
  addEventListener("pointerdown", beginSwipe);
  addEventListener("pointerup", endSwipe);
  addEventListener("popstate", onHistory);
  card.addEventListener("cancel", onEscape);
  onReturn(checkBuild);

  const wasInOtherBuild = !currentEntry() && history.state?.game?.earlier.length > 0;
  const hasLostGame = wasInOtherBuild || hasGameOfOtherBuild();
  const [filePath, addressed] = [pathOf(location.href), addressedPath()];
  // On disk the address may name another page than the file's own, and one that has gone.
  const page = addressed === filePath ? undefined : await waitFor(load(addressed));
  if (isGone) return;
  if (page) {
    show(gameAt(addressed, page), page);
  } else {
    game = gameAt(filePath, document);
    furnish();
  }
  if (!isInStep()) record("replaceState", game, false);
  greet(hasLostGame);
}

if (isOnDisk && window.name === FRAME_NAME) {
  parent.postMessage(document.documentElement.outerHTML, "*");
} else {
  addEventListener("click", onClick);
  addEventListener("securitypolicyviolation", (violation) => {
    const isEnforced = violation.disposition === "enforce";
    if (isEnforced && violation.effectiveDirective === "connect-src") isRefused = true;
  });
  document.documentElement.classList.add("has-script");
  document.body.append(announcer);
  announcer.ariaLive = "polite";
  if (zoneOf(document)) watchIndex();
  else act(startGame);
}
