// @ts-check
// Renders pairs of screenshots of other people's pages, in the form that render.js gives them.
// Usage: node render-templates.js CHROMIUM FOLDER tune|test [SEED [VIEWS]]
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import sharp from "sharp";
import { launch } from "./browser.js";
import { Random } from "./random.js";
import { openTab } from "./templates/tab.js";
import { isTrue } from "./templates/verify.js";
import { halves } from "./templates/views.js";

/**
 * @typedef {import("./edits.js").Box} Box
 * @typedef {import("./templates/editor.js").Place} Place
 * @typedef {import("./templates/tab.js").Shot} Shot
 * @typedef {Awaited<ReturnType<typeof openTab>>} Tab
 */

const edits = ["removed", "digit", "rule", "shade", "icon", "move", "added", "weight", "badge", "border", "word",
  "nudge", "banner", "ink", "divider", "size", "hairline"];
/** Each view gives a pair under each of these, and two pairs that differ by noise alone. */
const noises = ["plain", "plain", "jpeg-both", "jpeg-one", "scale", "scale"];
const triesPerEdit = 4;

const [executablePath, folder, half, seed = "1", mostViews = "Infinity"] = process.argv.slice(2);
if (half !== "tune" && half !== "test") {
  throw new Error("usage: node render-templates.js CHROMIUM FOLDER tune|test [SEED [VIEWS]]");
}

/** @param {Box | undefined} box @param {number} scale @returns {Box | undefined} */
function scaled(box, scale) {
  if (!box) return undefined;
  const [x, y, right, bottom] = [box.x, box.y, box.x + box.width, box.y + box.height].map((v) => Math.round(v * scale));
  return { x, y, width: right - x, height: bottom - y };
}

/** @param {number} from @param {number} to @returns {(place: Place) => Place} */
const atScales = (from, to) => ({ before, after }) => ({ before: scaled(before, from), after: scaled(after, to) });

/** Tries an edit in a few places, until the screenshot bears its truth out.
 * @param {Random} r @param {Tab} tab @param {string} edit */
async function tryEdit(r, tab, edit) {
  const inPixels = atScales(tab.scale, tab.scale);
  for (let i = 0; i < triesPerEdit; i++) {
    const step = { edit, which: r.fraction(), amount: r.fraction() };
    const outcome = await tab.editor.evaluate((editor, step) => editor.apply(step), step);
    const shot = outcome && await tab.shoot();
    await tab.editor.evaluate((editor) => editor.undo());
    if (!outcome || !shot) continue;
    const claim = { change: inPixels(outcome.change), displaced: outcome.displaced.map(inPixels) };
    if (isTrue(tab.unedited, shot, tab.scale, claim, edit)) return { edit, shot, ...outcome };
  }
}

/**
 * @param {Random} r @param {string} layout @param {number} number @param {string} noise @param {Tab[]} tabs
 * @param {Awaited<ReturnType<typeof tryEdit>>} [edited]
 */
async function writePair(r, layout, number, noise, [from, to], edited) {
  const edit = edited?.edit ?? "none";
  const path = join(folder, half, `${layout}-${number}-${edit}-${noise}`);
  await mkdir(path, { recursive: true });
  /** @param {string} side @param {Shot} shot @param {boolean} lossy */
  const save = async (side, { png }, lossy) => {
    const file = side + (lossy ? ".jpg" : ".png");
    await writeFile(join(path, file), lossy ? await sharp(png).jpeg({ quality: r.between(75, 90) }).toBuffer() : png);
    return file;
  };
  const inPixels = atScales(from.scale, to.scale);
  await writeFile(join(path, "truth.json"), JSON.stringify({
    layout, edit, noise: noise === "scale" ? `${Math.max(from.scale, to.scale)}x` : noise,
    before: { file: await save("before", from.unedited, noise === "jpeg-both"), scale: from.scale },
    after: { file: await save("after", edited?.shot ?? to.unedited, noise.startsWith("jpeg")), scale: to.scale },
    changes: edited ? [{ edit, ...inPixels(edited.change) }] : [],
    displaced: edited?.displaced.map(inPixels) ?? [],
  }));
}

/** Whether each text is within a pixel of the same place in both tabs. @param {Tab[]} tabs */
async function areAlike(tabs) {
  const [a, b] = await Promise.all(tabs.map((tab) => tab.editor.evaluate((editor) => editor.texts())));
  return a.length === b.length && a.every(({ x, y }, i) => Math.abs(x - b[i].x) <= 1 && Math.abs(y - b[i].y) <= 1);
}

/** How often each edit has been made. Not every page allows every edit, so the rarest is tried first. */
const made = Object.fromEntries(edits.map((edit) => [edit, 0]));

/** @param {string} layout @param {Tab} plain @param {Tab} dense */
async function renderView(layout, plain, dense) {
  const r = new Random(`${seed} ${layout}`);
  // A page that is laid out differently at another scale differs by more than noise.
  const isScalable = await areAlike([plain, dense]);
  /** @param {string} noise */
  const allowed = (noise) => noise !== "scale" || isScalable ? noise : "jpeg-one";
  /** @param {string} noise */
  const tabsFor = (noise) => noise !== "scale" ? [plain, plain] : r.fraction() < 0.5 ? [plain, dense] : [dense, plain];
  const untried = edits.toSorted((a, b) => made[a] - made[b]);
  const first = r.between(0, noises.length - 1);
  for (let i = 0; i < noises.length; i++) {
    const noise = allowed(noises[(first + i) % noises.length]);
    const tabs = tabsFor(noise);
    for (let edit; (edit = untried.shift());) {
      const edited = await tryEdit(r, tabs[1], edit);
      if (!edited) continue;
      made[edit]++;
      await writePair(r, layout, i, noise, tabs, edited);
      break;
    }
  }
  for (const [i, noise] of [r.pick(["jpeg-both", "jpeg-one"]), allowed("scale")].entries()) {
    await writePair(r, layout, noises.length + i, noise, tabsFor(noise));
  }
}

// The templates take turns, so that the first few views are a fair slice.
const views = Object.entries(halves[half])
  .flatMap(([name, template]) => template.views.map((view, turn) => ({ name, template, view, turn })))
  .sort((a, b) => a.turn - b.turn).slice(0, Number(mostViews));
// Drawing only the part of a tile that changed would leave traces of an edit that was undone.
const browser = await launch(executablePath, "--disable-partial-raster");
try {
  for (const [i, { name, template, view, turn }] of views.entries()) {
    const scales = [1, (i + turn) % 2 ? 1.5 : 2];
    const [plain, dense] = await Promise.all(scales.map((scale) => openTab(browser, template, view, scale)));
    await renderView(`${name}.${turn}`, plain, dense);
    await Promise.all([plain.close(), dense.close()]);
  }
} finally {
  await browser.close();
}
