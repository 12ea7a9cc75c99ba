// Makes a game of the pages, which all work without it. It knows no rules and reads no sentence: it
// follows a page's links, and knows its parts by their classes and data attributes. It shows each
// page in place of the last, so that no key falls between two pages.

/**
 * A page in a game. A game that was taken up at a bookmark is not counted.
 * @typedef {{ url: string, moves: number, isCounted: boolean }} Position
 */
/**
 * What the browser's history keeps with each page. `earlier` is what an undo goes back through.
 * @typedef {{ moves: number, isCounted: boolean, earlier: Position[] }} Progress
 */
/** @typedef {{ x: number, y: number }} Point */
/**
 * A move, by the class of its link, and the cells that it walks.
 * @typedef {{ side: string, cells: number }} Move
 */

/** The classes of the moves: clockwise from north, and then waiting. */
const SIDES = ["n", "e", "s", "w", "z"];
const COMPASS = ["north", "east", "south", "west"];
const AROUND = ["ahead", "on your right", "behind you", "on your left"];
/** A key's place on the pad, in the order of SIDES. */
const MOVE_KEYS = new Map([
  ["arrowup", 0],
  ["arrowright", 1],
  ["arrowdown", 2],
  ["arrowleft", 3],
  ["z", 4],
  [".", 4],
]);
const WAIT = 4;
/** Each key that a page names, what it does, and what the page must have for that. */
const KEYS_SHOWN = [
  ["Arrows", "move", "nav"],
  ["Z", "wait", "nav .z"],
  ["U", "undo", "nav"],
  ["R", "restart", "nav"],
  ["?", "hint", ".hint"],
];
/** @type {Progress} */
const NEW_LEVEL = { moves: 0, isCounted: true, earlier: [] };
/** A cell's width in the board's units. */
const CELL = 22;
/** The pieces that a move can shift or take away. */
const PIECES = ".fox, [class^=key-], [class^=door-]";
/** Safari refuses more than ten new addresses a second, so a held key goes no faster than this. */
const STEP_MS = 110;
const SWIPE_PIXELS = 24;
const PAGES_KEPT = 200;
/** Each entry of the history holds its own copy of them. */
const UNDOS_KEPT = 500;
const SLOW_LOAD_MS = 700;
const FAILED_LOAD_MS = 10_000;
/** A browser does not tell of a Back that does nothing, or of a file that has no script. */
const SILENCE_MS = 1000;
const DAY_MS = 24 * 60 * 60 * 1000;
const BACKWARDS = /** @type {const} */ ("backwards");
const FRAME_NAME = "warren-loader";

const siteTop = new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src).href;
const isOnDisk = location.protocol === "file:";
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const announcer = make("p", "unseen");

// Small helpers

/** @param {string} selector */
function find(selector) {
  return /** @type {HTMLElement | null} */ (document.querySelector(`main ${selector}`));
}

/** @param {string} selector */
function findLink(selector) {
  const link = find(selector);
  return link instanceof HTMLAnchorElement ? link : null;
}

/** @param {string} tag @param {string} className */
function make(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/** @param {string} className @param {string} label @param {(button: HTMLElement) => void} press */
function makeButton(className, label, press) {
  const button = make("button", className, label);
  button.addEventListener("click", () => press(button));
  return button;
}

/** @param {number} number @param {string} noun */
function count(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {string} words */
function say(words) {
  find(".status")?.replaceChildren(words);
  announcer.textContent = words;
}

// Loading pages

/** @type {Map<string, Promise<string>>} */
const pages = new Map();
/** Until one has been loaded, it may be that this host or browser lets no script do that. */
let canLoad = false;

/** @param {string} url */
function load(url) {
  const known = pages.get(url);
  if (known) return known;
  const page = isOnDisk ? readFromDisk(url) : download(url);
  page.then(
    () => {
      canLoad = true;
    },
    () => pages.delete(url),
  );
  pages.set(url, page);
  for (const oldest of [...pages.keys()].slice(0, -PAGES_KEPT)) {
    pages.delete(oldest);
  }
  return page;
}

/** @param {string} url */
async function download(url) {
  const response = await fetch(url, { signal: AbortSignal.timeout(FAILED_LOAD_MS) });
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response.text();
}

/**
 * A script may not fetch a file, but the file's own copy of this script can hand it over.
 * @param {string} url
 * @returns {Promise<string>}
 */
function readFromDisk(url) {
  const frame = Object.assign(document.createElement("iframe"), { name: FRAME_NAME, src: url });
  const listening = new AbortController();
  /** @type {Promise<string>} */
  const page = new Promise((resolve, reject) => {
    const receive = (/** @type {MessageEvent} */ message) => {
      if (message.source === frame.contentWindow) resolve(String(message.data));
    };
    addEventListener("message", receive, { signal: listening.signal });
    frame.addEventListener("load", () =>
      setTimeout(reject, SILENCE_MS, new Error(`${url}: no answer`)),
    );
  });
  frame.hidden = true;
  document.body.append(frame);
  return page.finally(() => {
    listening.abort();
    frame.remove();
  });
}

/**
 * If the page cannot be had, the game stays as it is, and the moves that were to follow are dropped.
 * @param {string} url
 */
async function loadPage(url) {
  const slow = setTimeout(say, SLOW_LOAD_MS, "Loading\u2026");
  try {
    const page = new DOMParser().parseFromString(await load(url), "text/html");
    if (page.querySelector("main")) return page;
  } catch (error) {
    console.warn(error);
  } finally {
    clearTimeout(slow);
  }
  pages.delete(url);
  queue.length = 0;
  say("That did not load. Try again.");
  if (!canLoad) location.assign(url);
  return null;
}

// The address bar and the history

/** The address of the page that is shown. */
let shownUrl = fileUrl();

function fileUrl() {
  return location.href.split(/[?#]/)[0].replace(/\/$/, "/index.html");
}

/** On disk a script may change only what follows the #, so there that names the page. */
function addressedUrl() {
  const isNamed = isOnDisk && /^#\/[\w/]*\w\.html$/.test(location.hash);
  return isNamed ? siteTop + location.hash.slice(2) : fileUrl();
}

/** @param {string} url */
function addressOf(url) {
  return isOnDisk ? `#/${url.slice(siteTop.length)}` : url;
}

/** @returns {Progress} */
function progress() {
  const isAtStart = findLink(".start a")?.href === shownUrl;
  return history.state ?? { moves: 0, isCounted: isAtStart, earlier: [] };
}

/**
 * The progress on a page from which an undo leads back to this one.
 * @param {Partial<Progress>} changes
 * @returns {Progress}
 */
function progressFromHere(changes) {
  const { moves, isCounted, earlier } = progress();
  const here = { url: shownUrl, moves, isCounted };
  return { moves, isCounted, earlier: [...earlier, here].slice(-UNDOS_KEPT), ...changes };
}

function canUndo() {
  return progress().earlier.length > 0;
}

/** @param {string} url @param {Progress} reached @param {Move} [move] */
async function go(url, reached, move) {
  const from = addressedUrl();
  const page = await loadPage(url);
  // The player may have used the browser's Back in the meantime.
  if (!page || addressedUrl() !== from) return;
  try {
    history.pushState(reached, "", addressOf(url));
  } catch {
    return location.assign(url);
  }
  show(page, url, move);
  if (!move || find(".ending")) scrollTo(0, 0);
}

async function showAddressed() {
  const url = addressedUrl();
  const page = await loadPage(url);
  if (addressedUrl() !== url) return;
  if (page) show(page, url);
  else location.replace(url);
}

// What the player can do

/** @type {(() => unknown)[]} */
const queue = [];
let isBusy = false;
let movedAt = 0;
/** @type {(() => void) | null} */
let finishUndo = null;
/**
 * What the large button does, if this script made it.
 * @type {(() => unknown) | null}
 */
let nextAction = null;

/**
 * Each action waits its turn, and so starts from the page that the last one reached.
 * @param {() => unknown} action
 */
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

/** The quarter turns from north to the top of the pad. */
function facing() {
  return Math.max(
    0,
    COMPASS.findIndex((way) => find(`.facing-${way}`)),
  );
}

/** @param {number} place on the pad */
function sideAt(place) {
  return SIDES[place === WAIT ? WAIT : (place + facing()) % 4];
}

/** @param {number} place on the pad */
async function play(place) {
  if (!find("nav") || find(".ending")) return;
  const side = sideAt(place);
  const link = findLink(`nav a.${side}`);
  movedAt = performance.now();
  if (link) await followMove(link);
  else refuse(place);
}

/** @param {HTMLAnchorElement} link */
function followMove(link) {
  const cells = Number(link.dataset.moves ?? 1);
  const reached = progressFromHere({ moves: progress().moves + cells });
  return go(link.href, reached, { side: link.classList[0], cells });
}

/** @param {number} place on the pad */
function refuse(place) {
  const side = sideAt(place);
  const told = find(`nav .${side}`)?.textContent?.replace(/[()]/g, "");
  if (!told && place === WAIT) return;
  const where = find("[class*=facing-]") ? AROUND[place] : `to the ${COMPASS[place]}`;
  const reason = told || `wall ${where}`;
  say(`${reason[0].toUpperCase()}${reason.slice(1)}.`);
  const nudge = beside({ x: 0, y: 0 }, find(".player") ? side : "e", CELL / 5);
  const frames = { transform: ["none", `translate(${nudge.x}px, ${nudge.y}px)`, "none"] };
  if (!reducedMotion.matches) (find(".player") ?? find(".board"))?.animate(frames, 2 * STEP_MS);
}

async function undo() {
  const earlier = [...progress().earlier];
  const last = earlier.pop();
  if (!last) return say("There is no move to take back.");
  if (!(await goBack())) {
    const { url, moves, isCounted } = last;
    history.replaceState({ moves, isCounted, earlier }, "", addressOf(url));
  }
  await showAddressed();
}

/** A browser keeps only its last fifty pages or so, and then Back does nothing. */
async function goBack() {
  if (window.navigation?.canGoBack === false) return false;
  const wentBack = await new Promise((resolve) => {
    finishUndo = () => resolve(true);
    setTimeout(resolve, SILENCE_MS, false);
    history.back();
  });
  finishUndo = null;
  return wentBack;
}

async function restart() {
  const start = findLink(".start a");
  const isUnplayed = progress().isCounted && progress().moves === 0;
  if (start && !isUnplayed) await go(start.href, progressFromHere({ moves: 0, isCounted: true }));
}

/** A hint is one line, so it is shown beside the board. */
async function hint() {
  const link = findLink(".hint a");
  const page = link && (await loadPage(link.href));
  const heading = page?.querySelector("h1");
  if (!heading) return;
  say(heading.textContent ?? "");
  const side = heading.dataset.move;
  if (side) find(`nav .${side}`)?.classList.add("hinted");
}

/**
 * What a click on this does, or null if that is the browser's business.
 * @param {Element} clicked
 */
function actionOf(clicked) {
  // A tap means its place on the pad, since earlier moves may still be waiting.
  const place = [0, 1, 2, 3, WAIT].find((known) => clicked.closest(`nav .${sideAt(known)}`));
  if (place !== undefined && !find(".ending")) return () => play(place);

  const link = clicked.closest("a");
  if (!link?.href.startsWith(siteTop)) return null;
  if (link.closest("nav")) return () => followMove(link);
  if (link.closest(".hint")) return hint;
  if (link.closest(".start")) return restart;
  if (link.closest(".about")) return () => go(link.href, progressFromHere({}));
  if (link.closest(".next")) return () => go(link.href, NEW_LEVEL);
  return null;
}

/** What Enter does, and what the stylesheet makes the large button. */
function nextThing() {
  return find(".next > *") ?? (find(".ending") && find(".start a"));
}

function doNextThing() {
  const next = nextThing();
  // A click would join the end of the queue, behind keys that came later.
  const action = next && (nextAction ?? actionOf(next));
  return action ? action() : next?.click();
}

// Showing a page

/** @param {Document} page @param {string} url @param {Move} [move] */
function show(page, url, move) {
  const [oldMain, newMain] = [document.querySelector("main"), page.querySelector("main")];
  if (!oldMain || !newMain) return;
  const oldBoard = find(".board svg");
  const oldEnding = find(".ending");
  const focused = find(":focus-visible");
  oldMain.replaceWith(newMain);
  document.title = page.title;
  shownUrl = url;
  furnish();
  // Into an ending or out of one, the stylesheet holds taps off for a moment.
  if (oldEnding || find(".ending")) newMain.classList.add("turned");

  const newBoard = find(".board svg");
  if (move && oldBoard && newBoard && !reducedMotion.matches) animate(oldBoard, newBoard, move);
  if (focused) {
    const same = find(`nav :is(a, button)[class="${focused.classList[0]}"]`);
    (nextThing() ?? same ?? find("nav a"))?.focus({ preventScroll: true });
  }
  announcer.textContent = isRoom() ? roomInWords() : page.title;
}

function isRoom() {
  return Boolean(find(":is(nav, .board)"));
}

function roomInWords() {
  const sentences = [];
  const parts = ".ending, .code, .count, .story, [role=img], main > p:not(.keys)";
  for (const part of document.querySelectorAll(parts)) {
    sentences.push(part.getAttribute("aria-label") ?? part.textContent);
  }
  return sentences.join("\n");
}

/** Adds to the page what only a script can give it. */
function furnish() {
  for (const link of document.querySelectorAll("a")) {
    link.href = new URL(link.getAttribute("href") ?? "", shownUrl).href;
  }
  nextAction = null;
  if (isRoom()) furnishRoom();
  else if (canUndo()) offerNext("Back to the game", undo);

  for (const link of document.querySelectorAll("nav a, .next a, .hint a, .start a")) {
    if (link instanceof HTMLAnchorElement && link.href.startsWith(siteTop)) load(link.href);
  }
}

function furnishRoom() {
  const ending = find(".ending");
  if (ending) return furnishEnding(ending);
  const { moves, isCounted } = progress();
  if (isCounted) find("h1")?.after(make("div", "count", count(moves, "move")));
  furnishPad();
}

function furnishPad() {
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
  pad?.append(undoButton, restartButton, make("p", "status"));

  const keys = make("p", "keys");
  for (const [key, use, selector] of KEYS_SHOWN) {
    if (!find(selector)) continue;
    const entry = make("span", "", ` ${use} `);
    entry.prepend(make("kbd", "", key));
    keys.append(entry);
  }
  find(".start")?.before(keys);
}

/** @param {string} label @param {() => unknown} action */
function offerNext(label, action) {
  nextAction = action;
  const next = make("div", "next");
  next.append(makeButton("", label, () => act(action)));
  find("h1")?.after(next);
}

/** @param {HTMLElement} ending */
function furnishEnding(ending) {
  if (find(".caught") && canUndo()) offerNext("Undo", undo);
  const { target, level } = ending.dataset;
  if (!target) return;
  const { moves, isCounted } = progress();
  let score = `${count(moves, "move")}; it can be done in ${target}.`;
  if (moves === Number(target)) score += " Perfect!";
  if (isCounted) find(".ending small")?.replaceChildren(score);
  if (!find(".won")) return;
  // Each level is counted by itself, so the result must say which it is.
  const hasLevels = level !== "1";
  const title = find("h1")?.firstChild?.textContent;
  const name = hasLevels ? `${title}, level ${level} of ${level}` : title;
  const result = `${name}: ${isCounted ? score : "I found the way out."}`;
  furnishWin(result, hasLevels ? "Play again from level 1" : "Play again");
}

/** @param {string} result @param {string} playAgain */
function furnishWin(result, playAgain) {
  const sharing = make("div", "sharing");
  // Only an archive's day has a link onward from its last finish.
  const day = find(".next") && dayOf(siteTop);
  if (day) {
    const streak = streakUpTo(day, rememberWin(new URL("..", siteTop).href, day));
    if (streak > 1) sharing.append(make("p", "streak", `${streak} days in a row`));
  } else {
    offerNext(playAgain, () => go(`${siteTop}index.html`, NEW_LEVEL));
  }
  const canShare = "share" in navigator && matchMedia("(pointer: coarse)").matches;
  sharing.append(
    canShare
      ? makeButton("", "Share result", () => navigator.share({ text: result }).catch(console.warn))
      : makeCopyButton("Copy result", result),
  );
  const code = find(".code")?.dataset.code;
  if (code) sharing.append(makeCopyButton("Copy finish code", code));
  find(".start")?.before(sharing);
}

/** @param {string} label @param {string} text */
function makeCopyButton(label, text) {
  return makeButton("", label, async (button) => {
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = "Copied";
      setTimeout(() => button.replaceChildren(label), 2000);
    } catch {
      // A site without HTTPS is given no clipboard.
      prompt("Copy this:", text);
    }
  });
}

// Motion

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
 * The player goes first. Then the other pieces follow, or fade if the new page lacks them.
 * @param {Element} oldBoard @param {Element} newBoard @param {Move} move
 */
function animate(oldBoard, newBoard, move) {
  const [oldPlayer, player] = [oldBoard, newBoard].map((board) => board.querySelector(".player"));
  if (!oldPlayer || !player) return;
  const [from, to] = [pointOf(oldPlayer, "d"), pointOf(player, "d")];
  const burrow = endOf(oldPlayer, move);
  const cells = Math.max(move.cells, cellsBetween(from, burrow ?? to));
  let duration = Math.min(STEP_MS * Math.sqrt(cells), 5 * STEP_MS);
  if (burrow) duration = dive(player, [from, burrow, to], duration);
  else glide(player, corridor([oldBoard, newBoard], from, move, to), { duration });
  const shutting = { delay: duration, duration: STEP_MS, fill: BACKWARDS };
  newBoard.querySelector(".shut")?.animate({ scale: ["1", "1 0.45"] }, shutting);

  const taken = new Set();
  for (const old of oldBoard.querySelectorAll(PIECES)) {
    const end = endOf(old, move);
    const alike = [...newBoard.querySelectorAll(`.${old.classList[0]}`)];
    let piece = alike.find((other) => !end || cellsBetween(pointOf(other, "d"), end) === 0);
    if (piece) {
      // Two pieces may have run into one.
      if (taken.has(piece))
        piece = newBoard.appendChild(/** @type {Element} */ (piece.cloneNode()));
      taken.add(piece);
      const start = pointOf(old, "d");
      const way = [
        start,
        beside(start, toldOf(old, "data-steps", move) ?? ""),
        pointOf(piece, "d"),
      ];
      glide(piece, way, { delay: duration, duration: 2 * STEP_MS });
    } else {
      player.before(old);
      const timing = {
        delay: duration / 2,
        duration: 2 * STEP_MS,
        fill: /** @type {const} */ ("forwards"),
      };
      old.animate({ opacity: 0 }, timing).addEventListener("finish", () => old.remove());
    }
  }

  // Where the view follows the player, it is the maze that moves.
  const maze = document.createElementNS("http://www.w3.org/2000/svg", "g");
  maze.append(...newBoard.children);
  newBoard.append(maze);
  glide(maze, [pointOf(newBoard, "viewBox"), pointOf(oldBoard, "viewBox")], { duration });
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

// An archive's days

/** @param {string} url of a day's directory, or of its first page */
function dayOf(url) {
  return url.match(/\/(\d{4}-\d\d-\d\d)\/(index\.html)?$/)?.[1];
}

/** @param {string} archive */
function daysWon(archive) {
  try {
    return new Set(localStorage.getItem(`warren ${archive}`)?.split(" "));
  } catch {
    return new Set();
  }
}

/** @param {string} archive @param {string} day */
function rememberWin(archive, day) {
  const days = daysWon(archive).add(day);
  try {
    localStorage.setItem(`warren ${archive}`, [...days].join(" "));
  } catch {
    // Storage may be refused or full, and the game is none the worse.
  }
  return days;
}

/** @param {string} day */
function dayBefore(day) {
  return new Date(Date.parse(day) - DAY_MS).toJSON()?.slice(0, 10);
}

/** @param {string} lastDay @param {Set<string>} won */
function streakUpTo(lastDay, won) {
  let streak = 0;
  for (let day = lastDay; won.has(day); day = dayBefore(day)) streak++;
  return streak;
}

function markDays() {
  const won = daysWon(siteTop);
  for (const link of document.querySelectorAll("a")) {
    link.classList.toggle("was-won", won.has(dayOf(link.href) ?? ""));
  }
  const today = dayOf(findLink(".today a")?.href ?? "");
  if (!today) return;
  // A streak is not broken while today's puzzle can still be won.
  const streak = streakUpTo(won.has(today) ? today : dayBefore(today), won);
  find(".streak")?.remove();
  if (streak > 0)
    find(".today")?.after(make("p", "streak", `Your streak: ${count(streak, "day")}`));
}

// Input

/** @param {KeyboardEvent} event */
function onKey(event) {
  // Alt and an arrow is the browser's own Back.
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const key = event.key.toLowerCase();
  const isOnControl = event.target instanceof Element && event.target.closest("a, button, summary");
  // Enter presses what has the focus, unless it must wait its turn or is only being held.
  if (key === "enter" && isOnControl && !isBusy && !event.repeat) return;
  const action = actionOfKey(key, event.repeat);
  if (!action) return;
  event.preventDefault();
  document.documentElement.classList.add("has-keys");
  if (!event.repeat || (MOVE_KEYS.has(key) && mayRepeat())) act(action);
}

/** @param {string} key in lower case @param {boolean} isHeld */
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

/** @type {Point | null} */
let swipeStart = null;

/** @param {PointerEvent} event */
function beginSwipe(event) {
  const isOnBoard =
    event.isPrimary && event.target instanceof Element && event.target.closest(".board");
  swipeStart = isOnBoard ? { x: event.clientX, y: event.clientY } : null;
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

function onHistory() {
  if (finishUndo) return finishUndo();
  // This waits for no move that is still loading, though later keys wait for it.
  queue.length = 0;
  const showing = showAddressed();
  act(() => showing);
}

if (isOnDisk && window.name === FRAME_NAME) {
  parent.postMessage(document.documentElement.outerHTML, "*");
} else {
  addEventListener("keydown", onKey);
  addEventListener("click", onClick);
  addEventListener("pointerdown", beginSwipe);
  addEventListener("pointerup", endSwipe);
  addEventListener("popstate", onHistory);
  // This follows each load, and also a Back to an index that the browser kept from before a win.
  addEventListener("pageshow", markDays);
  document.documentElement.classList.add("has-script");
  document.body.append(announcer);
  announcer.ariaLive = "polite";
  if (addressedUrl() === shownUrl) furnish();
  else act(showAddressed);
}
