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
