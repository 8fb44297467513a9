// @ts-check
// Reads a page as it is shown. The other scripts of this folder share one scope with it.

const unread = new Set(["head", "script", "style", "noscript", "template", "title", "desc", "defs", "metadata",
  "symbol"]);
const pictures = new Set(["img", "canvas", "video", "object", "embed", "image"]);
const typeset = ".katex, mjx-container, .MathJax, .MathJax_CHTML, .MathJax_SVG";

/** @type {[Element, Context][]} the small letters above ruby text, which would part its words */
const readings = [];
let isAfterText = false;

/** @param {Element} e @returns {Iterable<Node>} those that are shown in it */
function childrenOf(e) {
  const slotted = e.localName === "slot" ? /** @type {HTMLSlotElement} */ (e).assignedNodes() : [];
  return slotted.length > 0 ? slotted : (e.shadowRoot ?? e).childNodes;
}

/** @param {HTMLIFrameElement} e @param {Context} c */
function readFrame(e, c) {
  const box = boxOf(e, c);
  const offset = { x: box.left + e.clientLeft, y: box.top + e.clientTop };
  const inner = e.contentDocument?.documentElement;
  if (inner) read(inner, { ...c, offset, window: within(c.window, box), ground: "" });
  else drawn = true;
}

/** @param {Element} e @param {CSSStyleDeclaration} style @param {Context} c */
function readChildren(e, style, c) {
  const children = inOrderShown([...childrenOf(e)], style);
  if (e.matches("details:not(:has(> summary))")) addLabel("Details", boxOf(e, c), c);
  for (const child of c.isBackwards ? children.reverse() : children) {
    if (child.nodeType === Node.TEXT_NODE) readText(/** @type {Text} */ (child), style, c);
    else if (child.nodeType === Node.ELEMENT_NODE) read(/** @type {Element} */ (child), c);
  }
}

/** @param {Element} e @param {Context} outer */
function read(e, outer) {
  if (unread.has(e.localName) || count > mostWords) return;
  if (e.localName === "br") return addSpace(outer, outer.cell ? " " : "\n");
  if (e.localName === "wbr") return void (previous = undefined); // a line may end within the word
  if (e.localName === "rt" && !isAfterText) return void readings.push([e, { ...outer, cell: undefined }]);
  const style = getComputedStyle(e);
  const isTable = e.localName === "table" && !outer.cell && !laysOutPage(e);
  let c = entered(e, style, outer);
  if (!isTable) c = inBuiltCell(e, style, c);
  const isReplaced = pictures.has(e.localName) || e.matches("input, textarea, select, progress, meter, iframe");
  const isCutAway = isReplaced && e.localName !== "img" && isSpeck(within(boxOf(e, c), c.clip));
  if (isCutAway || isReplaced && style.visibility !== "visible") c = hiding(c);
  const isInWord = style.display === "none" && /\S$/.test(e.previousSibling?.nodeValue ?? "");
  const isForScreenReaders = e.localName === "span" && style.position === "absolute" && e.clientWidth === 1;
  const isBlock = !isInWord && !isForScreenReaders && !/^(inline|contents|ruby|math)/.test(style.display);
  const isBoxed = style.display.startsWith("inline-") || e.localName === "svg";
  if (isBlock) endBlock(c);
  else if (isBoxed) addSpace(c);
  if (pictures.has(e.localName)) {
    if (!c.hidden) addLabel(e.getAttribute("alt") ?? "", boxOf(e, c), marked(c, "picture"));
  } else if (["input", "textarea", "select"].includes(e.localName)) {
    readField(/** @type {HTMLInputElement & HTMLSelectElement} */ (e), c, outer);
  } else if (e.localName === "progress" || e.localName === "meter") {
    const { value, max } = /** @type {HTMLMeterElement} */ (e);
    addLabel(e.hasAttribute("value") ? `${value} of ${max}` : "", boxOf(e, c), marked(c, "field"));
  } else if (e.localName === "iframe" || e.localName === "frame") {
    readFrame(/** @type {HTMLIFrameElement} */ (e), c);
  } else if (isTable) {
    readTable(/** @type {HTMLTableElement} */ (e), c);
  } else if (e.localName === "math") {
    readFormula(e, e, c);
  } else if (e.matches(typeset) && !e.querySelector(":scope > math")) {
    readTypeset(e, c);
  } else {
    // A large drawing may have letters as shapes, and a component may keep its words to itself.
    drawn ||= !c.hidden && (e.localName === "svg" && e.clientWidth > 64 ||
      e.localName.includes("-") && !e.shadowRoot && e.childNodes.length === 0);
    const copied = e instanceof SVGUseElement ? document.getElementById(e.href.baseVal.slice(1)) : null;
    for (const text of copied?.matches("text") ? [copied] : copied?.querySelectorAll("text") ?? []) {
      addLabel(text.textContent?.trim() ?? "", boxOf(e, c), c);
    }
    const state = { true: "checked", false: "unchecked" }[e.getAttribute("aria-checked") ?? ""];
    if (state && e.matches("[role=switch], [role=checkbox], [role=radio]")) {
      addLabel(state, boxOf(e, c), marked(c, "field"));
    }
    if (style.display === "list-item") readMarker(e, style, c);
    readGenerated(e, "::before", c);
    const earlier = placed.length;
    (shiftOf(e, style) ? readShifted : readChildren)(e, style, c);
    if (placed.length > earlier && isClamped(e, style)) addEllipsis(placed[placed.length - 1]);
    readGenerated(e, "::after", c);
  }
  if (isBlock) endBlock(c);
  else if (isBoxed) addSpace(c);
}

/** text.go has the type of its value. */
function readPage() {
  read(document.documentElement, {
    mark: 0, hidden: false, clip: everywhere, anchorClip: everywhere, window: everywhere, ground: "", depth: 0,
    opening: { kind: "paragraph" }, offset: { x: 0, y: 0 }, element: document.documentElement,
  });
  isAfterText = true;
  for (const [e, c] of readings) {
    read(e, { ...c, opening: { kind: "paragraph" } });
    addSpace(c);
    previous = undefined;
  }
  for (const { word, box } of placed) {
    const blurs = frosts.some((over) => over.frost >= (box.bottom - box.top) / 5 && !isSpeck(within(box, over.box)));
    if (blurs) Object.assign(word, { atFrost: true });
  }
  offerProbes(placed, pinned);
  return { blocks, marks, drawn, cutShort: count > mostWords };
}
