// @ts-check
// Spells what styles add to a page: the markers of lists, and the content of ::before and its kin.

/** @param {number} n @returns {string} a for 1, and aa for 27 */
const lettered = (n) => n > 0 ? lettered(Math.floor((n - 1) / 26)) + String.fromCharCode(97 + (n - 1) % 26) : "";
const numerals = Object.entries({
  m: 1000, cm: 900, d: 500, cd: 400, c: 100, xc: 90, l: 50, xl: 40, x: 10, ix: 9, v: 5, iv: 4, i: 1,
});
/** @param {number} n @returns {string} */
function roman(n) {
  const numeral = numerals.find(([, value]) => value <= n);
  return numeral ? numeral[0] + roman(n - numeral[1]) : "";
}

/** @param {number} number @param {string} style of a list; one of another script gets our digits */
function inStyle(number, style) {
  if (/^(none|disc|circle|square|disclosure)/.test(style)) return "";
  if (style === "decimal-leading-zero") return String(number).padStart(2, "0");
  const [, letterCase, system] = /^(lower|upper)-(alpha|latin|roman)/.exec(style) ?? [];
  if (!system || number < 1 || number > 3999) return String(number);
  const text = system === "roman" ? roman(number) : lettered(number);
  return letterCase === "upper" ? text.toUpperCase() : text;
}

/** @type {Map<Element, number>} */
const itemNumbers = new Map();
/** @param {Element} item */
function numberOf(item) {
  const list = /** @type {HTMLOListElement | null} */ (item.parentElement);
  if (list && !itemNumbers.has(item)) {
    const items = [...list.children].filter((e) => getComputedStyle(e).display === "list-item");
    let next = list.reversed && !list.hasAttribute("start") ? items.length : list.start ?? 1;
    for (const item of items) {
      const number = Number(item.getAttribute("value") ?? next);
      itemNumbers.set(item, number);
      next = number + (list.reversed ? -1 : 1);
    }
  }
  return itemNumbers.get(item) ?? 1;
}

/** @param {Element} item @param {CSSStyleDeclaration} style @returns {string} its number, if it is shown with one */
function markerOf(item, { listStyleType }) {
  if (markerContent(item, listStyleType) !== "normal") return "";
  const text = inStyle(numberOf(item), listStyleType);
  return text && `${text}.`;
}
/** @param {Element} item @param {string} listStyleType which may be a string of its own */
function markerContent(item, listStyleType) {
  const { content } = getComputedStyle(item, "::marker");
  return content === "normal" && listStyleType.startsWith('"') ? listStyleType : content;
}

/** @typedef {{name: string, value: number, scope: Node | null}} Counter it lasts to the end of its scope */

/** @type {Map<Element, Record<string, Counter[]>>} those that each part of an element sees */
const countersAt = new Map();
/** @type {Set<Node>} */
const countedRoots = new Set();

/** The browser does not tell a counter's value, so they are counted as it counts them. @param {Element} top */
function countAll(top) {
  /** @type {Counter[]} */
  let live = [];
  /** @param {CSSStyleDeclaration} style @param {Node | null} scope */
  function apply({ counterReset, counterIncrement, counterSet }, scope) {
    for (const [step, list] of Object.entries({ counterReset, counterIncrement, counterSet })) {
      for (const [, name, amount] of list.matchAll(/(\S+) (-?\d+)/g)) {
        const at = live.findLastIndex((counter) => counter.name === name);
        const isNew = at < 0 || step === "counterReset" && live[at].scope !== scope;
        const old = isNew ? { name, value: 0, scope } : live[at];
        const counter = { ...old, value: Number(amount) + (step === "counterIncrement" ? old.value : 0) };
        live = isNew ? [...live, counter] : live.with(at, counter);
      }
    }
  }
  /** @param {Element} e @param {string} part */
  function visitPart(e, part) {
    const style = getComputedStyle(e, part);
    if (style.content === "none" || style.display === "none") return;
    apply(style, e);
    if (style.content.includes("counter")) countersAt.set(e, { ...countersAt.get(e), [part]: live });
  }
  /** @param {Element} e */
  function visit(e) {
    const style = getComputedStyle(e);
    if (style.display === "none") return;
    apply(style, e.parentNode);
    if (style.display === "list-item") visitPart(e, "::marker");
    visitPart(e, "::before");
    for (const child of (e.shadowRoot ?? e).children) visit(child);
    visitPart(e, "::after");
    live = live.filter(({ scope }) => scope !== e);
  }
  visit(top);
}

/** @param {Element} e @param {string} part @param {string} name @returns {number[]} from the outermost */
function counterValues(e, part, name) {
  /** @param {Element | null | undefined} item @returns {number[]} */
  const numbers = (item) => item ? [...numbers(item.parentElement?.closest("li")), numberOf(item)] : [];
  if (name === "list-item") return numbers(e.closest("li"));
  const top = e.ownerDocument.documentElement;
  if (!countedRoots.has(top)) countAll(top);
  countedRoots.add(top);
  const values = (countersAt.get(e)?.[part] ?? []).filter((c) => c.name === name).map(({ value }) => value);
  return values.length > 0 ? values : [0];
}

/** @param {string} text a string of CSS, as the browser writes it */
const unescaped = (text) => text.replace(/\\(?:[\da-f]+ ?|(.))/g, (_, character) => character ?? " ");

/** @param {Element} e @param {string} part @param {CSSStyleDeclaration} style that of the part */
function contentOf(e, part, style) {
  const content = part === "::marker" ? markerContent(e, style.listStyleType) : style.content;
  const pieces = /url\(".*?"\)|"((?:[^"\\]|\\.)*)"|counters?\(([^,)]+)(?:, "(.*?)")?(?:, ([\w-]+))?\)| \/ .*/g;
  return [...content.matchAll(pieces)].map(([, quoted = "", name, separator, kind = ""]) => {
    if (!name) return unescaped(quoted);
    const values = counterValues(e, part, name).map((value) => inStyle(value, kind));
    return separator === undefined ? values.at(-1) : values.join(unescaped(separator));
  }).join("");
}

/** @param {Element} e @param {CSSStyleDeclaration} style of a part that opens or closes a quotation */
function quoteOf(e, { quotes, content }) {
  const named = [...quotes.matchAll(/"((?:[^"\\]|\\.)*)"/g)].map(([, sign]) => unescaped(sign));
  const signs = named.length > 0 ? named : [..."“”‘’"];
  const outer = e.parentElement?.closest("q") ? Math.min(2, signs.length - 2) : 0;
  return signs[outer + Number(content === "close-quote")];
}
