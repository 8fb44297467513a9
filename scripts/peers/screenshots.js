// @ts-check
// Takes Playwright's full-page screenshots of local pages, as a project's own tests would.
// Usage: node screenshots.js CHROMIUM ROOT JOBS, where JOBS is a JSON list of Job.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { launch } from "./pairs/browser.js";

/** @typedef {{page: string, output: string, width: number, height: number, scale: number}} Job */

const [executablePath, root, jobs] = process.argv.slice(2);
const origin = "http://page.test";
const browser = await launch(executablePath);

/** @param {Job} job */
async function shoot({ page, output, width, height, scale }) {
  const tab = await browser.newPage({ viewport: { width, height }, deviceScaleFactor: scale });
  await tab.route("**", (route) => {
    const url = new URL(route.request().url());
    const path = join(root, url.pathname);
    return url.origin === origin && existsSync(path) ? route.fulfill({ path }) : route.abort();
  });
  // A screenshot resizes the window for a moment, and some pages then lay themselves out anew.
  await tab.addInitScript(() => addEventListener("resize", (event) => event.stopImmediatePropagation(), true));
  await tab.goto(`${origin}/${page}`);
  // Charts grow for a second or two.
  for (let last = Buffer.alloc(0), tries = 0; tries < 10; tries++) {
    await tab.waitForTimeout(700);
    const shot = await tab.screenshot({ animations: "disabled" });
    if (shot.equals(last)) break;
    last = Buffer.from(shot);
  }
  await tab.screenshot({ path: output, fullPage: true, animations: "disabled" });
  await tab.close();
}

try {
  const waiting = /** @type {Job[]} */ (JSON.parse(jobs));
  const work = async () => {
    for (let job; (job = waiting.shift());) await shoot(job);
  };
  await Promise.all([work(), work()]);
} finally {
  await browser.close();
}
