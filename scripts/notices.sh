#!/usr/bin/env bash
# Gathers the licences of all that a release binary holds, on any system.
# Usage: scripts/notices.sh FILE
set -euo pipefail
exec >"${1:?usage: notices.sh FILE}"
cd "$(dirname "$0")/.."

cat <<'TEXT'
viewimage-server includes the software below, each under its own licence.

LGPL code: the module github.com/gen2brain/heic embeds libheif 1.18.2 and
libde265 1.0.15, compiled to WebAssembly, under the GNU Lesser General Public
License, version 3. Their source is at https://github.com/strukturag/libheif and
https://github.com/strukturag/libde265, and the module's lib/Makefile builds
them. To use changed versions, rebuild lib/heif.wasm.gz in a copy of the module,
point a replace directive in viewimage-server's go.mod at it, and build again.

The module github.com/klippa-app/go-pdfium embeds PDFium, compiled to
WebAssembly. PDFium is copyright The PDFium Authors, under the BSD 3-Clause and
Apache 2.0 licences. It is based in part on the work of the FreeType Project and
of the Independent JPEG Group. The module does not carry those licence texts:
they are with the source, at https://pdfium.googlesource.com/pdfium.
TEXT

section() {
  printf '\n\n======== %s ========\n\n' "$1"
  cat "$2"
}

section "The Go standard library" "$(go env GOROOT)/LICENSE"
for system in linux darwin windows; do
  GOOS=$system CGO_ENABLED=0 go list -deps -tags nodynamic \
    -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}} {{.Dir}}{{end}}{{end}}' ./cmd/viewimage-server
done | sort -u | while read -r module version folder; do
  licences=$(find "$folder" -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' \) \
    -not -name '*.go' -not -path '*/testdata/*' | sort)
  [ -n "$licences" ] || { echo "$module has no licence file" >&2; exit 1; }
  while read -r file; do section "$module $version: ${file#"$folder"/}" "$file"; done <<<"$licences"
done
# golang.org/x/image keeps the licence of its fonts in a README.
section "The Go fonts" "$(go list -m -f '{{.Dir}}' golang.org/x/image)/font/gofont/ttfs/README"
