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
