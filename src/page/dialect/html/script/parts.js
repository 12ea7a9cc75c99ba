// Makes a game of the pages, which all work without it. It knows no rules and reads no sentence: it
// follows a page's links, and knows its parts by their classes and data attributes.

// Finds the parts of a page, and makes new ones.

const announcer = make("p", "unseen");

/** @param {string} selector */
function find(selector) {
  return /** @type {HTMLElement | null} */ (document.querySelector(`main ${selector}`));
}

/** @param {string} selector */
function findLink(selector) {
  const link = find(selector);
  return link instanceof HTMLAnchorElement ? link : null;
}

/** @param {Document} page */
function mainOf(page) {
  return page.querySelector("main");
}

function isRoom() {
  return Boolean(find(":is(nav, .board)"));
}

/** @param {string} tag @param {string} className @param {(Node | string)[]} content */
function make(tag, className, ...content) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...content);
  return element;
}

/** @param {string} className @param {string} label @param {(button: HTMLElement) => void} press */
function makeButton(className, label, press) {
  const button = make("button", className, label);
  button.addEventListener("click", () => press(button));
  return button;
}

/** @param {HTMLElement} button */
function makeLarge(button) {
  return make("div", "next", button);
}

/** @template {Node} Part @param {Part} part */
function copyOf(part) {
  return document.importNode(part, true);
}

/** @param {number} number @param {string} noun */
function count(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/**
 * The pad has a line for such words. On any other page they lie at the foot of the screen.
 * @param {string} words
 */
function say(words) {
  const status = find(".status") ?? mainOf(document)?.appendChild(make("p", "status"));
  status?.replaceChildren(words);
  announcer.textContent = words;
}
