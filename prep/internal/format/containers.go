package format

import (
	"context"
	"path"
	"slices"
	"strings"

	"viewimage/prep/internal/container"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
)

// IsPictureName reports whether a name has the extension of a format that is no container.
func IsPictureName(name string) bool {
	extension := strings.ToLower(strings.TrimPrefix(path.Ext(name), "."))
	return slices.ContainsFunc(table(), func(f format) bool {
		return !f.container && slices.Contains(strings.Fields(f.extensions), extension)
	})
}

// openMember is a container.Opener.
func (o Opener) openMember(ctx context.Context, member document.Blob) (*document.Document, error) {
	loaded, err := Load(member)
	if err != nil {
		return nil, err
	}
	f, err := identify(loaded)
	if err != nil {
		return nil, err
	}
	if f.container {
		return nil, f.failure(raster.Unsupported("a container inside another"))
	}
	return o.openAs(ctx, f, loaded)
}

func folderFormat() format {
	return format{name: "folder", open: openFolder, inParts: true, container: true}
}

func openFolder(_ context.Context, o Opener, blob document.Blob) (*document.Document, error) {
	folder := blob.(*document.Folder)
	members := make([]container.Member, len(folder.Names))
	for i, name := range folder.Names {
		open := func(ctx context.Context) (document.Blob, error) { return folder.Open(ctx, i) }
		members[i] = container.Member{Label: name, Open: open}
	}
	return container.New(members, o.openMember)
}
