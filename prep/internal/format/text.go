package format

import "viewimage/prep/internal/document"

// MayHaveText reports whether a blob is of a format whose documents can have a Text.
func MayHaveText(blob document.Blob) (bool, error) {
	f, err := identify(blob)
	return f.text, err
}
