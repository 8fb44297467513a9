#!/usr/bin/env bash
# Makes up the files that the manual's pictures show: a dashboard before and after a change, a test run's screenshots,
# a recording, a long PDF, a deck and a depth map. Needs rsvg-convert, ImageMagick, ffmpeg, LibreOffice and DejaVu.
# Usage: scripts/make-examples.sh FOLDER
set -euo pipefail
cd "${1:?name the folder to fill}"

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
dashboard 58 | rsvg-convert -o before.png
dashboard 241 | rsvg-convert -o after.png

svg() { echo "<svg xmlns='http://www.w3.org/2000/svg' width='$1' height='$2' font-family='DejaVu Sans'>$3</svg>"; }
box() { echo "<rect x='$1' y='$2' width='$3' height='$4' fill='$5'/>"; }
text() { echo "<text x='$1' y='$2' font-size='$3' fill='${5:-#111}'>$4</text>"; }

# Draws step $1 of a shop's checkout, with $2 on top.
shop() {
  svg 1280 720 "$(box 0 0 1280 720 '#f4f6f9'; box 0 0 1280 80 '#1d3557'; text 40 54 36 "Checkout, step $1" '#fff'
    for ((row = 0; row <= $1 % 4; row++)); do box 60 $((130 + row * 100)) $((500 + $1 * 97 % 600)) 70 '#cfd8e3'; done
    box 1000 620 220 60 '#2a9d8f'; echo "${2:-}")"
}
error="$(box 340 540 600 70 '#d62828'; text 364 586 30 'Payment failed: card declined' '#fff')"
mkdir -p run
for step in {1..60}; do
  shop "$step" "$( ((step != 29)) || echo "$error")" | rsvg-convert -o "run/step-$step.png"
done

# In two minutes, the error shows for 0.3 s.
for part in 1:25 2:30 3:28.4 error:0.3 3:16.3 4:20 4:0; do
  name=run/step-${part%:*}.png
  [ "${part%:*}" != error ] || { name=error.png; shop 3 "$error" | rsvg-convert -o $name; }
  printf 'file %s\nduration %s\n' "$name" "${part#*:}"
done >parts.txt
ffmpeg -v error -y -f concat -i parts.txt -vf scale=640:360,fps=10,format=yuv420p -t 120 -preset ultrafast bug.mp4

mkdir -p pages
for page in {1..300}; do
  clause=''
  ((page != 212)) || clause=$(text 72 330 11 'The early termination fee depends on the year:'
    box 72 346 280 24 '#dde3ea'; text 80 362 11 Year; text 220 362 11 Fee
    for year in 1 2 3; do
      text 80 $((362 + year * 26)) 11 $year; text 220 $((362 + year * 26)) 11 "$((1200 - year * 350)) EUR"
      box 72 $((370 + year * 26)) 280 1 '#999'
    done)
  echo "<svg xmlns='http://www.w3.org/2000/svg' width='612' height='792' font-family='DejaVu Sans' font-size='11'>
    <text x='72' y='90' font-size='18'>Section $page</text><text x='72' y='120'>Both parties keep to these terms.</text>
    $clause</svg>" >"pages/$((1000 + page)).svg"
done
rsvg-convert -f pdf --dpi-x 72 --dpi-y 72 pages/*.svg >terms.pdf

{
  prefix=urn:oasis:names:tc:opendocument:xmlns
  echo "<office:document xmlns:office='$prefix:office:1.0' xmlns:draw='$prefix:drawing:1.0'
    xmlns:text='$prefix:text:1.0' xmlns:svg='$prefix:svg-compatible:1.0' office:version='1.2'
    office:mimetype='application/vnd.oasis.opendocument.presentation'><office:body><office:presentation>" | tr \' \"
  for slide in {1..9}; do
    echo "<draw:page><draw:frame svg:x='2cm' svg:y='1cm' svg:width='20cm' svg:height='2cm'><draw:text-box>
      <text:p>Slide $slide: orders in each quarter</text:p></draw:text-box></draw:frame>"
    for quarter in 1 2 3 4; do
      height=$((2 + slide * quarter % 9))
      echo "<draw:rect svg:x='$((quarter * 5 - 2))cm' svg:y='$((14 - height))cm' svg:width='3cm'
        svg:height='${height}cm'><text:p>Q$quarter</text:p></draw:rect>"
    done
    echo '</draw:page>'
  done
  echo '</office:presentation></office:body></office:document>'
} | sed '1i<?xml version="1.0" encoding="UTF-8"?>' >deck.fodp
soffice "-env:UserInstallation=file://$PWD/profile" --headless --convert-to pptx deck.fodp >/dev/null

# Millimetres from a camera: a floor, a crate at 1500 and a post at 900.
convert -size 480x300 gradient:'#0fa00fa00fa0-#070807080708' +antialias \
  -fill '#05dc05dc05dc' -draw 'rectangle 90,120 230,230' -fill '#038403840384' -draw 'rectangle 330,40 370,280' \
  -alpha off -colorspace gray -depth 16 -strip depth.png
