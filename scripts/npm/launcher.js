#!/usr/bin/env node
// @ts-check
// Runs the binary from this system's package, as if the caller had started it.
"use strict";
const { spawn } = require("node:child_process");
const { constants } = require("node:os");
const { name, version } = require("./package.json");

const windows = process.platform === "win32";
/** @type {NodeJS.Signals[]} */
const forwarded = ["SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM"];

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(`${name}: ${message}`);
  process.exit(1);
}

/** @returns {string} */
function findBinary() {
  const holder = `${name}-${process.platform}-${process.arch}`;
  try {
    return require.resolve(`${holder}/${name}${windows ? ".exe" : ""}`);
  } catch {
    return fail(`the package ${holder}, which holds the binary for this system, is not installed.
Install again on this system, without --omit=optional. From tarballs, name ${holder}-${version}.tgz too.
There are binaries for Linux, macOS and Windows, on x64 and arm64.`);
  }
}

/**
 * A killed launcher can pass nothing on, so a shell waits for its pipe to close, and then ends the binary.
 * On Windows, Node's children end with it anyway.
 * @param {import("node:child_process").ChildProcess} child
 */
function endIfOrphaned(child) {
  const watcher = spawn("/bin/sh", ["-c", 'read line; kill "$0"', String(child.pid)], {
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
  });
  watcher.on("error", () => {}); // with no shell, the end of its input still ends a server
  child.on("exit", () => watcher.kill("SIGKILL"));
}

const binary = findBinary();
// These come first, so that no signal falls between the start and them.
// A Windows console signals the binary itself, and kill() would cut its orderly end short.
for (const signal of forwarded) process.on(signal, () => windows || child.kill(signal));
const child = spawn(binary, process.argv.slice(2), { stdio: "inherit" });
if (child.pid && !windows) endIfOrphaned(child);
child.on("error", (error) => fail(`cannot run the binary: ${error.message}`));
child.on("exit", (status, signal) => {
  if (signal) {
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
  }
  process.exit(signal ? 128 + constants.signals[signal] : status);
});
