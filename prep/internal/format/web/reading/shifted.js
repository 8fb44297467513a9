// @ts-check
// Reads raised and lowered text.

const [plainDigits, raisedDigits, loweredDigits] = ["0123456789+-−()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾", "₀₁₂₃₄₅₆₇₈₉₊₋₋₍₎"];

/** @param {Element} e @param {CSSStyleDeclaration} style @returns {number} above 0 if it is raised, below if lowered */
function shiftOf(e, style) {
  const named = { sup: 1, sub: -1 }[e.localName];
  if (named || !style.display.startsWith("inline")) return named ?? 0;
  const aligned = { super: 1, sub: -1 }[style.verticalAlign];
  if (aligned || !e.parentElement || style.display !== "inline") return aligned ?? 0;
  // Small print that is only placed higher or lower.
  const size = parseFloat(style.fontSize);
  const top = style.position === "relative" ? parseFloat(style.top) || 0 : 0;
  const lifted = style.verticalAlign.endsWith("px") ? parseFloat(style.verticalAlign) : 0;
  const rise = style.verticalAlign.endsWith("top") ? 1 : (lifted - top) / size;
  const shift = Number(rise > 0.2) - Number(rise < -0.1);
  if (shift === 0) return 0;
  const touches = /\S$/.test(e.previousSibling?.textContent ?? "");
  return touches && size < 0.85 * parseFloat(getComputedStyle(e.parentElement).fontSize) ? shift : 0;
}

/** Keeps what is raised or lowered from running on: 10³ and 2^n are not 103 and 2n. It is the rule of
 * block.Shift.
 * @param {Element} e @param {CSSStyleDeclaration} style @param {Context} c */
function readShifted(e, style, c) {
  const text = (e.textContent ?? "").trim();
  const isRaised = shiftOf(e, style) > 0;
  if (/^[-−+()\d \u00a0,.]+$/.test(text) && !e.querySelector("sup, sub")) {
    return readChildren(e, style, { ...c, digits: isRaised ? raisedDigits : loweredDigits });
  }
  const isOrdinal = isRaised && /\d$/.test(lastWord(c)) && /^(st|nd|rd|th|er|re|[eè]me)$/i.test(text);
  const runsOn = /[\p{L}\p{N})]$/u.test(lastWord(c)) && /^(?!\[).*[\p{L}\p{N}]/su.test(text);
  if (!runsOn || isOrdinal) return readChildren(e, style, c);
  const isBare = text.length === 1 && !/^[\p{L}\p{N}]/u.test(e.nextSibling?.textContent ?? "");
  if (style.visibility !== "visible") c = hiding(c);
  addWord((isRaised ? "^" : "_") + (isBare ? "" : "("), boxOf(e, c), c);
  readChildren(e, style, c);
  if (!isBare) addWord(")", boxOf(e, c), c);
}
