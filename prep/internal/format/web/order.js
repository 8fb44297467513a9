// @ts-check
// Styles can show things in another order than the markup has them. text.js uses this.

/** @param {Node[]} children @param {CSSStyleDeclaration} style their parent's @returns {Node[]} as they are seen */
function inOrderShown(children, style) {
  if (!/flex|grid/.test(style.display)) return children;
  const items = children.flatMap((node, slot) => {
    const own = node.nodeType === Node.ELEMENT_NODE ? getComputedStyle(/** @type {Element} */ (node)) : undefined;
    const range = new Range();
    range.selectNode(node);
    const box = (own ? /** @type {Element} */ (node) : range).getBoundingClientRect();
    const isMoved = own && (own.order !== "0" || !/^(auto|span)/.test(own.gridRowStart) ||
      !/^(auto|span)/.test(own.gridColumnStart));
    return box.width > 0 && !/absolute|fixed/.test(own?.position ?? "") ? [{ node, slot, box, isMoved }] : [];
  });
  if (!style.flexFlow.includes("reverse") && !items.some(({ isMoved }) => isMoved)) return children;
  const across = style.direction === "rtl" ? -1 : 1;
  const seen = items.toSorted(({ box: a }, { box: b }) => {
    const isBeside = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    return isBeside ? across * (a.left - b.left) : a.top - b.top;
  });
  items.forEach(({ slot }, i) => { children[slot] = seen[i].node; });
  return children;
}

/** Whether its letters are forced to run from right to left, as in an address that is hidden from robots.
 * @param {Element} e @param {CSSStyleDeclaration} style */
const runsBackwards = (e, style) => style.direction === "rtl" && style.unicodeBidi.endsWith("override") &&
  !/[\p{sc=Hebrew}\p{sc=Arabic}]/u.test(e.textContent ?? "");

/** @param {string} text */
const backwards = (text) => (text.match(/\P{M}\p{M}*/gu) ?? []).reverse().join("");
