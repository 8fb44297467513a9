// @ts-check
// Reads a page as it is shown. text.go has the type of its value.
(() => {
  /**
   * @typedef {{left: number, top: number, right: number, bottom: number}} Box in the window's pixels
   * @typedef {{text: string, box: number[], mark: number}} Word
   * @typedef {{column: number, words: Word[]}} Cell
   * @typedef {{kind: string, level?: number, marker?: string, words?: Word[], rows?: Cell[][]}} Block
   * @typedef {object} Context what an element takes over from those around it
   * @property {number} mark
   * @property {boolean} hidden
   * @property {Box} clip what overflows this can never be seen
   * @property {Box} window what overflows this can be scrolled to, but is not in the picture
   * @property {string} ground the flat colour behind it, if that is known
   * @property {number} depth in lists
   * @property {Block} opening what its next block of words is
   * @property {{x: number, y: number}} offset of its frame
   * @property {Word[]} [cell] that takes all of its words
   */
  const mostWords = 200000;
  const everywhere = { left: -scrollX, top: -scrollY, right: Infinity, bottom: Infinity };
  const unread = new Set(["head", "script", "style", "noscript", "template", "title", "desc", "defs", "metadata"]);
  const pictures = new Set(["img", "canvas", "video", "object", "embed", "image"]);

  /** @type {Block[]} */
  const blocks = [];
  /** @type {{role: string, name: string, within: number}[]} */
  const marks = [];
  /** @type {Word[] | undefined} those of the block that is not yet ended */
  let current;
  let [count, drawn] = [0, false];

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
  /** @param {Context} c @param {string} role @returns {Context} */
  const marked = (c, role, name = "") => ({ ...c, mark: marks.push({ role, name, within: c.mark }) });
  /** @param {Context} c @returns {Context} */
  const hiding = (c) => c.hidden ? c : { ...marked(c, "hidden"), hidden: true };

  /** @param {string} text @param {Box} box @param {Context} c */
  function addWord(text, box, c) {
    if (++count > mostWords) return;
    if (!c.cell && !current) {
      blocks.push({ ...c.opening, words: current = [] });
      if (c.opening.kind === "item") c.opening.kind = "paragraph"; // it has one bullet, however many blocks
    }
    const seen = within(box, c.window);
    const corners = [Math.floor(seen.left + scrollX), Math.floor(seen.top + scrollY),
      Math.ceil(seen.right + scrollX), Math.ceil(seen.bottom + scrollY)];
    (c.cell ?? current)?.push({ text, box: c.hidden || isSpeck(seen) ? [0, 0, 0, 0] : corners, mark: c.mark });
  }
  /** @param {Context} c */
  function addSpace(c, space = " ") {
    const last = (c.cell ?? current)?.at(-1);
    if (last && (space !== " " || !/\s$/.test(last.text))) last.text += space;
  }
  /** @param {Context} c */
  function endBlock(c) {
    if (c.cell) addSpace(c);
    else current = undefined;
  }
  /** Adds words that have no places of their own. @param {string} text @param {Box} box @param {Context} c */
  function addLabel(text, box, c) {
    addSpace(c);
    for (const word of text.match(/\S+\s*/g) ?? [""]) addWord(word, box, c);
    addSpace(c);
  }

  /** @param {string} text @param {CSSStyleDeclaration} style */
  function transformed(text, { textTransform }) {
    if (textTransform === "uppercase") return text.toUpperCase();
    if (textTransform === "lowercase") return text.toLowerCase();
    return textTransform === "capitalize" ? text.replace(/\p{L}/u, (first) => first.toUpperCase()) : text;
  }

  /** @param {Text} node @param {CSSStyleDeclaration} style @param {Context} c */
  function readText(node, style, c) {
    const isClear = /^rgba\(.*, 0\)$/.test(style.color) && style.backgroundClip !== "text";
    const blendsIn = style.color === c.ground && style.textShadow === "none" && !node.parentElement?.closest("svg");
    const isFolded = node.parentElement?.matches("details:not([open])") || style.contentVisibility === "hidden";
    if (style.visibility !== "visible" || isClear || blendsIn || isFolded) c = hiding(c);
    const [range, keepsSpace] = [new Range(), style.whiteSpaceCollapse !== "collapse"];
    /** @type {Context | undefined} */
    let clipped;
    for (const { 0: text, index } of node.data.matchAll(/\s+|\S+/g)) {
      if (count > mostWords) return;
      if (text.trim() === "") {
        addSpace(c, keepsSpace ? text : " ");
        continue;
      }
      range.setStart(node, index);
      range.setEnd(node, index + text.length);
      const box = boxOf(range, c);
      addWord(transformed(text, style), box, isSpeck(within(box, c.clip)) ? clipped ??= hiding(c) : c);
    }
  }

  /** @param {Element} e @param {string} part @param {Context} c */
  function readGenerated(e, part, c) {
    const style = getComputedStyle(e, part);
    const quoted = /^"(.*?)"(?: \/ .*)?$/.exec(style.content)?.[1] ?? "";
    // Icon fonts use private characters, which are no letters.
    if (/[\p{L}\p{N}]/u.test(quoted) && style.display !== "none") {
      addLabel(quoted, boxOf(e, c), style.opacity === "0" || style.visibility !== "visible" ? hiding(c) : c);
    } else if (/counters?\(/.test(style.content)) drawn = true;
  }

  /** @param {HTMLInputElement & HTMLSelectElement} e @param {Context} c */
  function readField(e, c) {
    const box = boxOf(e, c);
    if (e.type === "hidden") return;
    if (["button", "submit", "reset"].includes(e.type)) return addLabel(e.value, box, c);
    let value = e.value || e.placeholder || "";
    if (e.type === "password" && e.value) value = "•".repeat(e.value.length);
    if (e.type === "checkbox" || e.type === "radio") value = e.checked ? "checked" : "unchecked";
    if (e.options) value = [...e.size > 1 ? e.options : e.selectedOptions].map((option) => option.label).join(", ");
    addLabel(value, box, marked(c, "field"));
  }

  /** @param {HTMLTableElement} e @param {Context} c */
  function readTable(e, c) {
    if (e.caption) read(e.caption, c);
    /** @type {number[]} the row up to which each column is taken */
    const takenUntil = [];
    const shown = [...e.rows].filter((row) => c.hidden || row.checkVisibility());
    const rows = shown.map((row, y) => {
      let x = 0;
      return [...row.cells].map((cell) => {
        while (takenUntil[x] > y) x++;
        /** @type {Cell} */
        const made = { column: x, words: [] };
        for (let i = 0; i < cell.colSpan; i++) takenUntil[x++] = y + cell.rowSpan;
        read(cell, { ...c, cell: made.words, ground: "" });
        return made;
      });
    });
    blocks.push({ kind: "table", rows });
    for (const row of e.rows) if (!shown.includes(row)) read(row, c);
  }

  /** @param {Element} e @param {CSSStyleDeclaration} style @param {Context} c @returns {Context} */
  function entered(e, style, c) {
    c = { ...c };
    const box = boxOf(e, c);
    if (style.position === "fixed" || style.position === "absolute") {
      Object.assign(c, { clip: everywhere, window: everywhere, ground: "" }); // it may lie anywhere
    }
    if (style.backgroundImage !== "none" || style.backgroundColor !== "rgba(0, 0, 0, 0)") {
      c.ground = style.backgroundImage === "none" && e.children.length === 0 ? style.backgroundColor : "";
    }
    drawn ||= !c.hidden && style.backgroundImage.includes("url(") && !style.backgroundImage.includes("data:image/svg");
    const isTop = e.localName === "html" || e.localName === "body";
    if (!isTop && style.overflow !== "visible" && !["inline", "contents"].includes(style.display)) {
      c.window = within(c.window, box);
      const scrolls = /auto|scroll/.test(style.overflow) && !isSpeck(box);
      c.clip = scrolls ? { ...everywhere, top: -Infinity } : within(c.clip, box);
    }
    const isShut = style.display === "none" || style.opacity === "0" || /^rect\((0px,? ?){4}\)$/.test(style.clip);
    if (isShut || style.display !== "contents" && !e.checkVisibility()) c = hiding(c);
    if (e.localName === "a" && e.hasAttribute("href")) c = marked(c, "link", e.getAttribute("href")?.slice(0, 500));
    if (style.textDecorationLine.includes("line-through")) c = marked(c, "deleted");
    if (/^h[1-6]$/.test(e.localName)) c.opening = { kind: "heading", level: Number(e.localName[1]) - 1 };
    if (style.display === "list-item" && e.localName === "li") {
      c.opening = { kind: "item", level: c.depth++, marker: markerOf(e, style) };
    }
    return c;
  }

  /** @param {Element} item @param {CSSStyleDeclaration} style */
  function markerOf(item, style) {
    const list = /** @type {HTMLOListElement} */ (item.parentElement);
    if (style.listStyleType !== "decimal" || list.reversed) return "";
    let number = (list.start ?? 1) - 1;
    for (const sibling of list.querySelectorAll(":scope > li")) {
      number = Number(sibling.getAttribute("value") ?? number + 1);
      if (sibling === item) break;
    }
    return `${number}.`;
  }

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

  /** @param {Element} e @param {Context} outer */
  function read(e, outer) {
    if (unread.has(e.localName) || count > mostWords) return;
    if (e.localName === "br") return addSpace(outer, outer.cell ? " " : "\n");
    const style = getComputedStyle(e);
    const c = entered(e, style, outer);
    const isBlock = !/^(inline|contents|ruby|math)/.test(style.display);
    const isBoxed = style.display.startsWith("inline-") || e.localName === "svg";
    if (isBlock) endBlock(c);
    else if (isBoxed) addSpace(c);
    if (pictures.has(e.localName)) {
      if (!c.hidden) addLabel(e.getAttribute("alt") ?? "", boxOf(e, c), marked(c, "picture"));
    } else if (["input", "textarea", "select"].includes(e.localName)) {
      readField(/** @type {HTMLInputElement & HTMLSelectElement} */ (e), c);
    } else if (e.localName === "iframe" || e.localName === "frame") {
      readFrame(/** @type {HTMLIFrameElement} */ (e), c);
    } else if (e.localName === "table" && !c.cell && !e.querySelector("table")) { // or else it lays out a page
      readTable(/** @type {HTMLTableElement} */ (e), c);
    } else {
      // A large drawing may have letters as shapes, and a component may keep its words to itself.
      drawn ||= !c.hidden && (e.localName === "svg" && e.clientWidth > 64 ||
        e.localName.includes("-") && !e.shadowRoot && e.childNodes.length === 0);
      readGenerated(e, "::before", c);
      for (const child of childrenOf(e)) {
        if (child.nodeType === Node.TEXT_NODE) readText(/** @type {Text} */ (child), style, c);
        else if (child.nodeType === Node.ELEMENT_NODE) read(/** @type {Element} */ (child), c);
      }
      readGenerated(e, "::after", c);
    }
    if (isBlock) endBlock(c);
    else if (isBoxed) addSpace(c);
  }

  read(document.documentElement, {
    mark: 0, hidden: false, clip: everywhere, window: everywhere, ground: "", depth: 0,
    opening: { kind: "paragraph" }, offset: { x: 0, y: 0 },
  });
  return { blocks, marks, drawn, cutShort: count > mostWords };
})();
