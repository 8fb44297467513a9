// Package office opens Word, PowerPoint, Excel and OpenDocument files. LibreOffice prints a copy that has no links to
// other files as a PDF, whose pages are the document's. Failing that, the pages are the pictures in the file.
package office

import (
	"archive/zip"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"viewimage/env/fault"
	"viewimage/prep/caveat"
	"viewimage/prep/internal/admit"
	"viewimage/prep/internal/container"
	"viewimage/prep/internal/container/archive"
	"viewimage/prep/internal/convert"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/office/unlink"
	"viewimage/prep/internal/format/pdf"
	"viewimage/prep/internal/worker"
)

const maxConversionTime = 2 * time.Minute

// Opener holds what an Office file needs besides its members.
type Opener struct {
	Converters *convert.Runner
	Workers    *worker.Pool
	Pictures   func(context.Context, *archive.Archive) (*document.Document, error) // opens a plain zip
}

// Open gives a file's printed pages, or else its pictures with a caveat.
func (o Opener) Open(ctx context.Context, zipped *archive.Archive, kind Kind) (*document.Document, error) {
	if !convert.Installed(convert.Office) {
		why := convert.Missing(convert.Office)
		return o.pictures(ctx, zipped, kind, why, caveat.Set{caveat.OfficeMissing})
	}
	if err := admit.Costly(ctx); err != nil {
		return nil, err
	}
	unlinked, removed, err := unlink.Copy(ctx, zipped)
	switch {
	case errors.Is(err, unlink.ErrEncrypted):
		return nil, fault.MustConvert.Errorf(
			"it has a password. Open it with `soffice FILE`, and save a copy without one",
		)
	case errors.Is(err, unlink.ErrUnsure):
		why := fault.MustConvert.Errorf("%w. If you trust it, convert it with %s", err, convertCommand)
		return o.pictures(ctx, zipped, kind, why, caveat.Set{caveat.OfficeUnchecked})
	case err != nil:
		return nil, err
	}
	printed, err := o.print(ctx, unlinked, kind)
	if err != nil {
		return nil, err
	}
	doc, err := pdf.Open(ctx, document.InMemory(printed), "", o.Workers)
	if err != nil {
		return nil, err
	}
	doc.Format = kind.Name
	doc.Caveats.AddIf(removed, caveat.LinksRemoved)
	doc.Text.Caveats = doc.Caveats
	doc.WorthKeeping, doc.Shared = int64(len(printed)), true
	doc.Reopened = func(document.Blob) {} // it goes on reading the PDF, and holds nothing of the file
	return doc, nil
}

func (o Opener) print(ctx context.Context, data []byte, kind Kind) ([]byte, error) {
	limited, cancel := context.WithTimeout(ctx, maxConversionTime)
	defer cancel()
	job := convert.Job{Format: convert.Office, Data: data, Extension: kind.Name, Filter: kind.filter}
	result, err := o.Converters.Convert(limited, job)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		return nil, fault.TooLarge.Errorf("LibreOffice did not lay it out in %.0f seconds", maxConversionTime.Seconds())
	}
	return result.Data, err
}

// pictures is the document of the embedded pictures. why is the reason that there are no printed pages.
func (o Opener) pictures(
	ctx context.Context, zipped *archive.Archive, kind Kind, why error, caveats caveat.Set,
) (*document.Document, error) {
	zipped.Files = slices.DeleteFunc(zipped.Files, isThumbnail)
	doc, err := o.Pictures(ctx, zipped)
	if errors.Is(err, container.ErrNoPicture) {
		return nil, why
	}
	if err != nil {
		return nil, err
	}
	doc.Format, doc.Caveats = kind.Name, caveats
	doc.WorthKeeping = 0 // LibreOffice may be installed before the next call
	return doc, nil
}

// isThumbnail holds for a file's preview, which is often that of the template that it was made from.
func isThumbnail(file *zip.File) bool {
	return strings.HasPrefix(file.Name, "docProps/") || strings.HasPrefix(file.Name, "Thumbnails/")
}

const convertCommand = "`soffice --headless --convert-to pdf FILE`"
