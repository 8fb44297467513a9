// @ts-check
// Reads the parts that styles add to an element.

/** @param {Element} e @param {string} part @param {Context} c */
function readGenerated(e, part, c) {
  const style = getComputedStyle(e, part);
  if (style.display === "none" || style.content === "none") return;
  const quoted = contentOf(e, part, style);
  drawn ||= !c.hidden && /url\((?!"data:image\/svg)/.test(style.content);
  if (style.opacity === "0" || style.visibility !== "visible") c = hiding(c);
  // Icon fonts use private characters, which are no letters. Signs are ornaments, unless they tick, cross
  // or rate, or stand next to a figure.
  const isBefore = part !== "::after";
  const beside = (e.textContent || (isBefore ? e.nextSibling : e.previousSibling)?.textContent ||
    e.nextSibling?.textContent || "").trim();
  const isSign = /^(?![•·›»])[\p{P}\p{S}\s]+$/u.test(quoted) && part !== "::marker" &&
    (isBefore || !e.textContent ? /^\p{Sc}?\d/u : /\d\S?$/).test(beside);
  const isQuote = /^(open|close)-quote$/.test(style.content) && style.quotes !== "none";
  const isRead = isQuote || isSign || /[\p{L}\p{N}✓✔✗✘✅❌☐☑☒★☆*]/u.test(quoted);
  if (!isRead) return;
  const own = part === "::marker" ? undefined : boxInLine(e, part, style, c) ?? boxOfPart(e, style, c);
  if (own && own.right > own.left && isSpeck(within(own, c.clip)) || isShrunkAway(style)) c = hiding(c);
  if (own) c = { ...c, part };
  const box = own ?? boxOf(e, c);
  if (isQuote) addWord(quoteOf(e, style), box, c);
  else if (isSign) for (const text of quoted.match(/\S+\s*/g) ?? []) addWord(text, box, c);
  else addLabel(quoted, box, c);
}

/** In a cell, an item is no block of its own, so its bullet or number is a word.
 * @param {Element} item @param {CSSStyleDeclaration} style @param {Context} c */
function readMarker(item, style, c) {
  readGenerated(item, "::marker", c);
  const { listStyleType, visibility } = style;
  const isUsual = listStyleType !== "none" && markerContent(item, listStyleType) === "normal";
  if (c.cell && item.localName === "li" && isUsual && visibility === "visible" && !c.hidden) {
    addLabel(markerOf(item, style) || "-", { left: 0, top: 0, right: 0, bottom: 0 }, c);
  }
}

/** @param {CSSStyleDeclaration} style that of a ::before or an ::after */
const isShrunkAway = (style) => /^matrix\((0, 0, |.*, 0, 0, [^,]+, [^,]+\)$)/.test(style.transform) ||
  style.scale === "0" || style.overflow !== "visible" && [style.width, style.height].includes("0px");

/** @param {Element} e @param {string} part @param {CSSStyleDeclaration} style that of the part @param {Context} c
 * @returns {Box | undefined} the room beside the element's own words, if the part stands in a line with them */
function boxInLine(e, part, style, c) {
  const isPlain = style.display === "inline" && style.position === "static" && style.direction === "ltr" &&
    style.writingMode === "horizontal-tb";
  const [isBefore, own] = [part === "::before", getComputedStyle(e)];
  const lines = isPlain ? [...rangeOf(e, 0, e.childNodes.length).getClientRects()] : [];
  const [line, outer] = [lines.at(isBefore ? 0 : -1), e.getBoundingClientRect()];
  if (!line) return undefined;
  const gap = isBefore ? line.top - outer.top - parseFloat(own.paddingTop) :
    outer.bottom - line.bottom - parseFloat(own.paddingBottom);
  const [left, right] = isBefore ? [outer.left, line.left] : [line.right, outer.right];
  const { x, y } = c.offset;
  const box = { left: left + x, top: line.top + y, right: right + x, bottom: line.bottom + y };
  return Math.abs(gap) < line.height / 2 && !isSpeck(box) ? box : undefined;
}

/** The browser does not tell where a ::before or an ::after is.
 * @param {Element} e @param {CSSStyleDeclaration} style that of the part @param {Context} c
 * @returns {Box | undefined} one that holds it, if that is known */
function boxOfPart(e, style, c) {
  const box = boxOf(e, c);
  const overhang = style.float === "none" ? 0 : parseFloat(style.height) || 0;
  const isInFlow = style.position === "static" && style.transform === "none";
  if (isInFlow) return { ...box, bottom: box.bottom + overhang };
  if (style.position !== "absolute" || getComputedStyle(e).position === "static") return undefined;
  const moved = new DOMMatrix(style.transform);
  const left = box.left + e.clientLeft + parseFloat(style.left) + parseFloat(style.marginLeft) + moved.e;
  const top = box.top + e.clientTop + parseFloat(style.top) + parseFloat(style.marginTop) + moved.f;
  const padding = (/** @type {string[]} */ ...sides) => sides.reduce((sum, side) => sum + parseFloat(side), 0);
  const right = left + parseFloat(style.width) + padding(style.paddingLeft, style.paddingRight);
  const bottom = top + parseFloat(style.height) + padding(style.paddingTop, style.paddingBottom);
  return right > left && bottom > top && style.translate === "none" ? { left, top, right, bottom } : undefined;
}
