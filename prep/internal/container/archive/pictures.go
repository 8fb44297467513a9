package archive

import (
	"archive/zip"
	"cmp"
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"viewimage/env/fault"
	"viewimage/env/natural"
	"viewimage/prep/internal/admit"
	"viewimage/prep/internal/container"
	"viewimage/prep/internal/document"
)

// cheapHeads is how many members can have their first bytes unpacked in a moment.
const cheapHeads = 100

// Pictures lists the members that hold a picture, in natural order. A member is known by its name, or by its first
// bytes if it has no extension. It fails if there is none, and some member's first bytes cannot be known.
func (a *Archive) Pictures(ctx context.Context, known container.Known) ([]container.File, error) {
	var members []container.File
	var unsupported error
	heads := 0
	for _, file := range a.Files {
		name := Name(file)
		isPicture, needsHead := known.Name(name), path.Ext(name) == "" && file.UncompressedSize64 > 0
		if !isContent(name) || !isPicture && !needsHead || a.withholds(file) {
			continue
		}
		if needsHead {
			heads++
			if heads > cheapHeads {
				if err := admit.Costly(ctx); err != nil {
					return nil, err
				}
			}
			head, err := Head(file, container.HeadBytes)
			if errors.Is(err, fault.Unsupported) {
				unsupported = err
			} else if err != nil && !errors.Is(err, errDamagedMember) {
				return nil, err
			}
			isPicture = known.Head(head)
		}
		if isPicture {
			members = append(members, a.member(strings.TrimPrefix(name, a.top), file))
		}
	}
	if len(members) == 0 {
		return nil, unsupported
	}
	slices.SortStableFunc(members, func(a, b container.File) int {
		return cmp.Or(strings.Compare(natural.Key(a.Label), natural.Key(b.Label)), strings.Compare(a.Label, b.Label))
	})
	return members, nil
}

func (a *Archive) member(name string, file *zip.File) container.File {
	open := func(ctx context.Context) (document.Blob, error) {
		data, err := a.Read(ctx, file)
		if err != nil {
			return nil, err
		}
		return a.blobOf(file, data), nil
	}
	return container.File{Label: name, Open: open}
}

// isContent is false for a folder, and for the files in which macOS keeps another file's attributes.
func isContent(name string) bool {
	return !strings.HasSuffix(name, "/") && !strings.HasPrefix(path.Base(name), "._") &&
		!strings.Contains("/"+name, "/__MACOSX/")
}
