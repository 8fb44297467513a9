// @ts-check
// Writes MathML on one line, as in x=(a+b)/2, with the signs that Word's formulas get.

/** @typedef {{text: string, token?: Element}} Term a token of the formula, or a sign that stands for its form */

const tokens = new Set(["mi", "mn", "mo", "ms", "mtext"]);
const forms = /^m(frac|sqrt|root|sub|sup|subsup|under|over|underover|multiscripts|table|(labeled)?tr|enclose)$/;
/** Each is the combining character of the accents that are listed. */
const accents = Object.entries({
  "\u0302": "^ˆ", "\u0303": "~˜", "\u0305": "¯‾ˉ―", "\u0307": "˙", "\u0308": "¨", "\u20d7": "→",
});

/** @param {Term[]} pieces */
const spelled = (pieces) => pieces.map((piece) => piece.text).join("");
/** @param {string} open @param {Term[]} pieces @returns {Term[]} */
const bracketed = (open, pieces) => [{ text: open }, ...pieces, { text: ")" }];

/** @param {Element} e @returns {Element[]} the tokens and forms in a row, however they are grouped */
function partsOf(e) {
  const isUndrawn = e.localName === "mo" && /^[\u2061-\u2064]$/.test(e.textContent ?? ""); // as a product's sign is
  if (isUndrawn || e.localName === "mphantom") return [];
  if (tokens.has(e.localName) || forms.test(e.localName) || /^m(space|fenced)$/.test(e.localName)) return [e];
  return [...e.children].slice(0, /^(semantics|maction)$/.test(e.localName) ? 1 : undefined).flatMap(partsOf);
}

/** Sets parts apart where they would read as one, as 2 and 1/2 would. @param {Element[]} parts @returns {Term[]} */
function rowOf(parts) {
  const written = parts.map((part) => ({ name: part.localName, pieces: formOf(part) }))
    .map((part) => ({ ...part, text: spelled(part.pieces) })).filter((part) => part.text);
  return written.flatMap(({ name, pieces, text }, i) => {
    const before = written[i - 1] ?? { name: "", text: "" };
    const next = written.slice(i + 1, i + 3).find((part) => part.text.trim())?.text ?? "";
    if (name === "mfrac" && (/[/÷]$/.test(before.text) || /^[\p{L}\p{N}(√!|∑∏∫[]/u.test(next))) {
      return bracketed(/\p{N}$/u.test(before.text) ? " (" : "(", pieces);
    }
    const isProduct = (before.name === "mn" || /^\p{L}$/u.test(before.text)) && /^\p{L}(?!\p{L})/u.test(text);
    const runsOn = forms.test(before.name) ? /^[\p{L}\p{N}√]/u.test(text)
      : /[\p{L}\p{N}]$/u.test(before.text) && /^[\p{L}\p{N}]/u.test(text) && !isProduct;
    return runsOn ? [{ text: " " }, ...pieces] : pieces;
  });
}

/** Writes an operand after its sign, in brackets unless it is one letter, one number or in brackets already.
 * @param {string} sign @param {Element[]} parts @returns {Term[]} */
function termOf(sign, parts) {
  const pieces = rowOf(parts);
  const text = spelled(pieces).trim();
  if (!text) return [];
  return /^(.\p{M}*|[\d.]+|\([^()]*\))$/u.test(text) ? [{ text: sign }, ...pieces] : bracketed(`${sign}(`, pieces);
}

/** @param {Element[]} parts @returns {Term[]} what has an index or a power */
function baseOf(parts) {
  const isOne = parts.length === 1 && !/^m(frac|sqrt|root|sup|subsup)$/.test(parts[0].localName);
  const isFenced = /^[([{|‖⟨].*[)\]}|‖⟩]$/.test(parts.map((part) => part.textContent).join("").trim()) &&
    parts.slice(1, -1).every((part) => part.localName !== "mo" || !/[()[\]{}|‖⟨⟩]/.test(part.textContent ?? ""));
  return isOne || isFenced ? rowOf(parts) : termOf("", parts);
}

/** @param {Element[]} below @param {Element[]} above @returns {Term[]} */
function scriptsOf(below, above) {
  const isPrime = above.length > 0 && above.every((part) => /^[′″‴']+$/.test(part.textContent ?? ""));
  return [...termOf("_", below), ...isPrime ? rowOf(above) : termOf("^", above)];
}

/** @param {Element} e @returns {Term[]} */
function formOf(e) {
  if (tokens.has(e.localName)) {
    return [{ text: (e.textContent ?? "").replace(/^[ \t\n]+|[ \t\n]+$/g, "").replace(/\s+/g, " "), token: e }];
  }
  const children = [...e.children].map(partsOf);
  const [first = [], second = [], third = []] = children;
  /** @param {string} between */
  const list = (between) => children.flatMap((parts, i) => [{ text: i > 0 ? between : "" }, ...rowOf(parts)]);
  switch (e.localName) {
    case "mfrac":
      return [...termOf("", first), { text: parseFloat(e.getAttribute("linethickness") ?? "") === 0 ? "¦" : "/" },
        ...termOf("", second)];
    case "msqrt": return termOf("√", children.flat());
    case "mroot": return [...termOf("root_", second), ...termOf("√", first)];
    case "msub": case "munder": return [...baseOf(first), ...scriptsOf(second, [])];
    case "msubsup": case "munderover": return [...baseOf(first), ...scriptsOf(second, third)];
    case "msup": case "mover": {
      const sign = e.localName === "mover" ? spelled(rowOf(second)) : "";
      const accent = accents.find(([mark, signs]) => sign.length === 1 && (mark + signs).includes(sign));
      return accent ? [...termOf("", first), { text: accent[0] }] : [...baseOf(first), ...scriptsOf([], second)];
    }
    case "mmultiscripts": {
      const end = [...e.children, e].findIndex((child) => child.localName === "mprescripts" || child === e);
      /** @param {Element[][]} scripts by turns below and above */
      const pairs = (scripts) => scripts.flatMap((below, i) => i % 2 ? [] : scriptsOf(below, scripts[i + 1] ?? []));
      const before = pairs(children.slice(end + 1));
      if (before.length > 0) before.push({ text: " " });
      return [...before, ...baseOf(first), ...pairs(children.slice(1, end))];
    }
    case "mtable": return list("; ");
    case "mtr": case "mlabeledtr": return list(", ");
    case "mfenced":
      return [{ text: e.getAttribute("open") ?? "(" }, ...list(e.getAttribute("separators")?.trim()[0] ?? ","),
        { text: e.getAttribute("close") ?? ")" }];
    case "menclose": return bracketed(`${/strike/.test(e.getAttribute("notation") ?? "") ? "struck" : ""}(`, list(""));
  }
  return [{ text: " " }]; // an mspace
}

/** @param {Element} math @param {Element} shown what is drawn for it, which may be itself @param {Context} c */
function readFormula(math, shown, c) {
  const box = boxOf(shown, c);
  if (!shown.checkVisibility({ visibilityProperty: true }) || isSpeck(within(box, c.clip))) c = hiding(c);
  if (/[\p{L}\p{N}]$/u.test(lastWord(c))) addSpace(c);
  for (const { text, token } of rowOf(partsOf(math))) {
    if (token && math === shown) {
      const style = getComputedStyle(token);
      const inToken = entered(token, style, token.checkVisibility({ opacityProperty: true }) ? c : hiding(c));
      if (token.children.length > 0) readChildren(token, style, inToken);
      else addRun(text, boxOf(token, c), style.visibility === "visible" ? inToken : hiding(inToken));
    } else {
      addRun(text, box, c);
    }
  }
}

/** KaTeX and MathJax place each sign by itself, and hide the formula beside them. Where it cannot be checked against
 * the signs, it is only what the page says of a picture. @param {Element} e @param {Context} c */
function readTypeset(e, c) {
  const [math, shown] = [e.querySelector("math"), e.querySelector(":scope > [aria-hidden=true]") ?? e];
  if (!math) {
    const source = e.querySelector("[data-latex]")?.getAttribute("data-latex") ?? "";
    return addLabel(source, boxOf(shown, c), marked(c, "picture"));
  }
  /** @param {string | null} text */
  const lettersOf = (text) => text?.normalize("NFKD").match(/[\p{Lu}\p{Ll}\p{Lo}\p{N}]/gu)?.sort().join("");
  const said = lettersOf(partsOf(math).map((part) => part.textContent).join(""));
  const inShown = shown === e ? c : entered(shown, getComputedStyle(shown), c);
  readFormula(math, shown, said === lettersOf(shown.textContent) ? inShown : marked(inShown, "picture"));
}
