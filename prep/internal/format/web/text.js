// @ts-check
// Reads a page as it is shown. text.go has the type of its value.

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box in the window's pixels */

(() => {
  /**
   * @typedef {{text: string, box: number[], mark: number} & Placed["word"]} Word
   * @typedef {{column: number, words: Word[]}} Cell
   * @typedef {{kind: string, level?: number, marker?: string, words?: Word[], rows?: Cell[][]}} Block
   * @typedef {object} Context what an element takes over from those around it
   * @property {number} mark
   * @property {boolean} hidden
   * @property {Box} clip what overflows this can never be seen
   * @property {Box} window what overflows this can be scrolled to, but is not in the picture
   * @property {string} ground the flat colour behind it, if that is known
   * @property {Box} anchorClip the clip of what is placed absolutely in it
   * @property {boolean} [isStencil] its letters are cut out of a background
   * @property {boolean} [isBackwards] its letters are shown from the last to the first
   * @property {number[]} [besideEllipsis] the letters that reach out of this span are replaced
   * @property {string} [part] the ::before or ::after that has its words
   * @property {number} [blur] in pixels
   * @property {boolean} [isPinned] see Placed
   * @property {string} [digits] those that stand for its own, if it is raised or lowered
   * @property {Element} element the innermost
   * @property {number} depth in lists
   * @property {Block} opening what its next block of words is
   * @property {{x: number, y: number}} offset of its frame
   * @property {Word[]} [cell] that takes all of its words
   */
  const mostWords = 200000;
  // A page that runs from right to left overflows to the left, and its picture starts there.
  const start = { left: scrollX, top: scrollY };
  scrollTo({ left: -1e9, behavior: "instant" });
  const scrolledAcross = start.left - scrollX;
  scrollTo({ ...start, behavior: "instant" });
  const everywhere = { left: -scrolledAcross, top: -scrollY, right: Infinity, bottom: Infinity };
  const unread = new Set(["head", "script", "style", "noscript", "template", "title", "desc", "defs", "metadata",
    "symbol"]);
  const pictures = new Set(["img", "canvas", "video", "object", "embed", "image"]);
  const buttons = new Map([["button", ""], ["submit", "Submit"], ["reset", "Reset"],
    ["file", "Choose File No file chosen"]]);
  const typeset = ".katex, mjx-container, .MathJax, .MathJax_CHTML, .MathJax_SVG";
  const [plainDigits, raisedDigits, loweredDigits] = ["0123456789+-−()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾", "₀₁₂₃₄₅₆₇₈₉₊₋₋₍₎"];

  /** @type {Block[]} */
  const blocks = [];
  /** @type {{role: string, name: string, within: number, takesRoom?: boolean}[]} */
  const marks = [];
  /** @type {Word[] | undefined} those of the block that is not yet ended */
  let current;
  let [count, drawn, isAfterText] = [0, false, false];
  /** @type {[Element, Context][]} the small letters above ruby text, which would part its words */
  const readings = [];
  /** @type {Piece & {words: Word[], isSpaced: boolean} | undefined} the last word, if it is typed and shown */
  let previous;
  /** @type {Placed[]} */
  const placed = [];
  /** @type {Box[]} the parts that stay put when the page scrolls */
  const pinned = [];
  /** @type {{box: Box, frost: number}[]} the parts that blur what is behind them, and by how many pixels */
  const frosts = [];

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

  /** @param {CSSStyleDeclaration} style @param {Context} c */
  function struckBy(style, c) {
    const isOutOfReach = /^inline-/.test(style.display) || style.float !== "none" ||
      /absolute|fixed/.test(style.position);
    if (isOutOfReach && marks[c.mark - 1]?.role === "deleted") c = { ...c, mark: marks[c.mark - 1].within };
    return style.textDecorationLine.includes("line-through") ? marked(c, "deleted") : c;
  }

  /** Whether it holds a line that lies across its words, as an old price may.
   * @param {Element} e @param {CSSStyleDeclaration} style @param {Box} box */
  function isCrossed(e, style, box) {
    if (style.position === "static" || !style.display.startsWith("inline") || !e.textContent?.trim()) return false;
    const [width, height] = [box.right - box.left, box.bottom - box.top];
    const parts = [...e.children].map((child) => getComputedStyle(child));
    return [getComputedStyle(e, "::before"), getComputedStyle(e, "::after"), ...parts].some((line) => {
      const [top, thickness] = [parseFloat(line.top), parseFloat(line.height)];
      const isInked = line.backgroundColor !== "rgba(0, 0, 0, 0)" || line.borderWidth !== "0px";
      return line.content !== "none" && line.position === "absolute" && line.opacity !== "0" && isInked &&
        line.visibility === "visible" && !line.transform.startsWith("matrix(0,") &&
        thickness < height / 4 && parseFloat(line.width) > 0.8 * width && Math.abs(top / height - 0.5) < 0.2;
    });
  }

  /** @param {string} text @param {Box} box @param {Context} c @param {StaticRangeInit} [range] */
  function addWord(text, box, c, range) {
    if (++count > mostWords) return;
    if (range && !c.hidden && respace({ text, box }, c) === "raised") {
      text = text.replace(/^\d+/, (digits) => [...digits].map((digit) => raisedDigits[Number(digit)]).join(""));
    }
    if (!c.cell && !current) {
      blocks.push({ ...c.opening, words: current = [] });
      if (c.opening.kind === "item") c.opening.kind = "paragraph"; // it has one bullet, however many blocks
    }
    const seen = within(box, c.window);
    const corners = [Math.floor(seen.left + scrolledAcross), Math.floor(seen.top + scrollY),
      Math.ceil(seen.right + scrolledAcross), Math.ceil(seen.bottom + scrollY)];
    const isMostlySeen = 3 * (seen.bottom - seen.top) > 2 * (box.bottom - box.top);
    const word = { text, box: c.hidden || isSpeck(seen) ? [0, 0, 0, 0] : corners, mark: c.mark };
    const kept = within(box, c.clip);
    const scrollsIn = seen.bottom - seen.top < kept.bottom - kept.top - 1 && !isMostlySeen ||
      2 * (seen.right - seen.left) < kept.right - kept.left;
    if (scrollsIn) Object.assign(word, { isCut: true });
    const words = c.cell ?? current ?? [];
    words.push(word);
    previous = range && !c.hidden ? { text, box, words, isSpaced: false } : undefined;
    if (word.box === corners && text && isMostlySeen) {
      const drawing = c.element.closest("svg text"); // whose words take no line through them
      if (range && !drawing && isInOneLine(range)) Object.assign(word, { isLined: true });
      placed.push({ word, box: seen, element: drawing ?? c.element, range: drawing ? undefined : range,
        part: c.part, isPinned: Boolean(c.isPinned) });
    }
  }
  /** Puts a space before a piece, or takes away the end of a block or a box. @param {Piece} piece @param {Context} c */
  function respace(piece, c) {
    const words = previous?.words;
    if (!previous || previous.isSpaced || words !== (c.cell ?? blocks.at(-1)?.words)) return undefined;
    const spacing = spacingOf(previous, piece);
    if (spacing === "apart") addSpace(c);
    if (!spacing || spacing === "apart" || !words) return spacing;
    words[words.length - 1].text = previous.text;
    if (!c.cell) current = words;
    return spacing;
  }
  /** @param {Context} c */
  const lastWord = (c) => (c.cell ?? current)?.at(-1)?.text ?? "";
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
  function addRun(text, box, c) {
    if (text.startsWith(" ")) addSpace(c);
    for (const word of text.match(/\S+\s*/g) ?? []) addWord(word, box, c);
  }
  /** Sets them apart, and adds an empty one for none. @param {string} text @param {Box} box @param {Context} c */
  function addLabel(text, box, c) {
    addSpace(c);
    for (const word of text.match(/\S+\s*/g) ?? [""]) addWord(word, box, c);
    addSpace(c);
  }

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
    const goesOn = /\p{L}$/u.test(lastWord(c));
    return textTransform === "capitalize" && !goesOn ? text.replace(/\p{L}/u, (first) => first.toUpperCase()) : text;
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

  /** @param {Text} node @param {number} from @param {number} to @param {Context} c
   * @returns {number[]} the offsets of the letters of a word that neither its box nor an ellipsis cuts off */
  function uncut(node, from, to, c) {
    if (c.hidden || c.clip.right === Infinity) return [from, to];
    const [least, most] = c.besideEllipsis ?? [-Infinity, Infinity];
    /** @param {number} at */
    function isCut(at) {
      const { left, right } = boxOf(rangeOf(node, at, at + 1), c);
      return left >= c.clip.right - 1 || right > left && right <= c.clip.left || left < least || right > most;
    }
    while (from < to && isCut(to - 1)) to--;
    while (from < to && isCut(from)) from++;
    return [from, to];
  }

  /** @param {Element} e @param {CSSStyleDeclaration} style @param {Box} box
   * @returns {number[] | undefined} from where to where its letters are shown, if it has an ellipsis */
  function roomBesideEllipsis(e, style, box) {
    const pen = style.textOverflow === "ellipsis" && !/flex|grid/.test(style.display) &&
      e.scrollWidth > e.clientWidth && new OffscreenCanvas(1, 1).getContext("2d");
    if (!pen) return undefined;
    pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const inset = parseFloat(style.borderInlineEndWidth) + parseFloat(style.paddingInlineEnd) +
      pen.measureText("…").width;
    return style.direction === "rtl" ? [box.left + inset, Infinity] : [-Infinity, box.right - inset];
  }

  /** @param {Text} node @param {CSSStyleDeclaration} style @param {Context} c */
  function readText(node, style, c) {
    const ink = style.webkitTextFillColor;
    const isInkAlone = !c.isStencil && style.textShadow === "none" && style.webkitTextStrokeWidth === "0px" &&
      !node.parentElement?.closest("svg");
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
      const [end, [first, last]] = [index + text.length, uncut(node, index, index + text.length, c)];
      for (const [startOffset, endOffset] of [[index, first], [first, last], [last, end]]) {
        if (startOffset === endOffset) continue;
        range.setStart(node, startOffset);
        range.setEnd(node, endOffset);
        const [box, typed] = [boxOf(range, c), node.data.slice(startOffset, endOffset)];
        const isCutAway = isSpeck(within(box, c.clip)) || endOffset === first || startOffset === last;
        const shown = transformed(c.isBackwards ? backwards(typed) : typed, style, c);
        addWord(isCutAway ? shown : `${first > index ? "…" : ""}${shown}${last < end ? "…" : ""}`, box,
          isCutAway ? clipped ??= hiding(c) : c, { startContainer: node, startOffset, endContainer: node, endOffset });
      }
    }
  }

  /** @param {Element} e @param {string} part @param {Context} c */
  function readGenerated(e, part, c) {
    const style = getComputedStyle(e, part);
    if (style.display === "none" || style.content === "none") return;
    const quoted = contentOf(e, part, style);
    drawn ||= !c.hidden && /url\((?!"data:image\/svg)/.test(style.content);
    if (style.opacity === "0" || style.visibility !== "visible") c = hiding(c);
    // Icon fonts use private characters, which are no letters. Signs are ornaments, unless they tick, cross
    // or rate, or stand next to a figure.
    const isBefore = part !== "::after";
    const beside = (e.textContent || (isBefore ? e.nextSibling : e.previousSibling)?.textContent ||
      e.nextSibling?.textContent || "").trim();
    const isSign = /^(?![•·›»])[\p{P}\p{S}\s]+$/u.test(quoted) && part !== "::marker" &&
      (isBefore || !e.textContent ? /^\p{Sc}?\d/u : /\d\S?$/).test(beside);
    const isQuote = /^(open|close)-quote$/.test(style.content) && style.quotes !== "none";
    const isRead = isQuote || isSign || /[\p{L}\p{N}✓✔✗✘✅❌☐☑☒★☆*]/u.test(quoted);
    if (!isRead) return;
    const own = part === "::marker" ? undefined : boxOfPart(e, style, c);
    if (own && own.right > own.left && isSpeck(within(own, c.clip)) || isShrunkAway(style)) c = hiding(c);
    if (own) c = { ...c, part };
    const box = own ?? boxOf(e, c);
    if (isQuote) addWord(quoteOf(e, style), box, c);
    else if (isSign) for (const text of quoted.match(/\S+\s*/g) ?? []) addWord(text, box, c);
    else addLabel(quoted, box, c);
  }

  /** @param {CSSStyleDeclaration} style that of a ::before or an ::after */
  const isShrunkAway = (style) => /^matrix\((0, 0, |.*, 0, 0, [^,]+, [^,]+\)$)/.test(style.transform) ||
    style.scale === "0" || style.overflow !== "visible" && [style.width, style.height].includes("0px");

  /** The browser does not tell where a ::before or an ::after is.
   * @param {Element} e @param {CSSStyleDeclaration} style that of the part @param {Context} c
   * @returns {Box | undefined} one that holds it, if that is known */
  function boxOfPart(e, style, c) {
    const box = boxOf(e, c);
    const overhang = style.float === "none" ? 0 : parseFloat(style.height) || 0;
    const isInFlow = style.position === "static" && style.transform === "none";
    if (isInFlow) return { ...box, bottom: box.bottom + overhang };
    if (style.position !== "absolute" || getComputedStyle(e).position === "static") return undefined;
    const moved = new DOMMatrix(style.transform);
    const left = box.left + e.clientLeft + parseFloat(style.left) + parseFloat(style.marginLeft) + moved.e;
    const top = box.top + e.clientTop + parseFloat(style.top) + parseFloat(style.marginTop) + moved.f;
    const padding = (/** @type {string[]} */ ...sides) => sides.reduce((sum, side) => sum + parseFloat(side), 0);
    const right = left + parseFloat(style.width) + padding(style.paddingLeft, style.paddingRight);
    const bottom = top + parseFloat(style.height) + padding(style.paddingTop, style.paddingBottom);
    return right > left && bottom > top && style.translate === "none" ? { left, top, right, bottom } : undefined;
  }

  /** @param {HTMLInputElement & HTMLSelectElement} e @param {Context} c @param {Context} outer that of its parent */
  function readField(e, c, outer) {
    const face = /^(checkbox|radio)$/.test(e.type) && [...e.labels ?? []]
      .find((label) => label.checkVisibility({ opacityProperty: true }) && !isSpeck(boxOf(label, c)));
    if (face) c = { ...outer, element: face }; // which may be drawn in its stead
    const box = boxOf(face || e, c);
    if (e.type === "hidden") return;
    const look = getComputedStyle(e, !e.value && e.placeholder ? "::placeholder" : null);
    const isInkless = isClearInk(look.color) || look.color === c.ground;
    const showsLetters = !/^(checkbox|radio|range|color|image)$/.test(e.type);
    if (showsLetters && (isInkless || (c.blur ?? 0) >= parseFloat(look.fontSize) / 4)) c = hiding(c);
    if (e.type === "image") return c.hidden || addLabel(e.alt, box, marked(c, "picture"));
    const label = buttons.get(e.type);
    if (label !== undefined) return addLabel(e.type !== "file" && e.hasAttribute("value") ? e.value : label, box, c);
    if (!e.value && e.placeholder) return addLabel(e.placeholder, box, marked(c, "field", "(placeholder)"));
    let value = e.value;
    if (e.type === "password" || isMasked(getComputedStyle(e))) value = "•".repeat(e.value.length);
    if (e.type === "checkbox" || e.type === "radio") value = e.checked ? "checked" : "unchecked";
    if (e.type === "checkbox" && e.indeterminate) value = "partly checked";
    value = timeAsShown(e) || value;
    const isList = e.size > 1 || e.multiple;
    if (e.options) {
      value = [...isList ? e.querySelectorAll("optgroup, option") : e.selectedOptions].map((entry) => {
        const { label, selected } = /** @type {HTMLOptionElement} */ (entry);
        return entry.localName === "optgroup" ? `${label}: ` : `${label}${isList && selected ? " (selected)" : ""}, `;
      }).join("").slice(0, -2);
    }
    addLabel(value, box, marked(c, "field"));
    const others = isList ? [] : [...e.options ?? []].filter((option) => !option.selected);
    if (others.length > 0) addLabel(others.map((option) => option.label).join(", "), box, hiding(c));
  }

  /** @param {HTMLTableCellElement} cell @param {HTMLTableRowElement[]} rows @param {number} y its own among them
   * @returns {number} how many it spans, which ends with its group of rows */
  function spanOf({ rowSpan }, rows, y) {
    let span = 1;
    while (span !== rowSpan && rows[y + span]?.parentNode === rows[y].parentNode) span++;
    return span;
  }

  /** @param {HTMLTableElement} e @param {Context} c */
  function readTable(e, c) {
    if (e.caption) read(e.caption, c);
    /** @type {number[]} the row up to which each column is taken */
    const takenUntil = [];
    const takesRoom = (/** @type {Element} */ part) => c.hidden || part.checkVisibility();
    const shown = [...e.rows].filter(takesRoom);
    const rows = shown.map((row, y) => {
      let x = 0;
      const style = getComputedStyle(row);
      const inRow = style.opacity === "0" ? hiding(c) : struckBy(style, c);
      return [...row.cells].filter(takesRoom).map((cell) => {
        while (takenUntil[x] > y) x++;
        /** @type {Cell} */
        const made = { column: x, words: [] };
        const end = y + spanOf(cell, shown, y);
        for (let i = 0; i < cell.colSpan; i++) takenUntil[x++] = end;
        read(cell, { ...inRow, cell: made.words, ground: "" });
        return made;
      });
    });
    blocks.push({ kind: "table", rows });
    for (const part of [...e.rows].flatMap((row) => takesRoom(row) ? [...row.cells] : [row])) {
      if (!takesRoom(part)) read(part, c);
    }
  }

  /** Starts a cell of a table that is built from other elements, if it is one.
   * @param {Element} e @param {CSSStyleDeclaration} style @param {Context} c @returns {Context} */
  function inBuiltCell(e, style, c) {
    if (c.cell || c.hidden) return c;
    const place = builtCells.get(e);
    if (!place) {
      findTables(e, style);
      return c;
    }
    const { rows, row, column } = place;
    if (rows.length === 0) blocks.push({ kind: "table", rows: /** @type {Cell[][]} */ (rows) });
    while (rows.length <= row) rows.push([]);
    const cell = { column, words: [] };
    rows[row].splice(rows[row].findLastIndex((other) => other.column <= column) + 1, 0, cell);
    current = undefined;
    return { ...c, cell: cell.words };
  }

  /** Whether it is fixed outside the window, as a closed drawer is.
   * @param {Element} e @param {CSSStyleDeclaration} style */
  function isParked(e, style) {
    if (style.position !== "fixed" || /** @type {HTMLElement} */ (e).offsetParent) return false;
    const [box, view] = [e.getBoundingClientRect(), e.ownerDocument.defaultView ?? window];
    const holdsItsWords = e.scrollWidth <= box.width + 1 && e.scrollHeight <= box.height + 1 ||
      style.overflow !== "visible";
    return holdsItsWords && !isSpeck(box) && (box.left >= view.innerWidth || box.top >= view.innerHeight);
  }

  /** @param {Element} e @param {CSSStyleDeclaration} style @param {Context} c @returns {Context} */
  function entered(e, style, c) {
    c = { ...c, element: e };
    const box = boxOf(e, c);
    if (style.position === "fixed" || style.position === "absolute") {
      const clip = style.position === "fixed" ? everywhere : c.anchorClip;
      Object.assign(c, { clip, window: everywhere, ground: "", besideEllipsis: undefined }); // it may lie anywhere
    }
    if (style.backgroundImage !== "none" || style.backgroundColor !== "rgba(0, 0, 0, 0)") {
      c.ground = style.backgroundImage === "none" && e.children.length === 0 ? style.backgroundColor : "";
    }
    drawn ||= !c.hidden && style.backgroundImage.includes("url(") && !style.backgroundImage.includes("data:image/svg");
    const isTop = e.localName === "html" || e.localName === "body";
    if (!isTop && style.overflow !== "visible" && !["inline", "contents"].includes(style.display)) {
      c.window = within(c.window, box);
      const scrolls = /auto|scroll/.test(style.overflow) && !isSpeck(box);
      c.besideEllipsis = scrolls ? undefined : roomBesideEllipsis(e, style, box) ?? c.besideEllipsis;
      c.clip = scrolls ? { ...everywhere, top: -Infinity } : within(c.clip, box);
    }
    if (style.position !== "static") c.anchorClip = c.clip;
    const isShut = style.display === "none" || style.opacity === "0" || style.filter.includes("opacity(0)") ||
      /^rect\((0px,? ?){4}\)$/.test(style.clip) || /^inset\((50|100)%\)$/.test(style.clipPath);
    if (isShut || isParked(e, style) || style.display !== "contents" && !e.checkVisibility()) c = hiding(c);
    if (e.localName === "a" && e.hasAttribute("href")) c = marked(c, "link", e.getAttribute("href")?.slice(0, 500));
    c = isCrossed(e, style, box) ? marked(c, "crossed") : struckBy(style, c);
    c.blur = Math.max(c.blur ?? 0, Number(/blur\(([\d.]+)px/.exec(style.filter)?.[1] ?? 0));
    c.isBackwards = runsBackwards(e, style) || c.isBackwards && style.display === "inline";
    const frost = Number(/blur\(([\d.]+)px/.exec(style.backdropFilter)?.[1] ?? 0);
    if (frost > 0 && !c.hidden) frosts.push({ box, frost });
    c.isStencil ||= style.backgroundClip === "text";
    if (!c.isPinned && (style.position === "fixed" || style.position === "sticky" && style.bottom !== "auto")) {
      c.isPinned = true;
      if (!c.hidden && style.visibility === "visible") pinned.push(e.matches(":modal") ? everywhere : box);
    }
    if (/^h[1-6]$/.test(e.localName)) c.opening = { kind: "heading", level: Number(e.localName[1]) - 1 };
    if (style.display === "list-item" && e.localName === "li") {
      c.opening = { kind: "item", level: c.depth++, marker: markerOf(e, style) };
    }
    return c;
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

  /** @param {Element} e @param {CSSStyleDeclaration} style @param {Context} c */
  function readChildren(e, style, c) {
    const children = inOrderShown([...childrenOf(e)], style);
    if (e.matches("details:not(:has(> summary))")) addLabel("Details", boxOf(e, c), c);
    for (const child of c.isBackwards ? children.reverse() : children) {
      if (child.nodeType === Node.TEXT_NODE) readText(/** @type {Text} */ (child), style, c);
      else if (child.nodeType === Node.ELEMENT_NODE) read(/** @type {Element} */ (child), c);
    }
  }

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
    if (/^[-−+()\d ,.]+$/.test(text) && !e.querySelector("sup, sub")) {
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
    const isBlock = !isInWord && !/^(inline|contents|ruby|math)/.test(style.display);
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
      if (style.display === "list-item") readGenerated(e, "::marker", c);
      readGenerated(e, "::before", c);
      (shiftOf(e, style) ? readShifted : readChildren)(e, style, c);
      readGenerated(e, "::after", c);
    }
    if (isBlock) endBlock(c);
    else if (isBoxed) addSpace(c);
  }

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
})();
