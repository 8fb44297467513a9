package archive

import (
	"context"
	"io/fs"
	"path"

	"viewimage/prep/internal/document"
)

// Name implements [document.Place].
func (m memberBlob) Name() string { return path.Base(m.name) }

// Project implements [document.Place]. It is the whole zip.
func (m memberBlob) Project(context.Context) (*document.Project, error) {
	read := func(ctx context.Context, name string, limit int64, allows func(string) bool) ([]byte, error) {
		file, rest, err := m.archive.onTheWay(asTyped(name))
		if err != nil || file == nil || rest != "" || !allows(name) || file.UncompressedSize64 > uint64(limit) {
			return nil, fs.ErrNotExist
		}
		return m.archive.Read(ctx, file)
	}
	return &document.Project{Name: "zip", File: m.name, Read: read}, nil
}
