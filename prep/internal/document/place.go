package document

import "context"

// Place is where a blob lies. A web page is known by its name, and is made of the files around it. A blob brings its
// own place by having these methods.
type Place interface {
	Name() string // without its folder
	Project(ctx context.Context) (*Project, error)
}

// PlaceOf is that of a blob, or nil.
func PlaceOf(blob Blob) Place {
	place, _ := blob.(Place)
	return place
}

// Project is the tree of files that holds a blob. Its paths have slashes, and start below its top.
type Project struct {
	Name string // tells it from others
	File string // the blob's own path, with links followed

	Alone bool // its folder holds too much to be a project, so Read gives nothing

	// Read gives a whole file of at most limit bytes, under the read policy. The path must be valid for [fs.ValidPath].
	// Its links must lead to a path within the project that allows accepts.
	Read func(ctx context.Context, path string, limit int64, allows func(target string) bool) ([]byte, error)
}
