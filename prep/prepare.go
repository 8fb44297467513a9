package prep

import (
	"context"

	"viewimage/prep/internal/document"
)

// Prepare shows the whole of the first page, or the sheet of a video or a container. Its error is an *Error, or that
// of ctx.
func (p *Preparer) Prepare(ctx context.Context, data []byte, options Options) (*Image, error) {
	return p.InspectBlob(ctx, document.InMemory(data), options, Inspection{})
}
