// @ts-check
// Reads the text that is typed in the markup.

/** @param {string} colour */
const isClearInk = (colour) => /^rgba\(.*, 0\)$|\/ 0\)$/.test(colour);

/** @param {CSSStyleDeclaration} style */
const isMasked = (style) => /disc|circle|square/.test(style.getPropertyValue("-webkit-text-security"));

/** @param {string} text @param {CSSStyleDeclaration} style @param {Context} c */
function transformed(text, style, c) {
  const { textTransform } = style;
  if (isMasked(style)) return text.replace(/\S/gu, "•");
  if (c.digits) return text.replace(/./g, (sign) => c.digits?.[plainDigits.indexOf(sign)] ?? sign);
  if (textTransform === "uppercase") return text.toUpperCase();
  if (textTransform === "lowercase") return text.toLowerCase();
  if (textTransform !== "capitalize") return text;
  const before = /[\p{L}\p{N}]$/u.test(lastWord(c)) ? "a" : " "; // the word may have begun in another element
  const wordStart = /(?<![\p{L}\p{N}\p{M}_]|[\p{L}\p{N}]['’])\p{L}/gu;
  return (before + text).replace(wordStart, (first) => first.toUpperCase()).slice(1);
}

/** @param {Text} node @param {CSSStyleDeclaration} style @param {Context} c */
function readText(node, style, c) {
  const ink = style.webkitTextFillColor;
  const isInkAlone = !c.isStencil && style.textShadow === "none" && style.webkitTextStrokeWidth === "0px" &&
    !node.parentElement?.closest("svg");
  c = { ...c, isInkAlone };
  const isClear = isClearInk(ink);
  const isUnseen = isInkAlone && (isClear || ink === c.ground);
  const isFolded = node.parentElement?.matches("details:not([open])") || style.contentVisibility === "hidden";
  // Clear letters may show only as their shadow, whose radius is twice that of a blur.
  const radii = [...style.textShadow.matchAll(/([\d.]+)px(?:,|$)/g)].map(([, radius]) => Number(radius) / 2);
  const blur = isClear && !c.isStencil && radii.length > 0 ? Math.min(...radii) : 0;
  const isBlurred = Math.max(c.blur ?? 0, blur) >= parseFloat(style.fontSize) / 4;
  if (isFolded) c = hiding(c);
  if (!c.hidden && (style.visibility !== "visible" || isUnseen || isBlurred)) {
    c = hiding(c);
    marks[c.mark - 1].takesRoom = parseFloat(style.fontSize) > 1;
  }
  const [range, keepsSpace] = [new Range(), style.whiteSpaceCollapse !== "collapse"];
  /** @type {Context | undefined} */
  let clipped;
  const pieces = node.data.matchAll(/\s+|\S+/g);
  for (const { 0: text, index } of c.isBackwards ? [...pieces].reverse() : pieces) {
    if (count > mostWords) return;
    if (text.trim() === "") {
      if (keepsSpace && !c.cell && !current && text.length > 1) addWord("", boxOf(range, c), c); // for an indent
      addSpace(c, keepsSpace ? text : " ");
      if (previous) previous.isSpaced = true;
      continue;
    }
    const end = index + text.length;
    for (const { start: startOffset, end: endOffset, isCut } of stretchesOf(node, index, end, c)) {
      range.setStart(node, startOffset);
      range.setEnd(node, endOffset);
      const [box, typed] = [boxOf(range, c), node.data.slice(startOffset, endOffset)];
      const isCutAway = isCut || isSpeck(within(box, c.clip));
      if (isCutAway) markCutBefore(box, c);
      const shown = transformed(c.isBackwards ? backwards(typed) : typed, style, c);
      addWord(isCutAway ? shown : `${startOffset > index ? "…" : ""}${shown}${endOffset < end ? "…" : ""}`, box,
        isCutAway ? clipped ??= hiding(c) : c, { startContainer: node, startOffset, endContainer: node, endOffset });
    }
  }
}
