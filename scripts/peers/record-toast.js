// @ts-check
// Takes the stills of a film of Material Dashboard's page of notifications: it scrolls to its buttons, and a click
// raises the template's own toast. Unlike a live recording, stills give the same times on a busy machine.
// Usage: node record-toast.js CHROMIUM PAGE FOLDER.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launch } from "./pairs/browser.js";

const [executablePath, page, folder] = process.argv.slice(2);
const browser = await launch(executablePath);
try {
  const tab = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  /** @param {string} name */
  const shoot = (name) => tab.screenshot({ path: join(folder, `${name}.png`), animations: "disabled" });
  await tab.goto(pathToFileURL(page).href);
  await tab.addStyleTag({ content: "* { scroll-behavior: auto !important }" });
  await shoot("top");
  const button = tab.locator("[data-target=successToast]");
  await button.scrollIntoViewIfNeeded();
  await shoot("scrolled");
  await tab.evaluate(() => { document.querySelector("#successToast").dataset.bsAutohide = "false"; });
  await button.click();
  await tab.locator("#successToast.show:not(.showing)").waitFor();
  await shoot("toast");
  await tab.locator("#successToast").evaluate((toast) => toast.remove());
  await shoot("gone");
} finally {
  await browser.close();
}
