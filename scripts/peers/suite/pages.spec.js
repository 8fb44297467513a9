// @ts-check
// Without RELEASE, this takes the snapshots. With it, three of the pages have changed, and their tests fail.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "playwright/test";

/** @type {Record<string, (() => void) | undefined>} what the release does to each page */
const pages = {
  cards: () => { document.querySelector(".h5").textContent = "$46,000"; },
  login: () => { document.querySelector(".btn-primary").style.background = "#1cc88a"; },
  register: undefined,
  tables: () => document.querySelector(".card").insertAdjacentHTML("beforebegin",
    '<div class="alert alert-danger">Export failed: error 502</div>'),
};

for (const [name, change] of Object.entries(pages)) {
  test(name, async ({ page }) => {
    await page.goto(pathToFileURL(join(String(process.env.SITE), `${name}.html`)).href);
    if (process.env.RELEASE && change) await page.evaluate(change);
    expect(await page.screenshot({ animations: "disabled" })).toMatchSnapshot(`${name}.png`);
  });
}
