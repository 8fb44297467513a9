// @ts-check
// Finds the letters that the edge of a box or an ellipsis cuts off.

/** @typedef {{start: number, end: number, isCut: boolean}} Stretch */

/** Parts a word into the letters that its box or an ellipsis cuts off, and the others. Its first and its last letter
 * tell nothing of the rest, since it may wrap, or run both ways.
 * @param {Text} node @param {number} from @param {number} to @param {Context} c @returns {Stretch[]} */
function stretchesOf(node, from, to, c) {
  const whole = { start: from, end: to, isCut: false };
  if (c.hidden || c.clip.right === Infinity && c.clip.bottom === Infinity) return [whole];
  const [least, most, lastLine = -Infinity] = c.besideEllipsis ?? [-Infinity, Infinity];
  const [word, { clip }] = [boxOf(rangeOf(node, from, to), c), c];
  const isReplaced = (/** @type {Box} */ box) => box.bottom > lastLine && (box.left < least || box.right > most);
  const isInside = word.left >= clip.left && word.right <= clip.right && word.top >= clip.top &&
    word.bottom <= clip.bottom;
  if (isInside && !isReplaced(word) || isSpeck(within(word, clip))) return [whole];
  /** @type {Stretch[]} */
  const stretches = [];
  for (let at = from; at < to; at++) {
    const [letter, last] = [boxOf(rangeOf(node, at, at + 1), c), stretches.at(-1)];
    const seen = within(letter, clip);
    const isSliver = 3 * (seen.bottom - seen.top) < letter.bottom - letter.top;
    const isCut = last && letter.right === letter.left ? last.isCut :
      isReplaced(letter) || isSliver || letter.left >= clip.right - 1 || letter.right <= clip.left;
    if (last?.isCut === isCut) last.end++;
    else stretches.push({ start: at, end: at + 1, isCut });
  }
  return stretches;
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

/** @param {Placed} shown */
function addEllipsis(shown) {
  const word = /** @type {Word} */ (shown.word);
  word.text = word.text.replace(/…?(\s*)$/, "…$1");
}

/** Marks an ellipsis that falls between two words. @param {Box} box of the one that is cut away @param {Context} c */
function markCutBefore(box, c) {
  const [last, middle] = [placed.at(-1), (box.top + box.bottom) / 2];
  if (!last || !c.besideEllipsis || c.hidden || isSpeck(within(last.box, c.clip))) return;
  if (last.box.top < middle && middle < last.box.bottom) addEllipsis(last);
}

/** @param {Box} outer the clip round an element @param {Box} box @param {CSSStyleDeclaration} style
 * @returns {Box} the clip inside it, which has no end in a direction that it scrolls in */
function clipInside(outer, box, { overflowX, overflowY }) {
  if (isSpeck(box)) return within(outer, box);
  const along = (/** @type {string} */ overflow) => /auto|scroll/.test(overflow) ? { ...everywhere, top: -Infinity } :
    overflow === "visible" ? outer : within(outer, box);
  const [{ left, right }, { top, bottom }] = [along(overflowX), along(overflowY)];
  return { left, top, right, bottom };
}
