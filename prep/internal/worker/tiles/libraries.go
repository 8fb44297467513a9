package tiles

import (
	_ "unsafe" // for go:linkname

	_ "github.com/gen2brain/avif" // for its WebAssembly
	_ "github.com/gen2brain/heic" // for its WebAssembly
)

// These modules export only functions that run their WebAssembly in a runtime of their own, which has no cache and no
// memory limit. So this file reaches their gzipped code by its private names, and the rest of the package makes the
// calls that lib/heif.c and lib/decode.c in the modules define. A test fails when a module's version moves.

//go:linkname libheif github.com/gen2brain/heic.heifWasm
var libheif []byte

//go:linkname libavif github.com/gen2brain/avif.decodeWasm
var libavif []byte
