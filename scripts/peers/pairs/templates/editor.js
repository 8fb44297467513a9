// @ts-check
// This runs in the page. It edits pages that it knows nothing of, and says where everything went.

/**
 * @typedef {import("../edits.js").Box} Box
 * @typedef {{before?: Box, after?: Box}} Place in CSS pixels, from the corner of the frame
 * @typedef {{change: Place, displaced: Place[]}} Outcome
 * @typedef {{node: Node, before?: Box, after?: () => Box, pushed?: Place[]}} Edited
 * @typedef {ReturnType<typeof editorOf>} Editor
 */

/** @param {string} [framed] as in a View @param {number} [scroll] */
export function editorOf(framed, scroll = 0) {
  const root = framed && framed !== "page" ? document.querySelector(framed) : document.body;
  if (!root) throw new Error(`nothing matches ${framed}`);
  /** @type {(() => void)[]} */
  const undoings = [];
  /** @param {string} selector */
  const all = (selector) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

  // Otherwise any edit in a table would move all of its columns.
  for (const table of root.querySelectorAll("table")) {
    const cells = [...table.rows[0]?.cells ?? []];
    const [whole, ...widths] = [table, ...cells].map((e) => `${e.getBoundingClientRect().width}px`);
    cells.forEach((cell, i) => Object.assign(cell.style, { boxSizing: "border-box", width: widths[i] }));
    Object.assign(table.style, { tableLayout: "fixed", width: whole });
  }
  if (root === document.body) window.scrollTo(0, scroll);

  /** @returns {Box} what the screenshot shows, from the corner of the document */
  function frame() {
    if (!framed) return { x: 0, y: Math.round(scrollY), width: innerWidth, height: innerHeight };
    if (framed === "page") return { x: 0, y: 0, width: innerWidth, height: document.documentElement.scrollHeight };
    const { x, y, width, height } = /** @type {Element} */ (root).getBoundingClientRect();
    // Even numbers are whole pixels at 1.5x too.
    const [left, top, across, down] = [x, y, width, height].map((v) => 2 * Math.round(v / 2));
    return { x: left, y: top, width: across, height: down };
  }
  const shown = frame();

  /** @param {Node} node @param {number} [from] @param {number} [to] the letters of a text @returns {Box} */
  function boxOf(node, from = 0, to = node.textContent?.length ?? 0) {
    const range = new Range();
    if (node instanceof Text) range.setStart(node, from), range.setEnd(node, to);
    const { x, y, width, height } = (node instanceof Element ? node : range).getBoundingClientRect();
    return { x: x + scrollX - shown.x, y: y + scrollY - shown.y, width, height };
  }

  /** @param {Node} node */
  const elementOf = (node) => /** @type {HTMLElement} */ (node instanceof Element ? node : node.parentElement);
  const start = new Map(all("*")
    .filter((e) => e.checkVisibility({ opacityProperty: true, visibilityProperty: true }) && !e.closest("svg *"))
    .flatMap((e) => [e, ...[...e.childNodes].filter((n) => n instanceof Text && n.data.trim())])
    .map((node) => /** @type {[Node, Box]} */ ([node, boxOf(node)]))
    .filter(([, box]) => box.width > 0 && box.height > 0));
  /** @param {Box} box */
  const isInside = (box) =>
    box.x >= -1 && box.y >= -1 && box.x + box.width <= shown.width + 1 && box.y + box.height <= shown.height + 1;
  /** @param {Box} a @param {Box} b */
  const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
  const inside = [...start].filter(([, box]) => isInside(box)).map(([node]) => node);
  const elements = /** @type {HTMLElement[]} */ (inside.filter((node) => node instanceof Element));
  const lines = inside.filter((node) => node instanceof Text)
    .filter((text) => boxOf(text).height < 1.9 * parseFloat(getComputedStyle(elementOf(text)).fontSize));
  const labels = lines.filter((text) => elementOf(text).childNodes.length === 1);
  /** @param {string} selector */
  const matching = (selector) => elements.filter((e) => e.matches(selector));
  /** @param {Element} e */
  const isIcon = (e) => e.matches("svg, i") && boxOf(e).width < 90;
  /** @param {Element} e */
  const isFilled = (e) => getComputedStyle(e).backgroundColor.startsWith("rgb(");
  const sides = ["top", "right", "bottom", "left"];
  /** @param {Element} e @param {string} side */
  const borderWidth = (e, side) => parseFloat(getComputedStyle(e).getPropertyValue(`border-${side}-width`));
  /** @param {Element} e */
  const bordersOf = (e) => sides.filter((side) => borderWidth(e, side) > 0);
  const badges = matching("[class*=badge], .status, .tag, .chip").filter((e) => boxOf(e).width < 120);
  const buttons = [...matching(".btn, button, .progress-bar"), ...badges].filter(isFilled);
  const rules = elements.filter((e) => bordersOf(e).length === 1 && boxOf(e).width > 100 && !e.closest("table"));
  const blocks = matching("tbody > tr, .list-group-item, .card, .alert");
  /** Of two like neighbours, nobody could say which one went. @param {Element} e */
  const hasTwin = (e) => [e.previousElementSibling, e.nextElementSibling].some((o) => o?.textContent === e.textContent);

  /** @param {HTMLElement} e @param {Record<string, string>} properties @returns {Edited} */
  function restyle(e, properties) {
    const [before, old] = [boxOf(e), e.style.cssText];
    undoings.push(() => (e.style.cssText = old));
    for (const [name, value] of Object.entries(properties)) e.style.setProperty(name, value, "important");
    return { node: e, before, after: () => boxOf(e) };
  }

  /** @param {Text} text @param {Record<string, string>} properties @returns {Edited} */
  function restyleText(text, properties) {
    const before = boxOf(text);
    return { ...restyle(elementOf(text), properties), before, after: () => boxOf(text) };
  }

  /** @param {Text} text @param {RegExp} pattern @param {(old: string) => string} replace @returns {Edited} */
  function rewrite(text, pattern, replace) {
    const old = text.data;
    const { 0: token, index } = /** @type {RegExpExecArray} */ (pattern.exec(old));
    const [lead, part, fresh] = [boxOf(text, 0, index), boxOf(text, index, index + token.length), replace(token)];
    undoings.push(() => (text.data = old));
    text.replaceData(index, token.length, fresh);
    const node = elementOf(text).childNodes.length === 1 ? elementOf(text) : text;
    // In a centred line, the words in front shift too.
    const shifted = boxOf(text, 0, index);
    const pushed = lead.width > 0 && Math.abs(shifted.x - lead.x) > 0.5 ? [{ before: lead, after: shifted }] : [];
    return { node, before: part, after: () => boxOf(text, index, index + fresh.length), pushed };
  }

  /** @param {HTMLElement} e @param {number} x @param {number} y @returns {Edited | undefined} */
  function shift(e, x, y) {
    const from = boxOf(e);
    const to = { ...from, x: from.x + x, y: from.y + y };
    const covered = [...lines, ...buttons, ...elements.filter(isIcon)]
      .some((other) => !e.contains(other) && !other.contains(e) && overlap(to, boxOf(other)));
    if (covered || !isInside(to)) return undefined;
    if (getComputedStyle(e).position !== "static") return restyle(e, { translate: `${x}px ${y}px` });
    return restyle(e, { position: "relative", left: `${x}px`, top: `${y}px` });
  }

  /** @param {HTMLElement} e that has one border @param {string} colour @returns {Edited} */
  function paintRule(e, colour) {
    const [[side], box] = [bordersOf(e), boxOf(e)];
    const thickness = borderWidth(e, side) + 2;
    const strip = side === "top" || side === "bottom"
      ? { ...box, y: side === "top" ? box.y - 1 : box.y + box.height + 1 - thickness, height: thickness }
      : { ...box, x: side === "left" ? box.x - 1 : box.x + box.width + 1 - thickness, width: thickness };
    return { ...restyle(e, { [`border-${side}-color`]: colour }), before: strip, after: () => strip };
  }

  /** @param {Element} next @param {Element} block @returns {Edited} */
  function insert(next, block) {
    next.before(block);
    undoings.push(() => block.remove());
    return { node: block, after: () => boxOf(block) };
  }

  /** A copy with its texts backwards: as wide as the block, but not to be taken for it. @param {Element} block */
  function likeness(block) {
    const copy = /** @type {Element} */ (block.cloneNode(true));
    for (const node of [...copy.querySelectorAll(":not(i, style)")].flatMap((e) => [...e.childNodes])) {
      if (node instanceof Text) node.data = node.data.replace(/\S+/g, (word) => [...word].reverse().join(""));
    }
    return copy;
  }

  /** @param {number} which @param {number} amount @returns {Record<string, () => Edited | undefined>} */
  function editsBy(which, amount) {
    /** @template T @param {T[]} choices @param {(chosen: T) => Edited | undefined} edit */
    const one = (choices, edit) => () => choices.length ? edit(choices[Math.floor(which * choices.length)]) : undefined;
    /** @param {number} least @param {number} most */
    const between = (least, most) => least + Math.floor(amount * (most - least + 1));
    const [lastNumber, lastWord] = [/[\d,.]*\d(?=\D{0,2}\s*$)/, /[A-Za-z]{3,}(?=\s*$)/];
    const colour = ["#c0392b", "#2563eb", "#7a8494", "#15803d"][between(0, 3)];
    const icons = elements.filter(isIcon);
    const movable = [...buttons, ...icons];
    return {
      digit: one(lines.filter((t) => lastNumber.test(t.data)), (text) =>
        rewrite(text, lastNumber, (old) => old.slice(0, -1) + (Number(old.at(-1)) + between(1, 9)) % 10)),
      word: one(lines.filter((t) => lastWord.test(t.data) && !isIcon(elementOf(t))), (text) =>
        rewrite(text, lastWord, () => ["total", "archive", "pending", "limit"][between(0, 3)])),
      ink: one(labels, (text) => restyleText(text, { color: colour })),
      weight: one(labels, (text) => restyleText(text, {
        "font-weight": Number(getComputedStyle(elementOf(text)).fontWeight) > 500 ? "400" : "700",
      })),
      shade: one(buttons, (e) => {
        const channels = (getComputedStyle(e).backgroundColor.match(/\d+/g) ?? []).map(Number);
        const by = between(12, 40) * (Math.min(...channels) > 60 ? -1 : 1);
        return restyle(e, { "background-color": `rgb(${channels.map((v) => v + by)})` });
      }),
      size: one(buttons, (e) => restyle(e, { width: `${boxOf(e).width + between(4, 30)}px` })),
      nudge: one(movable, (e) => amount < 0.5 ? shift(e, 1, 0) : shift(e, 0, 1)),
      move: one(movable, (e) => shift(e, between(2, 40), 0)),
      divider: one(matching("hr"), (e) => shift(e, 0, between(3, 12))),
      rule: one(rules, (e) => ({ ...paintRule(e, "transparent"), after: undefined })),
      hairline: one(rules, (e) => paintRule(e, colour)),
      border: one(elements.filter((e) => bordersOf(e).length === 4), (e) => {
        // A fill lies under its border too, so a border of the same colour would go unseen.
        const { borderColor, backgroundColor } = getComputedStyle(e);
        const goes = which * 1000 % 2 < 1 && borderColor !== backgroundColor;
        return restyle(e, { "border-color": goes ? "transparent" : colour });
      }),
      icon: one(icons, (e) => {
        const others = icons.filter((other) => other.tagName === e.tagName && other.outerHTML !== e.outerHTML);
        if (others.length === 0) return undefined;
        const [other, before] = [others[between(0, others.length - 1)], boxOf(e)];
        /** @param {string} markup @param {string[]} classes */
        const draw = (markup, classes) => (e.innerHTML = markup, e.setAttribute("class", classes.join(" ")));
        /** @param {string} name */
        const namesGlyph = (name) => /^(fa[srb]?|bi|ni)(-|$)/.test(name) && !/^fa-(fw|sm|lg|\dx)$/.test(name);
        const [children, classes] = [[...e.childNodes], [...e.classList]];
        undoings.push(() => (draw("", classes), e.append(...children)));
        draw(other.innerHTML, [...classes.filter((c) => !namesGlyph(c)), ...[...other.classList].filter(namesGlyph)]);
        return { node: e, before, after: () => boxOf(e) };
      }),
      badge: one(badges, (e) => ({ ...restyle(e, { visibility: "hidden" }), after: undefined })),
      banner: one(matching(".row, .card, table, form, h1, h2").filter((e) => boxOf(e).width > 400), (next) => {
        const banner = document.createElement("div");
        banner.textContent = "Your trial ends in three days. Choose a plan to keep your work.";
        banner.style.cssText = `padding:${between(6, 16)}px;font-size:15px;line-height:22px;color:#fff`;
        banner.style.background = colour;
        return insert(next, banner);
      }),
      added: one(blocks, (e) => insert(e, likeness(e))),
      removed: one(blocks.filter((e) => !hasTwin(e)), (e) => {
        const [before, mark] = [boxOf(e), new Comment()];
        e.replaceWith(mark);
        undoings.push(() => mark.replaceWith(e));
        return { node: e, before };
      }),
    };
  }

  /** @param {Node} edited @returns {Place[] | undefined} nothing if the rest of the page did more than move */
  function displacedBy(edited) {
    /** @type {Place[]} */
    const displaced = [];
    /** @param {Box} box */
    const foot = (box) => ({ ...box, y: box.y + box.height - 4, height: 4 });
    for (const [node, from] of start) {
      const to = boxOf(node);
      const [wider, taller] = [to.width - from.width, to.height - from.height].map((by) => Math.abs(by) > 0.5);
      if ((wider || taller) && edited.contains(node)) continue;
      if ((wider || taller) && node.childNodes.length === 0 && isInside(from)) return undefined;
      if (wider) continue;
      // Of a box that grows round its content, the lower edge moves.
      const [before, after] = taller ? [foot(from), foot(to)] : [from, to];
      const isMoved = Math.hypot(after.x - before.x, after.y - before.y) > 0.5;
      if (isMoved && Math.min(before.y, after.y) < shown.height) displaced.push({ before, after });
    }
    return displaced;
  }

  return {
    frame,
    /** Where each text in the frame is. */
    texts: () => [...start].filter(([node, box]) => node instanceof Text && overlap(box, { ...shown, x: 0, y: 0 }))
      .map(([, box]) => box),
    undo: () => undoings.splice(0).reverse().forEach((undo) => undo()),
    /**
     * @param {{edit: string, which: number, amount: number}} step as in edits.js
     * @returns {Outcome | undefined} nothing if the edit has no plain truth here
     */
    apply({ edit, which, amount }) {
      const edited = editsBy(which, amount)[edit]();
      const displaced = edited && displacedBy(edited.node);
      if (!edited || !displaced || frame().y !== shown.y) return undefined;
      const change = { before: edited.before, after: edited.after?.() };
      if (change.after && !isInside(change.after)) return undefined;
      return { change, displaced: [...displaced, ...edited.pushed ?? []] };
    },
  };
}
