// @ts-check
// Finds the letters that the edge of a box or an ellipsis cuts off.

/** @param {Text} node @param {number} from @param {number} to @param {Context} c
 * @returns {number[]} the offsets of the letters of a word that neither its box nor an ellipsis cuts off */
function uncut(node, from, to, c) {
  if (c.hidden || c.clip.right === Infinity) return [from, to];
  if (isSpeck(within(boxOf(rangeOf(node, from, to), c), c.clip))) return [from, from];
  const [least, most, lastLine = -Infinity] = c.besideEllipsis ?? [-Infinity, Infinity];
  /** @param {number} at */
  function isCut(at) {
    const { left, top, right, bottom } = boxOf(rangeOf(node, at, at + 1), c);
    const isReplaced = bottom > lastLine && (left < least || right > most);
    return left >= c.clip.right - 1 || right > left && right <= c.clip.left || isReplaced ||
      top >= c.clip.bottom - 1 || bottom > top && bottom <= c.clip.top + 1;
  }
  while (from < to && isCut(to - 1)) to--;
  while (from < to && isCut(from)) from++;
  return [from, to];
}

/** @param {Element} e @param {CSSStyleDeclaration} style @param {Box} box
 * @returns {number[] | undefined} from where to where its letters are shown, if it has an ellipsis, and below
 * which height that holds */
function roomBesideEllipsis(e, style, box) {
  const isTooWide = style.textOverflow === "ellipsis" && !/flex|grid/.test(style.display) &&
    e.scrollWidth > e.clientWidth;
  const pen = (isTooWide || isClamped(e, style)) && new OffscreenCanvas(1, 1).getContext("2d");
  if (!pen) return undefined;
  pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  const inset = parseFloat(style.borderInlineEndWidth) + parseFloat(style.paddingInlineEnd) +
    pen.measureText("…").width;
  const lastLine = isTooWide ? -Infinity :
    box.bottom - parseFloat(style.paddingBottom) - parseFloat(style.fontSize) * 0.8;
  return style.direction === "rtl" ? [box.left + inset, Infinity, lastLine] : [-Infinity, box.right - inset, lastLine];
}

/** Whether it shows only its first lines. @param {Element} e @param {CSSStyleDeclaration} style */
const isClamped = (e, style) => style.webkitLineClamp !== "none" && style.overflowY !== "visible" &&
  e.scrollHeight - e.clientHeight >= parseFloat(style.fontSize) / 2;

/** Ends a box that shows only its first lines with an ellipsis, as the browser does.
 * @param {Element} e @param {CSSStyleDeclaration} style @param {Placed | undefined} last of its shown words */
function markClamp(e, style, last) {
  if (!last || !isClamped(e, style)) return;
  const word = /** @type {Word} */ (last.word);
  word.text = word.text.replace(/…?(\s*)$/, "…$1");
}
