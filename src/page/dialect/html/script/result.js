// What an ending tells of the game, and how that is shared.

/**
 * `target` is the fewest moves that win.
 * @typedef {{ level: number, moves: number, hints: number, target: number }} Score
 */

const COPIED_MS = 2000;

/** Those of the game, with that of the exit which is shown. */
function scoresSoFar() {
  const { level, target } = find(".ending")?.dataset ?? {};
  const { here, scores } = game;
  const hints = hintedIn(game).length;
  if (!here.isCounted) return scores;
  return [...scores, { level: Number(level), moves: here.moves, hints, target: Number(target) }];
}

/** @param {Score[]} scores */
function inWords(scores) {
  let [moves, hints, target] = [0, 0, 0];
  for (const score of scores) {
    moves += score.moves;
    hints += score.hints;
    target += score.target;
  }
  const help = hints > 0 ? ` and ${count(hints, "hint")}` : "";
  const praise = moves === target && hints === 0 ? " Perfect!" : "";
  return `${count(moves, "move")}${help}; it can be done in ${target}.${praise}`;
}

function furnishEnding() {
  if (find(".caught")) {
    if (canUndo()) offerNext("Undo", undo);
    return;
  }
  const scores = scoresSoFar();
  if (game.here.isCounted) find(".ending small")?.replaceChildren(inWords(scores.slice(-1)));
  if (find(".won")) furnishWin(scores, Number(find(".won")?.dataset.level));
}

/** @param {Score[]} scores @param {number} levels */
function furnishWin(scores, levels) {
  const sharing = make("div", "sharing", ...sharingButtons(resultOf(scores, levels)));
  find(".start")?.before(sharing);
  if (levels > 1 && scores.length > 0) {
    const list = make("div", "scores");
    for (const score of scores)
      list.append(make("p", "", `Level ${score.level}: ${inWords([score])}`));
    sharing.after(list);
    if (scores.length === levels)
      find(".ending small")?.replaceChildren(`In all, ${inWords(scores)}`);
  }
  if (isWon()) remember({ wonAt: recall().wonAt ?? Date.now() });
  // Only an archive's day has a link onward from its last finish.
  if (find(".next")) {
    tellStreakAtWin(sharing);
  } else {
    const again = levels > 1 ? "Play again from level 1" : "Play again";
    offerNext(again, playAgain);
    find(".start")?.remove();
  }
}

/**
 * It links to the first page, and never to a room. A path on disk is of no use to anyone else.
 * @param {Score[]} scores @param {number} levels
 */
function resultOf(scores, levels) {
  const title = find("h1")?.firstChild?.textContent;
  let result = `${title}: I found the way out.`;
  if (scores.length === levels) {
    result = `${title}${levels > 1 ? `, all ${levels} levels` : ""}: ${inWords(scores)}`;
  } else if (game.here.isCounted) {
    result = `${title}, level ${levels} of ${levels}: ${inWords(scores.slice(-1))}`;
  }
  return isOnDisk ? result : `${result}\n${siteTop}${FIRST_PAGE}`;
}

/**
 * A browser does not always say beforehand that it will refuse to share, so Copy is always there.
 * @param {string} text
 */
function sharingButtons(text) {
  const buttons = [makeCopyButton("Copy result", text)];
  if (matchMedia("(pointer: coarse)").matches && navigator.canShare?.({ text })) {
    buttons.unshift(
      makeButton("", "Share result", () => navigator.share({ text }).catch(console.warn)),
    );
  }
  const code = find(".code")?.dataset.code;
  if (code) buttons.push(makeCopyButton("Copy finish code", code));
  return buttons;
}

/** @param {string} label @param {string} text */
function makeCopyButton(label, text) {
  return makeButton("", label, async (button) => {
    if (!(await copy(text))) return;
    button.textContent = "Copied";
    setTimeout(() => button.replaceChildren(label), COPIED_MS);
  });
}

/**
 * A frame, or a site without HTTPS, is given no clipboard. There the text is shown and selected.
 * @param {string} text
 */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
    box.ariaLabel = "The text to copy";
    find("textarea")?.remove();
    find(".sharing")?.append(box);
    box.select();
    return document.execCommand("copy");
  }
}
