// @ts-check
// Renders pairs of screenshots, with the truth about how they differ, into FOLDER/HALF/LAYOUT-EDIT-NOISE.
// Usage: node render.js CHROMIUM FOLDER tune|test [SEED [plain|varied|unseen]]
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { launch } from "./browser.js";
import { apply, measure, prepare } from "./edits.js";
import { banner, html } from "./parts.js";
import { Random } from "./random.js";

/**
 * @typedef {import("./edits.js").Box} Box
 * @typedef {{scale: number, offset?: number, quality?: number}} Camera a quality asks for JPEG
 * @typedef {{file: string, scale: number, boxes: Record<string, Box>}} Shot
 */

const edits = ["none", "digit", "word", "shade", "ink", "size", "nudge", "move", "banner", "added", "removed", "two"];

/** The cameras before and after. @type {Record<string, (r: Random) => Camera[]>} */
const noises = {
  plain: () => [{ scale: 1 }, { scale: 1 }],
  jpeg: (r) => [r.pick([undefined, r.between(75, 90)]), r.between(75, 90)].map((quality) => ({ scale: 1, quality })),
  scale: (r) => {
    const cameras = [{ scale: 1 }, { scale: r.pick([1.25, 1.5, 2]) }];
    return r.fraction() < 0.25 ? cameras.reverse() : cameras;
  },
  offset: () => [{ scale: 1 }, { scale: 1, offset: 0.35 }],
};

const [executablePath, folder, half, seed = "1", family = "plain"] = process.argv.slice(2);
if (half !== "tune" && half !== "test") {
  throw new Error("usage: node render.js CHROMIUM FOLDER tune|test [SEED [plain|varied|unseen]]");
}
/** @type {{layouts: Record<string, (r: Random) => import("./parts.js").Layout>}} */
const { layouts } = await import(`./layouts/${family}.js`);
const browser = await launch(executablePath);
/** @type {Map<number, import("playwright-core").Page>} */
const tabs = new Map();

/** @param {number} scale */
async function tabAt(scale) {
  const viewport = { width: 1000, height: 700 };
  const tab = tabs.get(scale) ?? await browser.newPage({ viewport, deviceScaleFactor: scale });
  tabs.set(scale, tab);
  return tab;
}

/** @param {Random} r @param {string} edit @param {string} spare @returns {import("./edits.js").Step[]} */
function plan(r, edit, spare) {
  const two = [r.pick(["banner", "added", "removed", "move"]), r.pick(["digit", "word", "shade", "ink"])];
  return ({ none: [], two }[edit] ?? [edit]).map((edit) => (
    { edit, which: r.fraction(), amount: r.fraction(), markup: edit === "banner" ? banner(r) : spare }));
}

/** @param {Shot} shot @param {string} id @returns {Box | undefined} in the file's pixels */
function boxIn({ boxes, scale }, id) {
  if (!boxes[id]) return undefined;
  const { x, y, width, height } = boxes[id];
  const [left, top, right, bottom] = [x, y, x + width, y + height].map((v) => Math.round(v * scale));
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** @param {string} layoutName @param {string} edit @param {string} noise */
async function renderPair(layoutName, edit, noise) {
  const name = `${layoutName}-${edit}-${noise}`;
  const r = new Random(`${seed} ${name}`);
  const layout = layouts[layoutName](r);
  const content = html(r, layout);
  const cameras = noises[noise](r);
  const steps = plan(r, edit, layout.spare);
  const path = join(folder, half, name);
  await mkdir(path, { recursive: true });

  /** @param {string} side @param {Camera} camera @returns {Promise<Shot>} */
  const shoot = async (side, { scale, offset, quality }) => {
    const tab = await tabAt(scale);
    const boxes = await tab.evaluate(measure);
    if (offset) await tab.addStyleTag({ content: `body{transform:translate(${offset}px,${offset}px)}` });
    const file = side + (quality ? ".jpg" : ".png");
    await tab.screenshot({ path: join(path, file), quality, fullPage: layout.fullPage, caret: "initial" });
    return { file, scale, boxes };
  };
  for (const scale of new Set(cameras.map((camera) => camera.scale))) {
    const tab = await tabAt(scale);
    await tab.setContent(content);
    await tab.evaluate(prepare, layout.scroll ?? 0);
  }
  const before = await shoot("before", cameras[0]);
  // Layout differs a little between scales. That is noise, so displacement is measured within one tab.
  const editedTab = await tabAt(cameras[1].scale);
  const unedited = await editedTab.evaluate(measure);
  /** @type {string[]} */
  const ids = [];
  for (const step of steps) ids.push(await editedTab.evaluate(apply, step));
  const after = await shoot("after", cameras[1]);

  /** @param {string} id */
  const boxes = (id) => ({ before: boxIn(before, id), after: boxIn(after, id) });
  /** @param {string} id */
  const isDisplaced = (id) => {
    const [from, to] = [unedited[id], after.boxes[id]];
    return to && Math.hypot(to.x - from.x, to.y - from.y) > 0.5;
  };
  const truth = {
    layout: layoutName, edit, noise,
    before: { file: before.file, scale: before.scale },
    after: { file: after.file, scale: after.scale },
    changes: steps.map(({ edit }, i) => ({ edit, ...boxes(ids[i]) })),
    displaced: Object.keys(before.boxes).filter(isDisplaced).map(boxes),
  };
  await writeFile(join(path, "truth.json"), JSON.stringify(truth));
}

// Each half has every edit of every layout. The noises go round, and the test half is one step ahead.
try {
  for (const [i, layout] of Object.keys(layouts).entries()) {
    for (const [j, edit] of edits.entries()) {
      await renderPair(layout, edit, Object.keys(noises)[(i + j + (half === "test" ? 1 : 0)) % 4]);
    }
  }
} finally {
  await browser.close();
}
