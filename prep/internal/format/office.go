package format

import (
	"context"

	"viewimage/env/fault"
	"viewimage/prep/internal/container/archive"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/office"
)

func (o Opener) openOffice(ctx context.Context, zipped *archive.Archive, kind office.Kind) (*document.Document, error) {
	opener := office.Opener{Converters: o.Converters, Workers: o.Workers, Pictures: o.zipPictures}
	doc, err := opener.Open(ctx, zipped, kind)
	if err != nil {
		return nil, fault.Subject{Format: kind.Name}.Wrap(err)
	}
	return doc, nil
}

// refuseCompound opens nothing. It says what the file is, and how to convert it if it is an Office file.
func refuseCompound(_ context.Context, _ Opener, blob document.Blob) (*document.Document, error) {
	name, err := office.RefuseCompound(blob)
	if name != "" {
		return nil, fault.Subject{Format: name}.Wrap(err)
	}
	if err != nil {
		return nil, err
	}
	head, err := readHead(blob)
	if err != nil {
		return nil, err
	}
	return nil, unknown(head)
}
