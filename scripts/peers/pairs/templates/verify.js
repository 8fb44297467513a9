// @ts-check
// Checks what the page says of an edit against two screenshots without noise.

/**
 * @typedef {import("../edits.js").Box} Box
 * @typedef {import("./editor.js").Place} Place
 * @typedef {import("./tab.js").Shot} Shot
 */

const unseenLevels = 4; // a gradient that stretches with the page differs by this much
const seenLevels = 10;
const leastSeenArea = 10; // in CSS pixels, as are the next two
const overhang = 3; // of a glyph beyond its box
const shadow = 24;

/** Calls visit for the pixels in and round a box. @param {Shot} shot @param {Box} box @param {number} margin
 * @param {(x: number, y: number) => void} visit */
function eachPixel({ width, height }, box, margin, visit) {
  const [right, bottom] = [Math.min(width, box.x + box.width + margin), Math.min(height, box.y + box.height + margin)];
  for (let y = Math.max(0, box.y - margin); y < bottom; y++) {
    for (let x = Math.max(0, box.x - margin); x < right; x++) visit(x, y);
  }
}

/** @param {Shot} a @param {Shot} b @param {number} x @param {number} y @returns {number} in levels */
function difference(a, b, x, y) {
  if (y >= a.height || y >= b.height) return 255;
  const i = 3 * (y * a.width + x);
  return Math.max(Math.abs(a.data[i] - b.data[i]), Math.abs(a.data[i + 1] - b.data[i + 1]),
    Math.abs(a.data[i + 2] - b.data[i + 2]));
}

/** Whether a colour lies among those within a pixel of a place, for a move may be by a fraction.
 * @param {Shot} shot @param {number} x @param {number} y @param {Uint8Array} colour */
function isFoundNear(shot, x, y, colour) {
  if (x < 1 || y < 1 || x >= shot.width - 1 || y >= shot.height - 1) return true; // it came into view
  return colour.every((value, channel) => {
    let [least, most] = [255, 0];
    for (let i = 0; i < 9; i++) {
      const near = shot.data[3 * ((y - 1 + Math.floor(i / 3)) * shot.width + x - 1 + i % 3) + channel];
      [least, most] = [Math.min(least, near), Math.max(most, near)];
    }
    return value >= least - unseenLevels && value <= most + unseenLevels;
  });
}

/**
 * Whether the change can be seen, and every other difference is a displacement.
 * @param {Shot} before @param {Shot} after @param {number} scale
 * @param {import("./editor.js").Outcome} outcome in the screenshots' pixels
 * @param {string} edit
 */
export function isTrue(before, after, scale, { change, displaced }, edit) {
  if (before.width !== after.width) return false;
  const { width } = after;
  /** @param {Place} place */
  const boxesOf = (place) => [place.before, place.after].filter((box) => box !== undefined);
  let seen = 0;
  eachPixel(after, boxesOf(change)[0], 0, (x, y) => (seen += Number(difference(before, after, x, y) >= seenLevels)));
  if (seen < leastSeenArea * scale ** 2) return false;
  // A fill or a border under a gradient only smooths the corners, which nobody can see.
  const mayBeCovered = edit === "border" || edit === "shade";
  if (mayBeCovered && seen < boxesOf(change)[0].width + boxesOf(change)[0].height) return false;

  // For each pixel: must stay, may be anything (such as uncovered ground), or is the first or a later displacement.
  const [stays, free, firstMove] = [0, 1, 2];
  const roles = new Uint16Array(width * after.height);
  /** @param {Box} box @param {number} margin @param {number} role */
  const assign = (box, margin, role) =>
    eachPixel(after, box, Math.ceil(margin * scale), (x, y) => (roles[y * width + x] = role));
  const comesOrGoes = boxesOf(change).length === 1;
  for (const box of displaced.flatMap(boxesOf)) assign(box, comesOrGoes ? shadow : overhang, free);
  for (const box of boxesOf(change)) assign(box, comesOrGoes ? shadow : overhang, free);
  const moves = displaced.map(boxesOf);
  moves.forEach(([, to], i) => assign(to, 0, firstMove + i));
  if (change.after) assign(change.after, overhang, free);

  for (let y = 0; y < after.height; y++) {
    for (let x = 0; x < width; x++) {
      const i = y * width + x;
      if (roles[i] === free || y >= before.height && roles[i] === stays) continue;
      if (difference(before, after, x, y) <= (moves.length > 0 ? unseenLevels : 0)) continue;
      if (roles[i] === stays) return false;
      const [from, to] = moves[roles[i] - firstMove];
      const colour = after.data.subarray(3 * i, 3 * i + 3);
      if (!isFoundNear(before, x - to.x + from.x, y - to.y + from.y, colour)) return false;
    }
  }
  return true;
}
