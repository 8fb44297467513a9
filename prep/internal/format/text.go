package format

import (
	"context"

	"viewimage/prep/internal/container/archive"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/office"
)

// MayHaveText reports whether a blob is of a format whose documents can have a Text. It reads no more than the
// blob's head, or a zip's list of members. An old Office file gets the error that says how to convert it.
func (o Opener) MayHaveText(ctx context.Context, blob document.Blob) (bool, error) {
	f, err := identify(blob)
	switch f.name {
	case "zip":
		zipped, err := archive.Open(ctx, blob)
		if err != nil {
			return false, f.failure(err)
		}
		_, isOffice := office.Recognise(zipped)
		return isOffice, nil
	case "office":
		_, err = refuseCompound(ctx, o, blob)
	}
	return f.text, err
}
