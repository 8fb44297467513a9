// @ts-check
// Finds the tables that a page builds from other elements than table.

/** @typedef {Map<Element, {row: number, column: number}>} Places those of a table's cells */

const tableRoles = "[role=table], [role=grid], [role=treegrid]";
const cellRoles = "[role=cell], [role=gridcell], [role=columnheader], [role=rowheader]";
const notInCells = `h1, h2, h3, h4, h5, li, pre, table, ${tableRoles}`;

/** @param {Element} e @returns {Element[]} those that take room in it */
const boxesIn = (e) => [...e.children].flatMap((child) => {
  const { display, position } = getComputedStyle(child);
  return display === "contents" ? boxesIn(child) : display === "none" || /absolute|fixed/.test(position) ? [] : [child];
});
/** @param {Element} e */
const hasWords = (e) => /\S/.test(e.textContent ?? "");
/** @param {Element} e */
const linesOf = (e) => /** @type {HTMLElement} */ (e).innerText?.match(/\S.*/g) ?? [];
/** @param {Element} e */
const hasOwnWords = (e) => [...e.childNodes].some((n) => n.nodeType === Node.TEXT_NODE && /\S/.test(n.nodeValue ?? ""));

/** @param {Element} e @returns {Element[]} its parts, if it sets them side by side */
function cellsOfRow(e) {
  const cells = hasOwnWords(e) ? [] : boxesIn(e);
  if (cells.length < 2) return [];
  const [a, b] = [cells[0].getBoundingClientRect(), cells[1].getBoundingClientRect()];
  const isBoxed = (/** @type {Element} */ cell) => getComputedStyle(cell).display !== "inline";
  return (a.right < b.left + 2 || b.right < a.left + 2) && cells.every(isBoxed) ? cells : [];
}

/** @param {Element} e @returns {Element[][]} the cells of each run of its rows, which may stand in groups */
function runsOfRows(e) {
  /** @type {Element[][][]} */
  const runs = [[]];
  for (const child of boxesIn(e)) {
    const own = cellsOfRow(child);
    const rows = own.length > 0 ? [own] : boxesIn(child).filter(hasWords).map(cellsOfRow);
    if (rows.length > 0 && rows.every((row) => row.length > 0)) runs[runs.length - 1].push(rows.flat());
    else if (hasWords(child)) runs.push([]);
  }
  return runs.map((run) => run.flat());
}

/** Numbers the bands that boxes lie in. One that spans several is in its first.
 * @param {number[][]} spans from and to @returns {number[]} */
function bandsOf(spans) {
  const bands = spans.map(() => 0);
  let [band, end] = [-1, -Infinity];
  for (const i of [...spans.keys()].sort((a, b) => spans[a][0] - spans[b][0])) {
    const [from, to] = spans[i];
    if (from > end - 2) [band, end] = [band + 1, to];
    [bands[i], end] = [band, Math.min(end, to)];
  }
  return bands;
}

/** @param {Element[]} cells @param {boolean} isRightToLeft @returns {Places} by where they are shown */
function placesOf(cells, isRightToLeft) {
  const shown = cells.map((cell) => ({ cell, box: cell.getBoundingClientRect() })).filter(({ box }) => box.width > 2);
  const boxes = shown.map(({ box }) => box);
  // An empty cell may have no height, and lie on the edge of its row.
  const rows = bandsOf(boxes.map(({ top, bottom }) => [top, Math.max(bottom, top + 8)]));
  const columns = bandsOf(boxes.map(({ left, right }) => isRightToLeft ? [-right, -left] : [left, right]));
  return new Map(shown.map(({ cell }, i) => [cell, { row: rows[i], column: columns[i] }]));
}

/** Whether boxes that nothing calls a table look like one: each is short, and lines up with the top of its column.
 * @param {Places} places */
function looksLikeTable(places) {
  const mostLetters = 200;
  if ([...places.values()].every(({ row }) => row === 0)) return false;
  /** @type {DOMRect[]} */
  const tops = [];
  /** @type {number[]} */
  const filled = [];
  for (const [cell, { row, column }] of places) {
    const box = cell.getBoundingClientRect();
    const top = tops[column] ??= box;
    const linesUp = Math.min(Math.abs(top.left - box.left), Math.abs(top.right - box.right),
      Math.abs(top.left + top.right - box.left - box.right) / 2) < 2;
    const lines = linesOf(cell);
    if (!linesUp || lines.join("").length > mostLetters || lines.length > 2 ||
      cell.matches(`${notInCells}, :has(${notInCells})`)) return false;
    filled[row] = (filled[row] ?? 0) + Number(lines.length > 0);
  }
  const isAlone = new Set([...places.values()].map(({ row, column }) => `${row} ${column}`)).size === places.size;
  return isAlone && filled.filter((count) => count > 1).length > 1;
}

/** @type {Map<Element, {rows: Cell[][], row: number, column: number}>} each cell found so far, and its table's rows */
const builtCells = new Map();
/** @type {Set<Element>} all that is around those */
const holdsCells = new Set();

/** Adds the cells of the tables that an element is or holds. @param {Element} e @param {CSSStyleDeclaration} style */
function findTables(e, style) {
  const isNamed = e.matches(tableRoles) && !e.querySelector("table");
  if (!isNamed && (e.childElementCount < 2 || holdsCells.has(e) || e.closest("svg, pre, math, nav"))) return;
  const own = isNamed ? [...e.querySelectorAll(cellRoles)].filter((cell) => cell.closest(tableRoles) === e) :
    cellsOfRow(e);
  // Cards that wrap are no table. Those of a grid have several lines, or a picture.
  const isCard = (/** @type {Element} */ cell) => linesOf(cell).length > 1 || cell.querySelector("img") !== null;
  if (!isNamed && own.length > 0 && (!style.display.endsWith("grid") || own.some(isCard))) return;
  for (const cells of own.length > 0 ? [own] : runsOfRows(e)) {
    const places = placesOf(cells, style.direction === "rtl");
    if (!isNamed && !looksLikeTable(places)) continue;
    /** @type {Cell[][]} */
    const rows = [];
    for (const [cell, place] of places) {
      builtCells.set(cell, { rows, ...place });
      for (let above = cell.parentElement; above && above !== e; above = above.parentElement) holdsCells.add(above);
    }
  }
}

/** @param {Element} table */
const laysOutPage = (table) => table.querySelector("table") !== null && !table.querySelector(":scope > * > tr > th");
