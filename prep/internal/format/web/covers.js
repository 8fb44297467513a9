// @ts-check
// Finds the words that lie wholly under an opaque element, such as a dialog. text.js uses it.

/**
 * @typedef {object} Placed
 * @property {Element} element
 * @property {Box} box
 * @property {{x: number, y: number}} offset of its frame
 * @property {boolean} [isInTopLayer]
 * @property {Box} [pinned] the part that it lies in, if that stays put when the page scrolls
 */

/** @param {Element} e @param {CSSStyleDeclaration} style */
function mayCover(e, style) {
  const isSolid = (/** @type {string} */ colours) => !/rgba\(|\/|url\(/.test(colours);
  const isFilled = isSolid(style.backgroundColor) ||
    style.backgroundImage !== "none" && isSolid(style.backgroundImage) && style.backgroundSize === "auto";
  return isFilled && /^(border|padding)-box$/.test(style.backgroundClip) ||
    /^(img|canvas)$/.test(e.localName) && /^(fill|cover)$/.test(style.objectFit) && style.padding === "0px";
}

/** @param {Element} e one that may cover */
function isOpaque(e) {
  if (!/^(img|canvas)$/.test(e.localName)) return true;
  const side = 64;
  const copy = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(side, side).getContext("2d"));
  try {
    copy.drawImage(/** @type {HTMLImageElement} */ (e), 0, 0, side, side);
    return copy.getImageData(0, 0, side, side).data.every((level, i) => i % 4 < 3 || level === 255);
  } catch {
    return false; // it is broken or empty
  }
}

/** Asks the browser what is painted last at each corner of a word. It answers only for what is in the window.
 * @param {Placed} cover @param {Placed} word @returns {boolean | undefined} undefined if it misses a corner */
function isAbove({ element, offset, isInTopLayer }, word) {
  const view = /** @type {Window} */ (element.ownerDocument.defaultView);
  /** @type {Element | null | undefined} */
  let under = word.element;
  while (under && under.ownerDocument !== view.document) under = under.ownerDocument.defaultView?.frameElement;
  if (!under) return false;
  const root = /** @type {Document} */ ((element.getRootNode() === view.document ? under : element).getRootNode());
  const { left, top, right, bottom } = word.box;
  const start = { left: view.scrollX, top: view.scrollY };
  const [x, y] = [left - offset.x + start.left, top - offset.y + start.top];
  const isInView = left >= offset.x && top >= offset.y &&
    right - offset.x <= view.innerWidth && bottom - offset.y <= view.innerHeight;
  if (!isInView) view.scrollTo({ left: x - view.innerWidth / 2, top: y - view.innerHeight / 2, behavior: "instant" });
  try {
    for (const across of [1, right - left - 1]) {
      for (const down of [1, bottom - top - 1]) {
        const stack = root.elementsFromPoint(x + across - view.scrollX, y + down - view.scrollY);
        if (!stack.includes(element)) return undefined;
        if (isInTopLayer && !word.isInTopLayer) continue; // what is behind a modal dialog is never hit
        if (stack.indexOf(under) < stack.lastIndexOf(element)) return false;
      }
    }
    return true;
  } finally {
    if (!isInView) view.scrollTo({ ...start, behavior: "instant" });
  }
}

/** A person scrolls a word out from under a bar, such as one about cookies.
 * @param {Placed} cover @param {Placed} word */
function scrollsClear({ pinned, isInTopLayer }, word) {
  if (!pinned || word.pinned || isInTopLayer) return false;
  const isLocked = [document.documentElement, document.body]
    .some((e) => e && /hidden|clip/.test(getComputedStyle(e).overflowY));
  const room = (document.scrollingElement?.scrollHeight ?? 0) - innerHeight - scrollY;
  return !isLocked && pinned.top >= word.box.bottom - word.box.top && word.box.bottom - pinned.top <= room;
}

/** @template {Placed} T @param {T[]} words @param {Placed[]} covers
 * @returns {{covered: {word: T, cover: Placed}[], unchecked: boolean}} */
function coveredOf(words, covers) {
  const [band, lastBand] = [100, 400]; // that one is below what is shown
  const bandOf = (/** @type {number} */ y) => Math.min(Math.max(Math.floor((y + scrollY) / band), 0), lastBand);
  /** @type {(Placed & {isOpaque?: boolean, isBelow: Set<Element>})[][]} */
  const bands = Array.from({ length: lastBand + 1 }, () => []);
  for (const placed of covers) {
    const cover = { ...placed, isBelow: new Set() };
    for (let i = bandOf(cover.box.top); i <= bandOf(cover.box.bottom) && i < lastBand; i++) bands[i].push(cover);
  }
  const suspects = words.map((word) => ({
    word,
    over: bands[bandOf(word.box.top)].filter(({ box, element }) => box.left <= word.box.left &&
      box.top <= word.box.top && box.right >= word.box.right && box.bottom >= word.box.bottom &&
      !element.contains(word.element)).sort((a, b) => Number(scrollsClear(a, word)) - Number(scrollsClear(b, word))),
  })).filter(({ over }) => over.length > 0);
  if (suspects.length === 0) return { covered: [], unchecked: false };

  // A page switches the mouse off for what is behind its dialog. All is put back before anything is drawn.
  const hittable = new CSSStyleSheet();
  hittable.replaceSync("* { pointer-events: auto !important }");
  const inert = [...document.querySelectorAll("[inert]")];
  document.adoptedStyleSheets.push(hittable);
  for (const e of inert) e.removeAttribute("inert");
  let questions = 8e6 / words.length; // each costs the browser a walk through the page
  const covered = suspects.flatMap(({ word, over }) => {
    const cover = over.find((cover) => {
      if (cover.isBelow.has(word.element) || questions <= 0) return false;
      if (!(cover.isOpaque ??= isOpaque(cover.element))) return false;
      questions--;
      const answer = isAbove(cover, word);
      if (answer === false) cover.isBelow.add(word.element);
      return answer;
    });
    return cover ? [{ word, cover }] : [];
  });
  for (const e of inert) e.setAttribute("inert", "");
  document.adoptedStyleSheets.pop();
  return { covered, unchecked: questions <= 0 };
}
