// @ts-check
// Styles can show things in another order than the markup has them.

/** @typedef {{nodes: Node[], box?: Box, isLine: boolean}} Item a box or a run of inline nodes */

/** @param {Node} node */
const styleOf = (node) => node.nodeType === Node.ELEMENT_NODE ? getComputedStyle(/** @type {Element} */ (node)) : null;

/** @param {CSSStyleDeclaration | null} style whether it may stand elsewhere than after the box before it */
const isMoved = (style) => style !== null && style.display !== "none" && (style.float === "right" ||
  style.position === "absolute" || style.transform !== "none" && !style.display.startsWith("inline") ||
  style.position === "relative" && style.float !== "none" && style.left !== "0px" ||
  style.order !== "0" || !/^(auto|span)/.test(style.gridRowStart) || !/^(auto|span)/.test(style.gridColumnStart));

/** @param {Node[]} children @param {boolean} areBoxes as in a flex or a grid box @returns {Item[]} */
function itemsOf(children, areBoxes) {
  /** @type {Item[]} */
  const items = [];
  const range = new Range();
  for (const node of children) {
    const [style, last] = [styleOf(node), items.at(-1)];
    const isLine = !style || /^(inline|contents|ruby|math)/.test(style.display);
    // A block runs on beneath a float, so only its content tells where it is.
    range.selectNodeContents(node);
    const hasOwnBox = style && (areBoxes || isLine || isMoved(style));
    const box = (hasOwnBox ? /** @type {Element} */ (node) : range).getBoundingClientRect();
    const hasPlace = box.width > 1 && style?.position !== "fixed";
    if (last && (!hasPlace || isLine && last.isLine)) {
      last.nodes.push(node);
      if (hasPlace) last.box = around(last.box ?? box, box);
    } else {
      items.push({ nodes: [node], box: hasPlace ? box.toJSON() : undefined, isLine });
    }
  }
  return items;
}

/** @param {Box} a @param {Box} b @returns {Box} */
const around = (a, b) => ({
  left: Math.min(a.left, b.left), top: Math.min(a.top, b.top),
  right: Math.max(a.right, b.right), bottom: Math.max(a.bottom, b.bottom),
});

/** @param {Node[]} children @param {CSSStyleDeclaration} style their parent's @returns {Node[]} as they are seen */
function inOrderShown(children, style) {
  const mayDiffer = children.length > 1 && (style.flexFlow.includes("reverse") || children.map(styleOf).some(isMoved));
  if (!mayDiffer) return children;
  const [isRightToLeft, areBoxes] = [style.direction === "rtl", /flex|grid/.test(style.display)];
  const goesByRows = areBoxes && !style.flexFlow.startsWith("column wrap");
  /** @param {Box} a @param {Box} b */
  const isAhead = (a, b) => isRightToLeft ? a.left > b.right - 2 : a.right < b.left + 2;
  /** @param {Box} a @param {Box} b */
  const isPlainlyBefore = (a, b) =>
    a.bottom < b.top + 2 ? goesByRows || !isAhead(b, a) : isAhead(a, b) && a.top < b.bottom - 2;
  const items = itemsOf(children, areBoxes);
  /** @type {Item[]} */
  const seen = [];
  for (const item of areBoxes && style.flexDirection.endsWith("reverse") ? items.reverse() : items) {
    const { box } = item;
    seen.splice(seen.findLastIndex((other) => !box || !other.box || !isPlainlyBefore(box, other.box)) + 1, 0, item);
  }
  return seen.flatMap(({ nodes }) => nodes);
}

/** Whether its letters are forced to run from right to left, as in an address that is hidden from robots.
 * @param {Element} e @param {CSSStyleDeclaration} style */
const runsBackwards = (e, style) => style.direction === "rtl" && style.unicodeBidi.endsWith("override") &&
  !/[\p{sc=Hebrew}\p{sc=Arabic}]/u.test(e.textContent ?? "");

/** @param {string} text */
const backwards = (text) => (text.match(/\P{M}\p{M}*/gu) ?? []).reverse().join("");
