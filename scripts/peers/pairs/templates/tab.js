// @ts-check
import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import sharp from "sharp";
import { editorOf } from "./editor.js";

/** @typedef {{png: Buffer, data: Buffer, width: number, height: number}} Shot the data is RGB */

const installed = join(import.meta.dirname, "../../../templates/node_modules");
const origin = "http://template.test";
const stillness = `*, ::before, ::after {
  animation: none !important; transition: none !important; caret-color: transparent !important;
  scroll-behavior: auto !important; overflow-anchor: none !important }`;

/** Stands in for a picture that we lack, where Chromium would draw a sign that differs from one scale to another.
 * It takes the size that a placeholder's address names. @param {URL} url */
function standIn(url) {
  const [, width = 64, height = 64] = url.pathname.match(/\b(\d+)x(\d+)\b/) ?? [];
  const body = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">
    <linearGradient id="g" y2="1"><stop stop-color="#c9d3de"/><stop offset="1" stop-color="#8696a9"/></linearGradient>
    <rect width="100%" height="100%" fill="url(#g)"/><circle cx="68%" cy="32%" r="12%" fill="#e8edf2"/>
    <ellipse cx="35%" cy="100%" rx="55%" ry="38%" fill="#718297"/></svg>`;
  return { contentType: "image/svg+xml", body };
}

/** Runs before a page's own scripts. */
function steady() {
  // A screenshot beyond the window resizes it for a moment, and some pages then fold their side bars.
  addEventListener("resize", (event) => event.stopImmediatePropagation(), true);
  let state = 1;
  Math.random = () => (state = state * 48271 % 2147483647) / 2147483647;
}

/**
 * Opens a page with no network, lets its scripts finish drawing, and stops its clock.
 * @param {import("playwright-core").Browser} browser
 * @param {import("./views.js").Template} template
 * @param {import("./views.js").View} view
 * @param {number} scale
 */
export async function openTab(browser, template, view, scale) {
  const colorScheme = view.dark ? "dark" : "light";
  const tab = await browser.newPage({ viewport: null, colorScheme, serviceWorkers: "block", timezoneId: "UTC" });
  // Playwright's own screenshots take several times as long.
  const devtools = await tab.context().newCDPSession(tab);
  const window = { width: 1280, height: 760, deviceScaleFactor: scale, mobile: false };
  await devtools.send("Emulation.setDeviceMetricsOverride", window);
  let [requests, awaited] = [0, 0];
  await tab.route("**", (route) => {
    requests++;
    const request = route.request(), type = request.resourceType(), url = new URL(request.url());
    if (template.scriptless && type === "script") return route.abort();
    // Some pages ask for their dependencies under /node_modules.
    const path = [template.root, "", ".."].map((root) => join(installed, root, url.pathname)).find(existsSync);
    if (url.origin === origin && path) return route.fulfill({ path });
    if (type === "image") return route.fulfill(standIn(url));
    const isFrame = type === "document" && request.frame().parentFrame();
    return isFrame ? route.fulfill({ contentType: "text/html", body: "" }) : route.abort();
  });
  /** Waits until the page stops asking for files. Playwright's "networkidle" never comes on some pages. */
  async function quiet() {
    for (let known = -1; known < requests;) {
      known = requests;
      await tab.evaluate(() => (document.body.getBoundingClientRect(), document.fonts.ready));
      await setTimeout(known > awaited ? 200 : 0);
      awaited = known;
    }
  }
  await tab.addInitScript(steady);
  await tab.clock.install({ time: "2025-03-04T09:00Z" });
  await tab.clock.pauseAt("2025-03-04T10:00Z");
  await tab.goto(`${origin}/${view.page}`);
  for (const style of template.styles ?? []) await tab.addStyleTag({ url: `/${style}` });
  await tab.addStyleTag({ content: stillness + (template.css ?? "") });
  for (let second = 0; second < 4; second++) {
    await quiet();
    await tab.clock.fastForward(1000);
  }
  await quiet();
  /** @type {import("playwright-core").JSHandle<import("./editor.js").Editor>} */
  const editor = await tab.evaluateHandle(`(${editorOf})(${JSON.stringify(view.frame)}, ${view.scroll})`);

  /** @returns {Promise<Shot>} */
  async function shoot() {
    const clip = view.frame ? { ...await editor.evaluate((e) => e.frame()), scale: 1 } : undefined;
    const request = { clip, captureBeyondViewport: Boolean(clip), optimizeForSpeed: true };
    const png = Buffer.from((await devtools.send("Page.captureScreenshot", request)).data, "base64");
    const { data, info } = await sharp(png).removeAlpha().raw().toBuffer({ resolveWithObject: true });
    return { png, data, width: info.width, height: info.height };
  }

  /** A page may still be drawing, so this waits for two screenshots that are the same. */
  async function settled() {
    for (let last = await shoot(), tries = 0; tries < 5; tries++) {
      const next = await shoot();
      if (next.data.equals(last.data)) return next;
      last = next;
    }
    throw new Error(`${view.page} does not keep still`);
  }
  return { scale, editor, shoot, unedited: await settled(), close: () => tab.close() };
}
