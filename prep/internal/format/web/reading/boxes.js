// @ts-check
// Measures where things are.

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box in the window's pixels */

// A page that runs from right to left overflows to the left, and its picture starts there.
const start = { left: scrollX, top: scrollY };
scrollTo({ left: -1e9, behavior: "instant" });
const scrolledAcross = start.left - scrollX;
scrollTo({ ...start, behavior: "instant" });
const everywhere = { left: -scrolledAcross, top: -scrollY, right: Infinity, bottom: Infinity };

/** @param {Box} a @param {Box} b @returns {Box} */
const within = (a, b) => ({
  left: Math.max(a.left, b.left), top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right), bottom: Math.min(a.bottom, b.bottom),
});
/** @param {Box} box */
const isSpeck = (box) => box.right - box.left <= 1 || box.bottom - box.top <= 1;
/** @param {Element | Range} thing @param {Context} c @returns {Box} */
function boxOf(thing, { offset: { x, y } }) {
  const { left, top, right, bottom } = thing.getBoundingClientRect();
  return { left: left + x, top: top + y, right: right + x, bottom: bottom + y };
}

const measured = new Range();
/** @param {Node} node @param {number} from @param {number} to */
function rangeOf(node, from, to) {
  measured.setStart(node, from);
  measured.setEnd(node, to);
  return measured;
}
/** @param {StaticRangeInit} range */
const isInOneLine = ({ startContainer, startOffset, endOffset }) =>
  rangeOf(startContainer, startOffset, endOffset).getClientRects().length === 1;
