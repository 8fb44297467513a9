#!/usr/bin/env bash
# Builds the archives, the MCP bundles and the npm packages into dist/, or into FOLDER (relative to the clone).
# It needs Go and what notices.sh needs. The version is in npm/package.json.
set -euo pipefail
cd "$(dirname "$0")/.."

# This comes before the notices, which may start a large download.
if [[ " $* " == *" --help "* || " $* " == *" -h "* ]]; then
  echo 'Usage: scripts/package.sh [--this-system] [--output FOLDER]'
  exit
fi

notices=$(mktemp)
trap 'rm -f "$notices"' EXIT
scripts/notices.sh "$notices"
go run ./scripts/pack --notices "$notices" "$@"
