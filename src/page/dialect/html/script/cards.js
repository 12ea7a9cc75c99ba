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
