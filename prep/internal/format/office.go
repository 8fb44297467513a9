package format

import (
	"context"
	"errors"

	"viewimage/env/fault"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/office"
)

func (o Opener) officeOpener() office.Opener {
	return office.Opener{
		Converters: o.Converters,
		Workers:    o.Workers,
		Kept:       o.Kept,
		Pictures:   o.zipPictures,
		ForText:    o.Purpose == Reading,
	}
}

func (o Opener) openOffice(ctx context.Context, file office.File) (*document.Document, error) {
	subject := fault.Subject{Format: file.Kind.Name}
	doc, err := o.officeOpener().Open(ctx, file)
	if err != nil {
		return nil, subject.Wrap(err)
	}
	page := doc.Page
	doc.Page = func(ctx context.Context, index int) (*document.Page, error) {
		p, err := page(ctx, index)
		return p, subject.Wrap(err)
	}
	if printed := doc.Printed; printed != nil { // its pages are held to the limits too
		open := func(ctx context.Context, _ Opener, _ document.Blob) (*document.Document, error) { return printed(ctx) }
		doc.Printed = func(ctx context.Context) (*document.Document, error) {
			return o.openAs(ctx, format{name: file.Kind.Name, open: open}, file.Blob)
		}
	}
	return doc, nil
}

func openRTF(ctx context.Context, o Opener, blob document.Blob) (*document.Document, error) {
	return o.openOffice(ctx, office.File{Kind: office.RTF, Blob: blob})
}

func openCompound(ctx context.Context, o Opener, blob document.Blob) (*document.Document, error) {
	file, err := o.officeOpener().Compound(ctx, blob, o.Password)
	if errors.Is(err, office.ErrOtherCompound) {
		head, err := readHead(blob)
		if err != nil {
			return nil, err
		}
		return nil, unknown(head)
	}
	if err != nil {
		return nil, err
	}
	return o.openOffice(ctx, file)
}
