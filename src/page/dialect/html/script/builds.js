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
