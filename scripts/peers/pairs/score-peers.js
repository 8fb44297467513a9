// @ts-check
// Scores odiff and pixelmatch, each at its default threshold and forgiving anti-aliasing, on rendered pairs.
// Usage: node score-peers.js FOLDER/HALF
//
// The rule is that of prep/internal/diff/scores_test.go. These programs only mark pixels, so the pixels are grouped
// into boxes, and a box may stand for any kind of change, and for a move of any distance.
import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compare } from "odiff-bin";
import pixelmatch from "pixelmatch";
import sharp from "sharp";

/**
 * @typedef {import("./edits.js").Box} Box
 * @typedef {{edit: string, before?: Box, after?: Box}} Element
 * @typedef {{file: string, scale: number}} Side
 * @typedef {{edit: string, noise: string, before: Side, after: Side, changes: Element[], displaced: Element[]}} Truth
 * @typedef {{data: Uint8Array, width: number, height: number}} Pixels RGBA; in a mask, what is unchanged is clear
 */

const mostAnswers = 3;
const boxMargin = 12;
const wholeElementEdits = ["shade", "nudge", "move", "banner", "added", "removed"];

/** @param {string} path @returns {Promise<Pixels>} */
async function load(path) {
  const { data, info } = await sharp(path).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}

/** @param {Pixels} picture @param {number} width @param {number} height */
function padded(picture, width, height) {
  const data = new Uint8Array(4 * width * height).fill(255);
  const stride = 4 * picture.width;
  for (let y = 0; y < picture.height; y++) data.set(picture.data.subarray(y * stride, (y + 1) * stride), 4 * y * width);
  return data;
}

sharp.cache(false); // odiff's mask is written over for each pair
const scratch = await mkdtemp(join(tmpdir(), "peers-"));

/** @type {Record<string, (before: string, after: string) => Promise<Pixels | undefined>>} */
const peers = {
  async odiff(before, after) {
    const mask = join(scratch, "mask.png");
    const result = await compare(before, after, mask, { antialiasing: true, outputDiffMask: true });
    return result.match ? undefined : load(mask);
  },
  // It refuses pictures of unequal size, so the smaller is padded.
  async pixelmatch(before, after) {
    const [a, b] = [await load(before), await load(after)];
    const [width, height] = [Math.max(a.width, b.width), Math.max(a.height, b.height)];
    const data = new Uint8Array(4 * width * height);
    pixelmatch(padded(a, width, height), padded(b, width, height), data, width, height, { diffMask: true });
    return { data, width, height };
  },
};

/** @param {Box} box */
const area = (box) => box.width * box.height;

/** @param {Box} box @param {number} by @returns {Box} */
function grown({ x, y, width, height }, by) {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
}

/** @param {Box} a @param {Box} b @returns {Box} */
function union(a, b) {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  const [right, bottom] = [Math.max(a.x + a.width, b.x + b.width), Math.max(a.y + a.height, b.y + b.height)];
  return { x, y, width: right - x, height: bottom - y };
}

/** @param {Box} a @param {Box} b @returns {number} the area that they share */
function overlap(a, b) {
  const both = union(a, b);
  return Math.max(0, a.width + b.width - both.width) * Math.max(0, a.height + b.height - both.height);
}

/** Groups the marked pixels that lie within the margin of each other. @param {Pixels} mask @returns {Box[]} */
function boxesOf({ data, width, height }) {
  /** @type {Box[]} */
  let boxes = [];
  for (let y = 0; y < height; y++) {
    /** @type {Box[]} */
    const runs = [];
    for (let x = 0; x < width; x++) {
      if (data[4 * (y * width + x) + 3] === 0) continue;
      const last = runs.at(-1);
      if (last && x - last.x - last.width < boxMargin) last.width = x + 1 - last.x;
      else runs.push({ x, y, width: 1, height: 1 });
    }
    for (const run of runs) {
      const near = boxes.filter((box) => overlap(box, grown(run, boxMargin)) > 0);
      boxes = [...boxes.filter((box) => !near.includes(box)), near.reduce(union, run)];
    }
  }
  return boxes;
}

/** @param {Element} element @returns {Box[]} */
const sides = ({ before, after }) => [before, after].filter((box) => box !== undefined);

/** @param {Truth} truth @param {Box[]} reports */
function isRight(truth, reports) {
  const margin = boxMargin * truth.after.scale;
  /** @param {Box} got @param {Box} want */
  const fits = (got, want) => overlap(got, want) > 0 && area(got) <= 2 * area(grown(want, margin));
  /** @param {Box} got @param {Element} want */
  const answers = (got, want) => fits(got, sides(want).reduce(union));
  /** @param {Element} want */
  const isAnswered = (want) => {
    const found = reports.filter((got) => answers(got, want));
    if (found.length === 0 || found.length > mostAnswers) return false;
    const spansEnough = sides(want).some((box) => 4 * overlap(found.reduce(union), box) >= area(box));
    return spansEnough || !wholeElementEdits.includes(want.edit);
  };
  const displaced = truth.displaced.flatMap(sides);
  /** @param {Box} got */
  const isDisplacement = (got) => displaced.some((box) => overlap(got, box) > 0) && fits(got, displaced.reduce(union));
  return truth.changes.every(isAnswered) &&
    reports.every((got) => truth.changes.some((want) => answers(got, want)) || isDisplacement(got));
}

/** @type {Record<string, Record<string, number>>} */
const table = {};

/** @param {string} group @param {string} column @param {boolean} yes */
function count(group, column, yes) {
  table[group] ??= {};
  table[group][column] = (table[group][column] ?? 0) + Number(yes);
}

const folder = process.argv[2];
for (const name of await readdir(folder)) {
  /** @type {Truth} */
  const truth = JSON.parse(await readFile(join(folder, name, "truth.json"), "utf8"));
  const groups = [`edit ${truth.edit}`, `noise ${truth.noise}`, "total"];
  const isNoise = truth.changes.length === 0;
  const isForgivable = truth.edit === "nudge" && truth.before.scale !== truth.after.scale;
  for (const group of groups) count(group, "pairs", true);
  for (const [peer, mark] of Object.entries(peers)) {
    const mask = await mark(join(folder, name, truth.before.file), join(folder, name, truth.after.file));
    const reports = mask ? boxesOf(mask) : [];
    for (const group of groups) {
      count(group, `${peer} right`, isRight(truth, reports));
      count(group, `${peer} saw nothing`, !isNoise && !isForgivable && reports.length === 0);
      count(group, `${peer} saw noise`, isNoise && reports.length > 0);
    }
  }
}
await rm(scratch, { recursive: true });
console.table(Object.fromEntries(Object.keys(table).sort().map((group) => [group, table[group]])));
