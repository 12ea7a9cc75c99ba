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
