#!/usr/bin/env bash
# Gathers the licences of all that a release binary holds, and fails if one is missing.
# It needs Go, Debian's libaom3 and, until its cache is filled, micromamba.
# Usage: scripts/notices.sh FILE
set -euo pipefail
export LC_ALL=C
output=$(realpath "${1:?usage: notices.sh FILE}")
cd "$(dirname "$0")/.."

cache=${XDG_CACHE_HOME:-$HOME/.cache}/viewimage-notices
embedded=$cache/$(sha256sum <scripts/notices-embedded.txt | cut -c1-16).txt
# Of the packages at hand, only Debian's has the patent licence that must go with libaom.
aom=/usr/share/doc/libaom3/copyright
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
  echo "notices.sh: $1" >&2
  exit 1
}

section() {
  [ -s "$2" ] || fail "no licence text for $1"
  printf '\n\n======== %s ========\n\n' "$1"
  cat "$2"
}

introduction() {
  cat <<'TEXT'
viewimage-server includes the software below, each under its own licence.

LGPL code: the module github.com/gen2brain/heic embeds libheif 1.18.2 and
libde265 1.0.15, compiled to WebAssembly, under the GNU Lesser General Public
License, version 3. Their source is at https://github.com/strukturag/libheif and
https://github.com/strukturag/libde265, and the module's lib/Makefile builds
them. To use changed versions, rebuild lib/heif.wasm.gz in a copy of the module,
point a replace directive in viewimage-server's go.mod at it, and build again.

The module github.com/gen2brain/avif embeds libavif, libaom and libyuv, compiled
to WebAssembly. Both modules' WebAssembly holds parts of wasi-libc and of LLVM's
runtime libraries.

The module github.com/klippa-app/go-pdfium embeds PDFium and the libraries that
it bundles, compiled to WebAssembly with Emscripten. This software is based in
part on the work of the FreeType Team (https://freetype.org), and in part on the
work of the Independent JPEG Group.
TEXT
}

# Lists a module's licence files. That of a font may be a README beside the font.
licence_files() {
  find "$1" -name testdata -prune -o -type f -not -name '*.go' \( -iname '*licen[cs]e*' -o -iname 'copying*' \
    -o -iname 'copyright*' -o -iname 'notice*' -o -iname 'patents*' -o -iname '[ou]fl*' -o -iname '*[-_]ofl*' \) -print
  find "$1" -name testdata -prune -o -type f \( -iname '*.[ot]t[fc]' -o -iname '*.woff*' \) -printf '%h\n' |
    sort -u | while read -r fonts; do find "$fonts" -maxdepth 1 -type f -iname 'readme*'; done
}

go_sections() {
  section "The Go standard library" "$(go env GOROOT)/LICENSE"
  for system in linux darwin windows; do
    GOOS=$system CGO_ENABLED=0 go list -deps -tags nodynamic \
      -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}} {{.Dir}}{{end}}{{end}}' ./cmd/viewimage-server
  done | sort -u | while read -r module version folder; do
    licences=$(licence_files "$folder" | sort -u)
    [ -n "$licences" ] || fail "$module has no licence file"
    while read -r file; do section "$module $version: ${file#"$folder"/}" "$file"; done <<<"$licences"
  done
}

# The packages are only unpacked, never installed or run. They take 1 GB, so only the texts are kept.
embedded_sections() {
  local rows packages
  rows=$(grep -vE '^(#|$)' scripts/notices-embedded.txt)
  mapfile -t packages < <(cut -d' ' -f1 <<<"$rows" | sort -u)
  CONDA_PKGS_DIRS=$work/packages micromamba create -y -q -p "$work/unused" --download-only --no-deps \
    --platform linux-64 -c conda-forge "${packages[@]}" >&2
  find "$work/packages" -type f | sort >"$work/files"
  while read -r package path title; do
    file=$(grep -m1 "/${package/=/-}-.*/$path\$" "$work/files") || fail "$package has no $path"
    section "$title" "$file"
  done <<<"$rows"
}

[ -f "$aom" ] || fail "$aom is missing: install Debian's libaom3"
if [ ! -s "$embedded" ]; then
  embedded_sections >"$work/embedded"
  mkdir -p "$cache"
  cp "$work/embedded" "$embedded.$$"
  mv "$embedded.$$" "$embedded"
fi
{
  introduction
  go_sections
  cat "$embedded"
  section "libaom: its patent licence, and the code that it bundles" "$aom"
} >"$work/notices"

# These come inside other files, so an update could drop them unseen. The LGPL only adds terms to the GPL.
for text in 'GNU LESSER GENERAL PUBLIC LICENSE' 'GNU GENERAL PUBLIC LICENSE' 'The LibYuv Project Authors' \
  'Alliance for Open Media Patent License 1.0' 'Bigelow & Holmes' 'SIL OPEN FONT LICENSE'; do
  grep -qF "$text" "$work/notices" || fail "no licence has the words \"$text\""
done
cp "$work/notices" "$output"
