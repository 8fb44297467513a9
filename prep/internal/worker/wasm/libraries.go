// Package wasm gives the WebAssembly that three of our modules embed, and trims it to save compiling time.
package wasm

import (
	_ "unsafe" // for go:linkname

	_ "github.com/gen2brain/avif"                   // for Libavif
	_ "github.com/gen2brain/heic"                   // for Libheif
	_ "github.com/klippa-app/go-pdfium/webassembly" // for PDFium
)

// No module exports its code, and the first two run it only in a runtime of their own, which has no cache and no memory
// limit. So this file reaches it by its private names. A test fails when a module's version moves.

// Libheif is gzipped. Its function "decode" is in the module's lib/heif.c.
//
//go:linkname Libheif github.com/gen2brain/heic.heifWasm
var Libheif []byte

// Libavif is gzipped. Its function "decode" is in the module's lib/decode.c.
//
//go:linkname Libavif github.com/gen2brain/avif.decodeWasm
var Libavif []byte

// PDFium is not packed.
//
//go:linkname PDFium github.com/klippa-app/go-pdfium/internal/pdfium_wasm.Module
var PDFium []byte
