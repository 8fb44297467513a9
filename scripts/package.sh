#!/usr/bin/env bash
# Builds the archives, the MCP bundles and the npm packages into dist/, or into FOLDER (relative to the clone).
# It needs Go and what notices.sh needs. The version is in npm/package.json.
# Usage: scripts/package.sh [--this-system] [--output FOLDER]
set -euo pipefail
cd "$(dirname "$0")/.."

notices=$(mktemp)
trap 'rm -f "$notices"' EXIT
scripts/notices.sh "$notices"
go run ./scripts/pack --notices "$notices" "$@"
