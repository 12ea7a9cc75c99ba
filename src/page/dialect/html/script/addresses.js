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
