// @ts-check
// Collects the words that are found, in blocks.

/**
 * @typedef {{text: string, box: number[], mark: number} & Placed["word"]} Word
 * @typedef {{column: number, words: Word[]}} Cell
 * @typedef {{kind: string, level?: number, marker?: string, words?: Word[], rows?: Cell[][]}} Block
 */

const mostWords = 200000;

/** @type {Block[]} */
const blocks = [];
/** @type {{role: string, name: string, within: number, takesRoom?: boolean}[]} */
const marks = [];
/** @type {Word[] | undefined} those of the block that is not yet ended */
let current;
let [count, drawn] = [0, false];
/** @type {Piece & {words: Word[], isSpaced: boolean} | undefined} the last word, if it is typed and shown */
let previous;
/** @type {Placed[]} */
const placed = [];

/** @param {Context} c @param {string} role @returns {Context} */
const marked = (c, role, name = "") => ({ ...c, mark: marks.push({ role, name, within: c.mark }) });
/** @param {Context} c @returns {Context} */
const hiding = (c) => c.hidden ? c : { ...marked(c, "hidden"), hidden: true };

/** @param {string} text @param {Box} box @param {Context} c @param {StaticRangeInit} [range] */
function addWord(text, box, c, range) {
  if (++count > mostWords) return;
  if (range && !c.hidden && respace({ text, box, element: c.element }, c) === "raised") {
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
  previous = range && !c.hidden ? { text, box, element: c.element, words, isSpaced: false } : undefined;
  if (word.box === corners && text && isMostlySeen) {
    const drawing = c.element.closest("svg text"); // whose words take no line through them
    if (range && !drawing && !c.isTurned && isInOneLine(range)) Object.assign(word, { isLined: true });
    if (range && c.isInkAlone) Object.assign(word, { isErasable: true });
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
