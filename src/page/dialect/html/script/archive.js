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
