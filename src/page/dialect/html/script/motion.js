// Shows a move as it happens, from the boards before it and after.

/** @typedef {{ x: number, y: number }} Point */
/**
 * A move, by the class of its link, and the cells that it walks.
 * @typedef {{ side: string, cells: number }} Move
 */

/** A cell's width in the board's units. */
const CELL = 22;
/** The pieces that a move can shift or take away. */
const PIECES = ".fox, [class^=key-], [class^=door-]";
/** Safari refuses more than ten new addresses a second, so a held key goes no faster than this. */
const STEP_MS = 110;
const BACKWARDS = /** @type {const} */ ("backwards");

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {string} side on which the player has met a wall or a door */
function bump(side) {
  if (reducedMotion.matches) return;
  const player = find(".player");
  const nudge = beside({ x: 0, y: 0 }, player ? side : "e", CELL / 5);
  const frames = { transform: ["none", `translate(${nudge.x}px, ${nudge.y}px)`, "none"] };
  (player ?? find(".board"))?.animate(frames, 2 * STEP_MS);
}

/** @param {Point} from @param {string} side @returns {Point} */
function beside(from, side, distance = CELL) {
  const [x, y] = { n: [0, -1], e: [1, 0], s: [0, 1], w: [-1, 0] }[side] ?? [0, 0];
  return { x: from.x + x * distance, y: from.y + y * distance };
}

/** @param {Point} from @param {Point} to */
function cellsBetween(from, to) {
  return (Math.abs(to.x - from.x) + Math.abs(to.y - from.y)) / CELL;
}

/**
 * A piece's outline begins at its middle, and a board's view at its corner.
 * @param {Element} element @param {"d" | "viewBox"} attribute
 * @returns {Point}
 */
function pointOf(element, attribute) {
  const [x, y] = element.getAttribute(attribute)?.match(/-?\d+/g)?.map(Number) ?? [0, 0];
  return { x, y };
}

/**
 * What a piece's attribute says for one move.
 * @param {Element} piece @param {string} attribute @param {Move} move
 */
function toldOf(piece, attribute, move) {
  const entries = piece.getAttribute(attribute)?.split(" ");
  return entries?.find((entry) => entry[0] === move.side)?.slice(1);
}

/**
 * Where a piece's way ends, if the new page alone cannot tell that.
 * @param {Element} piece @param {Move} move
 * @returns {Point | null}
 */
function endOf(piece, move) {
  const [x, y] = toldOf(piece, "data-ends", move)?.split(",").map(Number) ?? [];
  return x === undefined ? null : { x, y };
}

/**
 * The player goes first, and the other pieces follow.
 * @param {Element} oldBoard @param {Element} newBoard @param {Move} move
 */
function animate(oldBoard, newBoard, move) {
  if (reducedMotion.matches) return;
  const [oldPlayer, player] = [oldBoard, newBoard].map((board) => board.querySelector(".player"));
  if (!oldPlayer || !player) {
    // In first person, one stretch of a corridor can look just like the last.
    newBoard.animate({ opacity: [0.5, 1], scale: [0.94, 1] }, STEP_MS);
    return;
  }
  const [from, to] = [pointOf(oldPlayer, "d"), pointOf(player, "d")];
  const burrow = endOf(oldPlayer, move);
  const cells = Math.max(move.cells, cellsBetween(from, burrow ?? to));
  let duration = Math.min(STEP_MS * Math.sqrt(cells), 5 * STEP_MS);
  if (burrow) duration = dive(player, [from, burrow, to], duration);
  else glide(player, corridor([oldBoard, newBoard], from, move, to), { duration });
  const shutting = { delay: duration, duration: STEP_MS, fill: BACKWARDS };
  newBoard.querySelector(".shut")?.animate({ scale: ["1", "1 0.45"] }, shutting);
  movePieces(oldBoard, newBoard, move, duration);

  // Where the view follows the player, it is the maze that moves.
  const maze = document.createElementNS("http://www.w3.org/2000/svg", "g");
  maze.append(...newBoard.children);
  newBoard.append(maze);
  glide(maze, [pointOf(newBoard, "viewBox"), pointOf(oldBoard, "viewBox")], { duration });
}

/**
 * Each piece sets off when the player has arrived, or fades if the new board lacks it.
 * @param {Element} oldBoard @param {Element} newBoard @param {Move} move @param {number} delay
 */
function movePieces(oldBoard, newBoard, move, delay) {
  const duration = 2 * STEP_MS;
  const taken = new Set();
  for (const old of oldBoard.querySelectorAll(PIECES)) {
    const end = endOf(old, move);
    const alike = [...newBoard.querySelectorAll(`.${old.classList[0]}`)];
    let piece = alike.find((other) => !end || cellsBetween(pointOf(other, "d"), end) === 0);
    if (!piece) {
      newBoard.querySelector(".player")?.before(old);
      const fading = old.animate({ opacity: 0 }, { delay: delay / 2, duration, fill: "forwards" });
      fading.addEventListener("finish", () => old.remove());
      continue;
    }
    // Two pieces may have run into one.
    if (taken.has(piece)) piece = newBoard.appendChild(copyOf(piece));
    taken.add(piece);
    const start = pointOf(old, "d");
    const corner = beside(start, toldOf(old, "data-steps", move) ?? "");
    glide(piece, [start, corner, pointOf(piece, "d")], { delay, duration });
  }
}

/**
 * Brings an element to where it stands, which is the last of these points.
 * @param {Element} element @param {Point[]} way @param {KeyframeAnimationOptions} timing
 */
function glide(element, way, timing) {
  const end = way[way.length - 1];
  if (way.every((point) => cellsBetween(point, end) === 0)) return;
  const transform = way.map(({ x, y }) => `translate(${x - end.x}px, ${y - end.y}px)`);
  element.animate(
    { transform, easing: way.length > 3 ? "linear" : "ease-out" },
    { ...timing, fill: BACKWARDS },
  );
}

/**
 * Takes the player to the second point, where they sink, and has them rise at the third.
 * @param {Element} player @param {Point[]} way @param {number} walking
 * @returns {number} the time that it all takes
 */
function dive(player, [from, near, far], walking) {
  const duration = walking + 4 * STEP_MS;
  const pose = (/** @type {Point} */ { x, y }, scale = 1, time = 0) => ({
    translate: `${x - far.x}px ${y - far.y}px`,
    scale: String(scale),
    offset: time / duration,
  });
  const sunk = walking + 2 * STEP_MS;
  const poses = [pose(from), pose(near, 1, walking), pose(near, 0, sunk), pose(far, 0, sunk)];
  player.animate([...poses, pose(far, 1, duration)], duration);
  return duration;
}

/**
 * The cells along a link that follows a corridor, as far as the two boards' walls tell them.
 * @param {Element[]} boards @param {Point} from @param {Move} move @param {Point} to
 */
function corridor(boards, from, move, to) {
  const way = [from];
  const walls = move.cells > 1 ? middlesOfWalls(boards) : new Set();
  let side = move.side;
  while (way.length < move.cells) {
    const cell = beside(way[way.length - 1], side);
    const back = SIDES[(SIDES.indexOf(side) + 2) % 4];
    const isOpen = (/** @type {string} */ next) =>
      !walls.has(JSON.stringify(beside(cell, next, CELL / 2)));
    const onward = SIDES.slice(0, WAIT).filter((next) => next !== back && isOpen(next));
    way.push(cell);
    if (onward.length !== 1) break;
    side = onward[0];
  }
  return [...way, to];
}

/** @param {Element[]} boards */
function middlesOfWalls(boards) {
  /** @type {Set<string>} */
  const middles = new Set();
  const outlines = boards.map((board) => board.querySelector(".walls")?.getAttribute("d")).join("");
  let pen = { x: 0, y: 0 };
  for (const [, move, x, y, line, length] of outlines.matchAll(/([Mm])(\d+) (\d+)([hv])(\d+)/g)) {
    const from = move === "M" ? { x: 0, y: 0 } : pen;
    const corner = { x: from.x + Number(x) * CELL, y: from.y + Number(y) * CELL };
    const way = line === "h" ? "e" : "s";
    for (let along = 0.5; along < Number(length); along++) {
      middles.add(JSON.stringify(beside(corner, way, along * CELL)));
    }
    pen = beside(corner, way, Number(length) * CELL);
  }
  return middles;
}
