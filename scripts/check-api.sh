#!/usr/bin/env bash
# Fails if an exported Go name has changed in a way that breaks programs written against a release.
# Usage: scripts/check-api.sh [COMMIT]
set -euo pipefail
cd "$(dirname "$0")/.."
release=${1:-d89f2d0}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

GOBIN=$work go install golang.org/x/exp/cmd/apidiff@v0.0.0-20261121134650-e1094eeca1b5
mkdir "$work/release"
git archive "$release" | tar -x -C "$work/release"
for package in env env/child handler prep schema server; do
  (cd "$work/release" && "$work/apidiff" -w "$work/api" "viewimage/$package")
  "$work/apidiff" -incompatible "$work/api" "viewimage/$package"
done >"$work/breaks"
cat "$work/breaks"
[ ! -s "$work/breaks" ]
