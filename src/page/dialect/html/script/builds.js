// Every page names the build that it is of. The host's first page says which is there now.

/** A game among pages that were loaded earlier asks the host again after this long. */
const TRUSTED_MS = 5000;

const build = buildOf(document);
/** A query makes a cache take a page for another, so each build is asked for with its own. */
const firstQuery = location.search;
let isGone = false;
let askedAt = 0;
/** @type {string | undefined} */
let firstPageMarkup;

/** @param {Document | null} page */
function buildOf(page) {
  return page ? mainOf(page)?.dataset.build : undefined;
}

/** @param {string} path */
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
  const first = await fetchPage(`${siteTop}${FIRST_PAGE}?${Date.now()}`).catch(console.warn);
  if (first === undefined || isGone) return;
  if (!first || buildOf(first) !== build) return leaveOldBuild(buildOf(first));
  // A build keeps its name when only its words are changed.
  const markup = mainOf(first)?.innerHTML;
  if (markup !== (firstPageMarkup ?? markup)) pages.clear();
  firstPageMarkup = markup;
}

/** @param {string | undefined} newBuild */
function leaveOldBuild(newBuild) {
  isGone = true;
  queue.length = 0;
  closeCard();
  const newStart = `${siteTop}${FIRST_PAGE}?${newBuild}`;
  if (newBuild) {
    // The browser would else begin the next visit with the old page again.
    if (!isOnDisk) fetchPage(siteTop).catch(console.warn);
    if (!isOnDisk) fetchPage(siteTop + FIRST_PAGE).catch(console.warn);
    // One who has not begun has nothing to be told. The query shows that this has been tried.
    const isUnplayed = game.here.path === FIRST_PAGE && !canUndo();
    if (isUnplayed && firstQuery !== `?${newBuild}`) return location.replace(newStart);
    forgetOwnGame();
    showGone("A new maze has taken its place.", "Play the new maze", newStart);
  } else if (archiveTop) {
    showGone(
      "The archive no longer has this day.",
      "See the newest puzzle",
      archiveTop + FIRST_PAGE,
    );
  } else {
    showGone("It has been taken down, or moved.", "Look again", siteTop + FIRST_PAGE);
  }
}

/** @param {string} reason @param {string} label @param {string} url */
function showGone(reason, label, url) {
  document.title = "This maze has gone";
  const offer = make(
    "div",
    "next",
    makeButton("", label, () => leaveFor(url)),
  );
  const main = make(
    "main",
    "gone turned",
    make("h1", "", document.title),
    make("p", "", reason),
    offer,
  );
  mainOf(document)?.replaceWith(main);
  announcer.textContent = `${document.title}. ${reason}`;
  scrollTo(0, 0);
}
