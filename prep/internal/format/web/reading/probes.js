// @ts-check
// Styles cannot tell what lies over a word, since anything may. So each word is changed for one picture, and it is
// covered if that changes no pixel. unseen.go takes the pictures.

/**
 * @typedef {object} Placed a word that lies wholly in the picture
 * @property {{turn?: number, index?: number, scrollsClear?: boolean}} word
 * @property {Box} box
 * @property {Element} element the innermost
 * @property {StaticRangeInit} [range] if it is typed text, and not that of a field, a style or a formula
 * @property {string} [part] the ::before or ::after of its element, if that has it
 * @property {boolean} isPinned it stays put when the page scrolls
 */

/** Gives words that lie on each other different turns, counted from 1. @param {Placed[]} words */
function giveTurns(words) {
  const [band, lastBand, reach, turns] = [100, 400, 500, [1, 2, 3, 4]]; // the last band is below what is shown
  const bandOf = (/** @type {number} */ y) => Math.min(Math.max(Math.floor((y + scrollY) / band), 0), lastBand);
  /** @param {Box} a @param {Box} b lines that are only set tightly do not count */
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > Math.min(a.bottom - a.top, b.bottom - b.top) / 3;
  /** @type {Placed[][]} */
  const bands = Array.from({ length: lastBand + 1 }, () => []);
  for (const placed of words) {
    const { box, element, range } = placed;
    const taken = new Set();
    for (const earlier of bands.slice(bandOf(box.top), bandOf(box.bottom) + 1)) {
      for (const other of earlier.slice(-reach)) {
        const isApart = other.element !== element || other.part !== placed.part || !other.range !== !range;
        if (isApart && overlap(other.box, box)) taken.add(other.word.turn);
      }
      earlier.push(placed);
    }
    placed.word.turn = turns.find((turn) => !taken.has(turn)) ?? turns.at(-1);
  }
}

/** Marks the words that a person scrolls out from under a bar, such as one about cookies.
 * @param {Placed[]} words @param {Box[]} pinned the parts that stay put */
function markScrolling(words, pinned) {
  const isLocked = [document.documentElement, document.body]
    .some((e) => e && /hidden|clip/.test(getComputedStyle(e).overflowY));
  const room = isLocked ? 0 : (document.scrollingElement?.scrollHeight ?? 0) - innerHeight - scrollY;
  for (const { word, box } of words.filter(({ box, isPinned }) => !isPinned && box.top < innerHeight)) {
    const over = pinned.filter((bar) => bar.left <= box.left && bar.right >= box.right &&
      bar.top < box.bottom && bar.bottom > box.top);
    word.scrollsClear = over.length > 0 &&
      over.every((bar) => bar.top >= box.bottom - box.top && box.bottom - bar.top <= room);
  }
}

/** Gives typed words a style, and takes the elements of the others away. Neither moves anything.
 * @param {Placed[]} words @param {string} style @returns {() => void} what puts all back */
function change(words, style) {
  const name = "viewimage-probe";
  /** @type {(() => unknown)[]} */
  const undo = [];
  const [roots, elements] = [new Set(), new Map()];
  for (const { element, range, part } of words) {
    const view = /** @type {typeof window} */ (element.ownerDocument.defaultView);
    if (!range) {
      elements.set(element, new Set(elements.get(element)).add(part));
      continue;
    }
    const root = /** @type {Document} */ (element.getRootNode());
    if (!roots.has(root)) {
      const sheet = new view.CSSStyleSheet();
      sheet.replaceSync(`::highlight(${name}) { ${style} }`);
      roots.add(root);
      root.adoptedStyleSheets.push(sheet);
      if (!view.CSS.highlights.has(name)) view.CSS.highlights.set(name, new view.Highlight());
      undo.push(() => root.adoptedStyleSheets.pop(), () => view.CSS.highlights.delete(name));
    }
    view.CSS.highlights.get(name)?.add(new view.StaticRange(range));
  }
  for (const [element, parts] of elements) {
    for (const pseudoElement of parts) {
      // A page may insist on one of the two.
      const gone = element.animate({ opacity: [0, 0], clipPath: ["inset(50%)", "inset(50%)"] },
        { fill: "both", pseudoElement });
      undo.push(() => gone.cancel());
    }
  }
  return () => undo.forEach((step) => step());
}

/** Sets the global functions probe, which strikes the words of one turn, or of none for 0, and erase.
 * @param {Placed[]} words @param {Box[]} pinned */
function offerProbes(words, pinned) {
  giveTurns(words);
  markScrolling(words, pinned);
  words.forEach(({ word }, index) => word.index = index);
  let undo = () => {};
  Object.assign(globalThis, {
    /** @param {number} turn */
    probe(turn) {
      undo();
      undo = change(words.filter(({ word }) => word.turn === turn), "text-decoration: line-through 2px magenta");
    },
    /** @param {number[]} indexes */
    erase(indexes) {
      undo();
      undo = change(indexes.map((index) => words[index]), "color: transparent");
    },
  });
}
