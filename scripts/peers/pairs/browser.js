// @ts-check
import { chromium } from "playwright-core";

/** The arguments that keep Chromium off the network. */
export const offline = ["--disable-gpu", "--disable-quic", "--disable-background-networking",
  "--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND"];

/** Starts a Chromium that reaches no network. @param {string} executablePath @param {string[]} more arguments */
export function launch(executablePath, ...more) {
  return chromium.launch({ executablePath, args: [...offline, ...more] });
}
