#!/usr/bin/env bash
# Remakes docs/pictures from the made-up files of make-examples.sh. Needs what that does, and jq.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go build -o "$work/server" ./cmd/viewimage-server

scripts/make-examples.sh "$work"

# call TOOL ARGUMENTS NAME
call() {
  jq -n --arg name "$1" --argjson arguments "$2" \
    '{jsonrpc: "2.0", id: 1, method: "tools/call", params: {$name, $arguments}}' |
    "$work/server" --cwd "$work" | jq -r 'select(.id) | .result.content[0].image_url | sub(".*,"; "")' | base64 -d |
    convert - -strip -dither None -colors 64 "PNG8:docs/pictures/$3.png"
}
mkdir -p docs/pictures
call view_image '{"path": "after.png"}' overview
call inspect_image '{"path": "after.png",
  "region": {"x": 3180, "y": 660, "width": 350, "height": 170}, "grid": true}' region
call compare_images '{"before": "before.png", "after": "after.png"}' compare
call inspect_image '{"path": "run", "max_side": 900}' folder
call inspect_image '{"path": "bug.mp4", "max_side": 900}' recording
call inspect_image '{"path": "terms.pdf", "page": 212,
  "region": {"x": 50, "y": 290, "width": 330, "height": 200}, "max_side": 600}' clause
call inspect_image '{"path": "deck.pptx", "page": 7, "max_side": 600}' slide
call view_image '{"path": "depth.png"}' depth
