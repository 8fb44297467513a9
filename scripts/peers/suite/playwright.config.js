// @ts-check
// A project's visual tests, for Playwright's own runner. CHROMIUM is the browser, SITE the folder of the SB Admin 2
// template, and PROJECT gets the snapshots and the results.
import { join } from "node:path";
import { defineConfig } from "playwright/test";
import { offline } from "../pairs/browser.js";

const project = String(process.env.PROJECT);

export default defineConfig({
  outputDir: join(project, "test-results"),
  snapshotDir: join(project, "tests"),
  reporter: "line",
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 60_000 },
  use: { launchOptions: { executablePath: process.env.CHROMIUM, args: offline } },
});
