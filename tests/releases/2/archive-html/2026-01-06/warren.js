// The arrow keys follow the moves, and Z or a full stop waits. All else works without this script.
const ROOMS = { ArrowUp: "n", ArrowRight: "e", ArrowDown: "s", ArrowLeft: "w", z: "z", Z: "z", ".": "z" };

addEventListener("keydown", (event) => {
  // Alt and an arrow is the browser's own Back, which is the undo.
  const isPlain = !(event.altKey || event.ctrlKey || event.metaKey);
  const room = isPlain && ROOMS[event.key];
  const move = room && document.querySelector(`nav a.${room}`);
  if (move) {
    event.preventDefault();
    move.click();
  }
});
