#!/usr/bin/env bash
# Remakes docs/pictures from a made-up dashboard. Needs rsvg-convert, jq,
# ImageMagick and the DejaVu fonts.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go build -o "$work/server" ./cmd/viewimage-server

# Draws a wide screen of small print. $1 is the latency of one service.
dashboard() {
  echo '<svg xmlns="http://www.w3.org/2000/svg" width="5120" height="1440" font-family="DejaVu Sans" font-size="12">'
  echo '<rect width="5120" height="1440" fill="#eef1f5"/><rect width="5120" height="80" fill="#1d3557"/>'
  for ((i = 0; i < 144; i++)); do
    latency=$((20 + i * 37 % 180))
    ((i != 74)) || latency=$1
    printf %s "<g transform='translate($((24 + i % 16 * 318)) $((104 + i / 16 * 146)))'>"
    echo "<rect width='300' height='130' rx='6' fill='#fff'/>"
    echo "<text x='12' y='24' font-weight='bold'>service-$i</text><text x='12' y='48'>p99 latency $latency ms</text>"
    printf %s "<text x='12' y='68'>$((i * 7919 % 9000)) requests a second</text>"
    echo "<rect x='12' y='92' width='$latency' height='18' fill='#457b9d'/></g>"
  done
  echo '</svg>'
}
dashboard 58 | rsvg-convert -o "$work/before.png"
dashboard 241 | rsvg-convert -o "$work/after.png"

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
