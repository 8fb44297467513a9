// @ts-check
// What an element's styles mean for the words in it.

/**
 * @typedef {object} Context what an element takes over from those around it
 * @property {number} mark
 * @property {boolean} hidden
 * @property {Box} clip what overflows this can never be seen
 * @property {Box} window what overflows this can be scrolled to, but is not in the picture
 * @property {string} ground the flat colour behind it, if that is known
 * @property {Box} anchorClip the clip of what is placed absolutely in it
 * @property {boolean} [isStencil] its letters are cut out of a background
 * @property {boolean} [isInkAlone] they have no such ground, outline or shadow
 * @property {boolean} [isTurned] its lines do not run across
 * @property {boolean} [isBackwards] its letters are shown from the last to the first
 * @property {number[]} [besideEllipsis] the letters that reach out of this span are replaced
 * @property {string} [part] the ::before or ::after that has its words
 * @property {number} [blur] in pixels
 * @property {boolean} [isPinned] see Placed
 * @property {string} [digits] those that stand for its own, if it is raised or lowered
 * @property {Element} element the innermost
 * @property {number} depth in lists
 * @property {Block} opening what its next block of words is
 * @property {{x: number, y: number}} offset of its frame
 * @property {Word[]} [cell] that takes all of its words
 */

/** @type {Box[]} the parts that stay put when the page scrolls */
const pinned = [];
/** @type {{box: Box, frost: number}[]} the parts that blur what is behind them, and by how many pixels */
const frosts = [];

/** @param {CSSStyleDeclaration} style @param {Context} c */
function struckBy(style, c) {
  const isOutOfReach = /^inline-/.test(style.display) || style.float !== "none" ||
    /absolute|fixed/.test(style.position);
  if (isOutOfReach && marks[c.mark - 1]?.role === "deleted") c = { ...c, mark: marks[c.mark - 1].within };
  return style.textDecorationLine.includes("line-through") ? marked(c, "deleted") : c;
}

/** Whether it holds a line that lies across its words, as an old price may.
 * @param {Element} e @param {CSSStyleDeclaration} style @param {Box} box */
function isCrossed(e, style, box) {
  if (style.position === "static" || !style.display.startsWith("inline") || !e.textContent?.trim()) return false;
  const [width, height] = [box.right - box.left, box.bottom - box.top];
  const parts = [...e.children].map((child) => getComputedStyle(child));
  return [getComputedStyle(e, "::before"), getComputedStyle(e, "::after"), ...parts].some((line) => {
    const [top, thickness] = [parseFloat(line.top), parseFloat(line.height)];
    const isInked = line.backgroundColor !== "rgba(0, 0, 0, 0)" || line.borderWidth !== "0px";
    return line.content !== "none" && line.position === "absolute" && line.opacity !== "0" && isInked &&
      line.visibility === "visible" && !line.transform.startsWith("matrix(0,") &&
      thickness < height / 4 && parseFloat(line.width) > 0.8 * width && Math.abs(top / height - 0.5) < 0.2;
  });
}

/** Whether it is fixed outside the window, as a closed drawer is.
 * @param {Element} e @param {CSSStyleDeclaration} style */
function isParked(e, style) {
  if (style.position !== "fixed" || /** @type {HTMLElement} */ (e).offsetParent) return false;
  const [box, view] = [e.getBoundingClientRect(), e.ownerDocument.defaultView ?? window];
  const holdsItsWords = e.scrollWidth <= box.width + 1 && e.scrollHeight <= box.height + 1 ||
    style.overflow !== "visible";
  return holdsItsWords && !isSpeck(box) && (box.left >= view.innerWidth || box.top >= view.innerHeight);
}

/** Whether it turns its lines by more than a tilt. @param {CSSStyleDeclaration} style */
function turns({ writingMode, transform, rotate }) {
  const [, across, down] = /\(([^,]+), ([^,]+)/.exec(transform)?.map(Number) ?? [0, 1, 0];
  return writingMode !== "horizontal-tb" || 4 * Math.abs(down) > Math.abs(across) || Math.abs(parseFloat(rotate)) > 14;
}

/** @param {Element} e @param {CSSStyleDeclaration} style @param {Context} c @returns {Context} */
function entered(e, style, c) {
  c = { ...c, element: e };
  const box = boxOf(e, c);
  if (style.position === "fixed" || style.position === "absolute") {
    const clip = style.position === "fixed" ? everywhere : c.anchorClip;
    Object.assign(c, { clip, window: everywhere, ground: "", besideEllipsis: undefined }); // it may lie anywhere
  }
  if (style.display.startsWith("inline-")) c.besideEllipsis = undefined; // a box is cut or left out whole
  if (style.backgroundImage !== "none" || style.backgroundColor !== "rgba(0, 0, 0, 0)") {
    c.ground = style.backgroundImage === "none" && e.children.length === 0 ? style.backgroundColor : "";
  }
  drawn ||= !c.hidden && style.backgroundImage.includes("url(") && !style.backgroundImage.includes("data:image/svg");
  const isTop = e.localName === "html" || e.localName === "body";
  if (!isTop && style.overflow !== "visible" && !["inline", "contents"].includes(style.display)) {
    c.window = within(c.window, box);
    const scrolls = /auto|scroll/.test(style.overflowX) && !isSpeck(box);
    c.besideEllipsis = scrolls ? undefined : roomBesideEllipsis(e, style, box) ?? c.besideEllipsis;
    c.clip = clipInside(c.clip, box, style);
  }
  if (style.position !== "static") c.anchorClip = c.clip;
  const isShut = style.display === "none" || style.opacity === "0" || style.filter.includes("opacity(0)") ||
    /^rect\((0px,? ?){4}\)$/.test(style.clip) || /^inset\((50|100)%\)$/.test(style.clipPath);
  if (isShut || isParked(e, style) || style.display !== "contents" && !e.checkVisibility()) c = hiding(c);
  if (e.localName === "a" && e.hasAttribute("href")) c = marked(c, "link", e.getAttribute("href")?.slice(0, 500));
  c = isCrossed(e, style, box) ? marked(c, "crossed") : struckBy(style, c);
  c.blur = Math.max(c.blur ?? 0, Number(/blur\(([\d.]+)px/.exec(style.filter)?.[1] ?? 0));
  c.isBackwards = runsBackwards(e, style) || c.isBackwards && style.display === "inline";
  const frost = Number(/blur\(([\d.]+)px/.exec(style.backdropFilter)?.[1] ?? 0);
  if (frost > 0 && !c.hidden) frosts.push({ box, frost });
  c.isTurned ||= turns(style);
  c.isStencil ||= style.backgroundClip === "text";
  if (!c.isPinned && (style.position === "fixed" || style.position === "sticky" && style.bottom !== "auto")) {
    c.isPinned = true;
    if (!c.hidden && style.visibility === "visible") pinned.push(e.matches(":modal") ? everywhere : box);
  }
  if (/^h[1-6]$/.test(e.localName)) c.opening = { kind: "heading", level: Number(e.localName[1]) - 1 };
  if (style.display === "list-item" && e.localName === "li") {
    c.opening = { kind: "item", level: c.depth++, marker: markerOf(e, style) };
  }
  return c;
}
