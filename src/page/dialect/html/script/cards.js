// The card that lies over the game: a level's story and rule, or the offer to go on.

const card = document.createElement("dialog");

/**
 * Its first button has the focus, so that Enter presses it.
 * @param {Node[]} parts
 */
function openCard(parts) {
  queue.length = 0;
  card.replaceChildren(...parts);
  document.body.append(card);
  if (!card.open) card.showModal();
  card.querySelector("button")?.focus({ preventScroll: true });
  card.scrollTop = 0;
}

function closeCard() {
  card.close();
}

/** @param {string} label @param {Action} [action] */
function makeChoice(label, action) {
  return makeButton("", label, () => {
    closeCard();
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
  const heading = make("h2", "", ...copyOf(start.querySelector("h1") ?? card).childNodes);
  const words = wordsOf(start).map(copyOf);
  openCard([heading, ...words, make("div", "next", makeChoice(label)), ...more]);
}

/** A small screen has no room for a level's words under the board, so they come first. */
function introduceLevel() {
  const isInView = (/** @type {Element} */ part) =>
    part.getBoundingClientRect().bottom <= innerHeight;
  if (!wordsOf(document).every(isInView)) openRules(document, "Play");
}

async function showRules() {
  const start = await waitFor(load(game.start));
  if (start && !isGone) openRules(start, "Back to the game", ...levelsReached());
}

/** A button for each, unless the first is all. */
function levelsReached() {
  const { reached } = recall();
  if (reached.length === 0) return [];
  const list = make("div", "levels", make("p", "", "Levels that you have reached"));
  for (const beginning of [newGame(1, FIRST_PAGE, []), ...reached]) {
    list.append(makeChoice(`Level ${beginning.level}`, () => beginLevel(beginning)));
  }
  return [list];
}

/** @param {Game} saved */
function offerToGoOn(saved) {
  const { level, here, hints } = saved;
  const { isFinished, reached } = recall();
  const standing = [];
  if (level > 0 && reached.length > 0) standing.push(`level ${level}`);
  if (here.isCounted) standing.push(count(here.moves, "move"));
  if (hints > 0) standing.push(count(hints, "hint"));
  const told = standing.length > 0 ? `: ${standing.join(", ")}` : "";
  const offer = makeChoice(isFinished ? "See your result" : "Go on", () => go(saved));
  openCard([
    make("h2", "", "Welcome back"),
    make("p", "", isFinished ? "You have won this one." : `Your game is as you left it${told}.`),
    make("div", "next", offer),
    make("div", "other", makeChoice("Start afresh", introduceLevel)),
    ...levelsReached(),
  ]);
}

function tellOfLostGame() {
  const isAtFirstPage = game.here.path === FIRST_PAGE;
  const begin = isAtFirstPage ? introduceLevel : () => beginLevel(newGame(1, FIRST_PAGE, []));
  openCard([
    make("h2", "", "The maze that you were playing has gone"),
    make("p", "", "A new maze has taken its place."),
    make("div", "next", makeChoice("Play the new maze", begin)),
  ]);
}

/**
 * Meets a player at the page that they have opened.
 * @param {boolean} wasOtherBuild whether this tab was in another, before a reload
 */
function greet(wasOtherBuild) {
  if (wasOtherBuild || hasLostGame()) return tellOfLostGame();
  if (game.here.path !== game.start || canUndo()) return;
  const saved = recall().game;
  if (saved && saved.here.path !== game.here.path) offerToGoOn(saved);
  else introduceLevel();
}
