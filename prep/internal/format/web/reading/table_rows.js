// @ts-check
// Reads tables into rows of cells.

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
  if (rows.length === 0) blocks.push({ kind: "table", rows });
  while (rows.length <= row) rows.push([]);
  const cell = { column, words: [] };
  rows[row].splice(rows[row].findLastIndex((other) => other.column <= column) + 1, 0, cell);
  current = undefined;
  return { ...c, cell: cell.words };
}
