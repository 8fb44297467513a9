// @ts-check
// Finds the letters that the edge of a box or an ellipsis cuts off.

/** @param {Text} node @param {number} from @param {number} to @param {Context} c
 * @returns {number[]} the offsets of the letters of a word that neither its box nor an ellipsis cuts off */
function uncut(node, from, to, c) {
  if (c.hidden || c.clip.right === Infinity) return [from, to];
  const [least, most] = c.besideEllipsis ?? [-Infinity, Infinity];
  /** @param {number} at */
  function isCut(at) {
    const { left, right } = boxOf(rangeOf(node, at, at + 1), c);
    return left >= c.clip.right - 1 || right > left && right <= c.clip.left || left < least || right > most;
  }
  while (from < to && isCut(to - 1)) to--;
  while (from < to && isCut(from)) from++;
  return [from, to];
}

/** @param {Element} e @param {CSSStyleDeclaration} style @param {Box} box
 * @returns {number[] | undefined} from where to where its letters are shown, if it has an ellipsis */
function roomBesideEllipsis(e, style, box) {
  const pen = style.textOverflow === "ellipsis" && !/flex|grid/.test(style.display) &&
    e.scrollWidth > e.clientWidth && new OffscreenCanvas(1, 1).getContext("2d");
  if (!pen) return undefined;
  pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  const inset = parseFloat(style.borderInlineEndWidth) + parseFloat(style.paddingInlineEnd) +
    pen.measureText("…").width;
  return style.direction === "rtl" ? [box.left + inset, Infinity] : [-Infinity, box.right - inset];
}

/** Ends a box that shows only its first lines with an ellipsis, as the browser does.
 * @param {Element} e @param {CSSStyleDeclaration} style @param {Placed | undefined} last of its shown words */
function markClamp(e, style, last) {
  if (!last || style.webkitLineClamp === "none" || style.overflowY === "visible") return;
  if (e.scrollHeight - e.clientHeight < parseFloat(style.fontSize) / 2) return;
  const word = /** @type {Word} */ (last.word);
  word.text = word.text.replace(/…?(\s*)$/, "…$1");
}
