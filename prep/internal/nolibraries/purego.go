// Package purego keeps the HEIC and AVIF modules to their built-in decoders. The main go.mod puts it in the place of
// github.com/ebitengine/purego, through which they would call libheif and libavif.
//
// Unless they are built with the tag nodynamic, they load those libraries by bare name as the program starts, and
// Windows and macOS search the working folder. No package of the main module can step in, since Go initializes
// packages in the order of their import paths. What they import is sure to come first.
package purego

import "errors"

// These modes of Dlopen mean nothing here.
const (
	RTLD_NOW = 1 << iota
	RTLD_GLOBAL
)

var errRefused = errors.New("this program uses no shared library")

// Dlopen refuses every library.
func Dlopen(string, int) (uintptr, error) { return 0, errRefused }

// RegisterLibFunc panics, as the original does for a missing function. It is reached only on Windows, with a library
// in System32. Both modules recover, and use their built-in decoders.
func RegisterLibFunc(any, uintptr, string) { panic(errRefused) }
