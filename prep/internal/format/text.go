package format

import (
	"errors"

	"viewimage/env/fault"
	"viewimage/prep/internal/document"
)

// ErrNoText is a file of a format that has no text to read. Plain text is one, since it may be a key or a secret.
var ErrNoText = fault.NoText.Errorf("it is not a PDF, an Office file or a drawing")

// CheckHasText refuses a blob by its first bytes, before any work is spent on it.
func CheckHasText(blob document.Blob) error {
	f, err := identify(blob)
	if errors.Is(err, fault.NotImage) || err == nil && !f.text {
		return ErrNoText
	}
	return err
}
