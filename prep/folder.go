package prep

import (
	"context"

	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format"
)

// ErrWithheld is what a folder's open function wraps for a file that a sheet must leave out, and not even name.
var ErrWithheld = document.ErrWithheld

// Folder is a blob whose pages are other files, which have these labels. Only the files that are shown get opened, one
// at a time, and their blobs must last until the call ends.
func Folder(labels []string, open func(ctx context.Context, index int) (Blob, error)) Blob {
	openBlob := func(ctx context.Context, index int) (document.Blob, error) { return open(ctx, index) }
	return &document.Folder{Blob: document.InMemory(nil), Names: labels, Open: openBlob}
}

// IsPictureName reports whether a file of this name is a page of its folder. Only its extension tells.
func IsPictureName(name string) bool { return format.IsPictureName(name) }
