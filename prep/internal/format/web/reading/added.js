// @ts-check
// Reads the parts that styles add to an element.

/** @param {Element} e @param {string} part @param {Context} c */
function readGenerated(e, part, c) {
  const style = getComputedStyle(e, part);
  if (style.display === "none" || style.content === "none") return;
  const quoted = contentOf(e, part, style).replace(/[\p{Co}\p{Cf}]/gu, ""); // icon fonts use private characters
  drawn ||= !c.hidden && /url\((?!"data:image\/svg)/.test(style.content);
  if (style.opacity === "0" || style.visibility !== "visible") c = hiding(c);
  const isQuote = /^(open|close)-quote$/.test(style.content) && style.quotes !== "none";
  const isBullet = e.localName === "li" && part !== "::after" && /^\s*[•·◦▪●■–—-]\s*$/.test(quoted);
  const isFiller = c.hidden && !/[\p{L}\p{N}]/u.test(quoted); // such as the full stop that clears floats
  if (!isQuote && !quoted.trim() || isBullet || isFiller) return;
  const own = part === "::marker" ? undefined : boxInLine(e, part, style, c) ?? boxOfPart(e, style, c);
  if (own && own.right > own.left && isSpeck(within(own, c.clip)) || isShrunkAway(style)) c = hiding(c);
  if (own) c = { ...c, part };
  const box = own ?? boxOf(e, c);
  if (isQuote) return addWord(quoteOf(e, style), box, c);
  const isInLine = part !== "::marker" && runsOn(style, getComputedStyle(e));
  const isSign = part !== "::marker" && isSignOfFigure(quoted, e, part);
  const isOpenAt = (/** @type {string} */ side) => !isSign && (!isInLine || ["margin", "padding"]
    .some((room) => parseFloat(style.getPropertyValue(`${room}-inline-${side}`)) > parseFloat(style.fontSize) / 6));
  if (isOpenAt("start")) addSpace(c);
  addRun(quoted, box, c);
  if (isOpenAt("end")) addSpace(c);
}

/** Whether a part stands in its element's line as typed text would, and is not raised or lowered.
 * @param {CSSStyleDeclaration} style that of the part @param {CSSStyleDeclaration} own that of its element */
const runsOn = (style, own) => style.display === "inline" && style.position === "static" &&
  (style.verticalAlign === "baseline" || style.fontSize === own.fontSize && !/^su/.test(style.verticalAlign));

/** Such a sign belongs to its figure however it is placed.
 * @param {string} text @param {Element} e @param {string} part */
function isSignOfFigure(text, e, part) {
  const isBefore = part === "::before";
  const beside = (e.textContent || (isBefore ? e.nextSibling : e.previousSibling)?.textContent ||
    e.nextSibling?.textContent || "").trim();
  return /^(?![•·›»])[\p{P}\p{S}\s]+$/u.test(text) &&
    (isBefore || !e.textContent ? /^\p{Sc}?\d/u : /\d\S?$/).test(beside);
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
