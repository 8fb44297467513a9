// @ts-check
// Markup does not tell where a word ends: a margin parts two spans, and each letter may have a box of its own.

/** @typedef {{text: string, box: Box, element: Element}} Piece what one text has of a word */

/** @param {Piece} first @param {Piece} next with no space typed between them
 * @returns {"joined" | "raised" | "apart" | undefined} as a person sees them, if that is plain */
function spacingOf(first, next) {
  const [a, b] = [first.box, next.box];
  const [low, high] = [a.bottom - a.top, b.bottom - b.top].sort((x, y) => x - y);
  const gap = Math.max(b.left - a.right, a.left - b.right);
  const isOnOneLine = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > low / 2;
  const isInitial = /^\p{Lu}$/u.test(first.text) && /^\p{Ll}/u.test(next.text) && a.bottom - a.top > 1.5 * low;
  const isSign = /^\p{Sc}$/u.test(first.text) || /^[.,]\d/.test(next.text);
  const touches = Math.abs(gap) < 0.08 * low && (isSign || Math.abs(a.bottom - b.bottom) < high / 5);
  // Small digits after large ones are a price's cents, or a power.
  if (isOnOneLine && /\d$/.test(first.text) && /^\d/.test(next.text) && b.bottom - b.top < 0.8 * (a.bottom - a.top)) {
    return gap < 0.3 * low && a.bottom - b.bottom > high / 5 ? "raised" : "apart";
  }
  if (isOnOneLine && (touches || isInitial && gap < low)) return "joined";
  const wouldRunOn = /[\p{L}\p{Nd}]$/u.test(first.text) && /^[\p{L}\p{Nd}]/u.test(next.text);
  const breaksAnywhere = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}]$/u.test(first.text);
  const isElsewhere = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) < low / 4 && !breaksAnywhere;
  // A mark that belongs to a word may stand a little off it, as after a badge.
  const belongs = /^[.,;:!?)\]}”’'%]/.test(next.text) || /[(\[{“‘\p{Sc}]$/u.test(first.text);
  const isParted = gap - paddingBetween(first, next) > (belongs ? 0.7 : 0.2) * low && (wouldRunOn || isOnOneLine);
  return isParted || wouldRunOn && isElsewhere ? "apart" : undefined;
}

/** The shade round code in a sentence is no space, but that between two keys is.
 * @param {Piece} first @param {Piece} next */
function paddingBetween(first, next) {
  const [ending, starting] = [first, next].map(({ element }) => element.closest("code, kbd, samp, tt, mark"));
  const shaded = ending ?? starting;
  if (!shaded || ending && starting) return 0;
  const [style, side] = [getComputedStyle(shaded), ending ? "end" : "start"];
  return parseFloat(style.getPropertyValue(`padding-inline-${side}`)) +
    parseFloat(style.getPropertyValue(`border-inline-${side}-width`));
}
