package format

import (
	"bytes"
	"cmp"
	"context"
	"errors"

	"viewimage/prep/internal/container"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/web"
)

// ErrPageLeftOut is a web page among the files of a container. To load each would take long, so a glob must name them.
var ErrPageLeftOut = errors.New("it is a web page")

// webFormat is that of a blob whose name says that it is a web page. A picture under such a name is still a picture.
func webFormat(place document.Place, head []byte) (_ format, ok bool) {
	if place == nil || web.Format(place.Name()) == "" {
		return format{}, false
	}
	if bytes.IndexByte(head, 0) >= 0 {
		if _, err := bySignature(head); err == nil {
			return format{}, false
		}
	}
	open := func(ctx context.Context, o Opener, data []byte) (*document.Document, error) {
		viewport := document.UsualViewport
		if o.ViewportWidth > 0 {
			viewport.Size.X = o.ViewportWidth
		}
		return o.Pages.Open(ctx, data, place, viewport)
	}
	return format{name: web.Format(place.Name()), open: whole(open), usesProject: true}, true
}

// ListsPage reports whether a file is a web page that a container's listing has. A search lists even those that it
// leaves out, so that it can name them.
func (p Purpose) ListsPage(name, glob string) bool {
	return web.Format(name) != "" && (p == Reading || web.NamedBy(glob))
}

// newContainer opens a web page that is left out only to learn whether it may be named.
func (o Opener) newContainer(files []container.File) (*document.Document, error) {
	marked := make([]container.File, len(files))
	for i, file := range files {
		if marked[i] = file; web.Format(file.Label) != "" && !web.NamedBy(o.Glob) {
			marked[i].Open = func(ctx context.Context) (document.Blob, error) {
				_, err := file.Open(ctx)
				return nil, cmp.Or(err, ErrPageLeftOut)
			}
		}
	}
	o.Glob = "" // it does not reach into a zip among them
	return container.New(marked, o.openMember)
}
