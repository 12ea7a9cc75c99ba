// Sets the page going. It comes last, since it uses all the other parts.

/**
 * Looks when the page is opened, and each time that the player comes back to it.
 * @param {() => unknown} look
 */
function onReturn(look) {
  addEventListener("pageshow", look);
  addEventListener("focus", look);
  addEventListener("online", look);
  document.addEventListener("visibilitychange", () => document.hidden || look());
}

async function startGame() {
  addEventListener("keydown", onKey);
  addEventListener("pointerdown", beginSwipe);
  addEventListener("pointerup", endSwipe);
  addEventListener("popstate", onHistory);
  card.addEventListener("cancel", onEscape);
  onReturn(checkBuild);

  const wasInOtherBuild = !currentEntry() && history.state?.game?.earlier.length > 0;
  const hasLostGame = wasInOtherBuild || hasGameOfOtherBuild();
  const [filePath, addressed] = [pathOf(location.href), addressedPath()];
  // On disk the address may name another page than the file's own, and one that has gone.
  const page = addressed === filePath ? undefined : await waitFor(load(addressed));
  if (isGone) return;
  if (page) {
    show(gameAt(addressed, page), page);
  } else {
    game = gameAt(filePath, document);
    furnish();
  }
  if (!isInStep()) record("replaceState", game, false);
  greet(hasLostGame);
}

if (isOnDisk && window.name === FRAME_NAME) {
  parent.postMessage(document.documentElement.outerHTML, "*");
} else {
  addEventListener("click", onClick);
  addEventListener("securitypolicyviolation", (violation) => {
    const isEnforced = violation.disposition === "enforce";
    if (isEnforced && violation.effectiveDirective === "connect-src") isRefused = true;
  });
  document.documentElement.classList.add("has-script");
  document.body.append(announcer);
  announcer.ariaLive = "polite";
  if (zoneOf(document)) watchIndex();
  else act(startGame);
}
