// @ts-check
// Renders screenshots of other people's pages, each with a JSON file of the labels that a person can read in it.
// Usage: node render-labels.js CHROMIUM FOLDER TEMPLATE.VIEW[@SCALE]...
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { launch } from "./browser.js";
import { openTab } from "./templates/tab.js";
import { halves } from "./templates/views.js";

/**
 * Runs in the page. A label is a text of one line, of 12 px or more, with two letters or digits, that nothing covers.
 * @param {import("./templates/editor.js").Editor} editor
 * @param {{isFramed: boolean, scale: number}} options
 */
function labelsOf(editor, { isFramed, scale }) {
  const frame = isFramed ? editor.frame() : { x: scrollX, y: scrollY, width: innerWidth, height: innerHeight };
  const labels = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode());) {
    const parent = node.parentElement, text = (node.textContent ?? "").replace(/\s+/g, " ").trim();
    if (!parent?.checkVisibility({ opacityProperty: true, visibilityProperty: true })) continue;
    const style = getComputedStyle(parent), size = parseFloat(style.fontSize);
    if (size < 12 || /icon/i.test(style.fontFamily) || !/[a-z\d].*[a-z\d]/i.test(text)) continue;
    const range = document.createRange();
    range.selectNodeContents(node);
    const lines = [...range.getClientRects()].filter((line) => line.width > 1);
    if (lines.length !== 1) continue;
    const [{ left, right, top, width, height }] = lines;
    const [x, y] = [left + scrollX - frame.x, top + scrollY - frame.y];
    if (x < 0 || y < 0 || x + width > frame.width || y + height > frame.height) continue;
    /** @param {number} at */
    const isShown = (at) => parent.contains(document.elementFromPoint(at, top + height / 2));
    const isBelowWindow = top + height / 2 >= innerHeight;
    if (isBelowWindow ? parent.getBoundingClientRect().width <= 1 : ![left + 1, right - 1].every(isShown)) continue;
    labels.push({ text, box: [x, y, x + width, y + height].map((v) => Math.round(v * scale)) });
  }
  return labels;
}

const [executablePath, folder, ...names] = process.argv.slice(2);
await mkdir(folder, { recursive: true });
const browser = await launch(executablePath);
try {
  for (const name of names) {
    const [layout, density = "1"] = name.split("@"), [templateName, turn] = layout.split(".");
    const template = { ...halves.tune, ...halves.test }[templateName], view = template.views[Number(turn)];
    const tab = await openTab(browser, template, view, Number(density));
    const labels = await tab.editor.evaluate(labelsOf, { isFramed: Boolean(view.frame), scale: tab.scale });
    await writeFile(join(folder, `${name}.png`), tab.unedited.png);
    await writeFile(join(folder, `${name}.json`), JSON.stringify(labels));
    await tab.close();
  }
} finally {
  await browser.close();
}
