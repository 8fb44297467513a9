#!/usr/bin/env bash
# Builds everything, and publishes the npm packages under the account that npm is logged in to.
# Usage: scripts/publish.sh
set -euo pipefail
cd "$(dirname "$0")/.."

# Somebody who asks for --help or --dry-run must not publish.
if [ $# -gt 0 ]; then
  echo 'publish.sh: it takes no arguments; to build without publishing, run scripts/package.sh' >&2
  exit 2
fi
if [ ! -s LICENSE ] || grep -q '"private"' scripts/npm/package.json; then
  echo 'publish.sh: first add LICENSE, and put "license" in place of "private" in scripts/npm/package.json' >&2
  exit 1
fi
scripts/package.sh
# The launcher goes last, so that it never names a package that somebody else could still take.
for tarball in ./dist/npm/viewimage-server-{darwin,linux,win32}-*.tgz ./dist/npm/viewimage-server-[0-9]*.tgz; do
  npm publish "$tarball"
done
