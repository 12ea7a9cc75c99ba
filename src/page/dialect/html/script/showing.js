// Shows each page in place of the last, with what only a script can give it.

/** Each key that a page names, what it does, and what the page must have for that. */
const KEYS_SHOWN = [
  ["Arrows", "move", "nav"],
  ["Z", "wait", "nav .z"],
  ["U", "undo", "nav"],
  ["R", "restart", "nav"],
  ["I", "rules", "nav"],
  ["?", "hint", ".hint"],
];

/** @param {Game} reached @param {Document} page @param {Move} [move] */
function show(reached, page, move) {
  const [oldMain, loaded] = [mainOf(document), mainOf(page)];
  if (!oldMain || !loaded) return;
  const [oldBoard, oldEnding] = [find(".board svg"), find(".ending")];
  const focused = document.querySelector("main:focus, main :focus-visible");
  game = reached;
  const main = copyOf(loaded);
  oldMain.replaceWith(main);
  document.title = page.title;
  furnish();
  // Into an ending or out of one, the stylesheet holds taps off for a moment.
  if (oldEnding || find(".ending")) main.classList.add("turned");

  const board = find(".board svg");
  if (move && oldBoard && board) animate(oldBoard, board, move);
  if (focused) keepFocus(focused, main);
  announcer.textContent = isRoom() ? roomInWords() : page.title;
  checkBuildIfDue();
}

/**
 * The focus stays on the same button, or else goes to the page. On any other button, the next Enter
 * would do what the player has not chosen.
 * @param {Element} focused @param {HTMLElement} main
 */
function keepFocus(focused, main) {
  let same = null;
  if (focused.closest(".hint")) same = find(".hint a");
  else if (focused.closest("nav")) same = find(`nav :is(a, button).${focused.classList[0]}`);
  main.tabIndex = -1;
  (same && !find(".ending") ? same : main).focus({ preventScroll: true });
}

function roomInWords() {
  const sentences = [];
  const parts = ".ending, .code, .count, .story, .rule, [role=img], main > p:not(.keys)";
  for (const part of mainOf(document)?.querySelectorAll(parts) ?? []) {
    sentences.push(part.getAttribute("aria-label") ?? part.textContent);
  }
  return sentences.join("\n");
}

function furnish() {
  for (const link of document.querySelectorAll("a")) {
    link.href = new URL(link.getAttribute("href") ?? "", siteTop + game.here.path).href;
  }
  if (find(".ending")) furnishEnding();
  else if (isRoom()) furnishRoom();
  else if (canUndo()) offerNext("Back to the game", undo);

  const ahead = [game.start];
  for (const link of document.querySelectorAll("a")) {
    const isOwn = link.href.startsWith(siteTop);
    if (isOwn && link.closest("nav, .next, .hint")) ahead.push(pathOf(link.href));
  }
  // A game that was taken up again has loaded none of its earlier pages.
  const last = game.earlier.at(-1);
  if (last) ahead.push(last.path);
  for (const path of ahead) load(path);
}

function furnishRoom() {
  const { path, moves, isCounted } = game.here;
  if (isCounted) find("h1")?.after(make("div", "count", count(moves, "move")));
  furnishPad();
  const keys = make("p", "keys");
  for (const [key, use, selector] of KEYS_SHOWN) {
    if (find(selector)) keys.append(make("span", "", make("kbd", "", key), ` ${use} `));
  }
  find(".start")?.before(keys);
  if (path === FIRST_PAGE) keys.after(...levelsReached());
}

function furnishPad() {
  // A room from which no move leads has no moves to make a pad of.
  if (!find("nav")) find("h1")?.after(make("nav", ""));
  const pad = find("nav");
  for (const side of SIDES.slice(0, WAIT)) {
    if (!find(`nav .${side}`)) pad?.append(make("p", side));
  }
  for (const link of pad?.querySelectorAll("a") ?? []) {
    // A button has room for one word at its full size.
    const [name, ...rest] = link.text.split(" ");
    if (rest.length > 0) link.replaceChildren(`${name} `, make("small", "", rest.join(" ")));
  }
  const undoButton = makeButton("undo", "Undo", () => act(undo));
  undoButton.ariaDisabled = String(!canUndo());
  const restartButton = makeButton("restart", "Restart", () => act(restart));
  const rulesButton = makeButton("rules", "Rules", () => act(showRules));
  pad?.append(undoButton, restartButton, rulesButton, make("p", "status"));
  find(".board")?.addEventListener("touchmove", holdSwipe, { passive: false });
}

/**
 * Gives the page its large button.
 * @param {string} label @param {Action} action
 */
function offerNext(label, action) {
  find("h1")?.after(makeLarge(makeButton("", label, () => act(action))));
}
