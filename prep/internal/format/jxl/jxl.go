// Package jxl opens JPEG XL files through the installed djxl.
package jxl

import (
	"context"

	"viewimage/env/fault"
	"viewimage/env/lazy"
	"viewimage/prep/internal/codec/png"
	"viewimage/prep/internal/convert"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/simple"
	"viewimage/prep/internal/raster"
)

// Open converts the whole file to PNG, once its header has shown that it is within the limits.
func Open(ctx context.Context, data []byte, converters *convert.Runner, maxPixels int64) (*document.Document, error) {
	size := convert.JXLSize(data)
	header := document.Page{Size: size, Memory: raster.Bytes(size, 4)}
	if err := header.CheckLimits(maxPixels); err != nil {
		return nil, err
	}
	result, err := converters.Convert(ctx, convert.Job{Format: "jxl", Data: data})
	if err != nil {
		return nil, err
	}
	converted, err := png.Open(result.Data)
	if err != nil {
		return nil, err
	}
	// Few bytes to a pixel mean lossy coding, and so a photograph.
	pixels := raster.Bytes(size, 1)
	photo := converted.Pages == 1 && pixels > 1<<20 && 2*int64(len(data)) < pixels

	doc := *converted
	doc.WorthKeeping += int64(len(result.Data))
	doc.Page = func(ctx context.Context, index int) (*document.Page, error) {
		frame, err := converted.Page(ctx, index)
		if err != nil {
			return nil, err
		}
		if frame.Deep && result.ScramblesDeep {
			if converted.Animated {
				return nil, fault.Unsupported.Errorf("a deep animation needs djxl 0.8 or later")
			}
			return throughNetpbm(ctx, data, converters, frame.Colour)
		}
		page := *frame
		page.Stripped, page.Photo = nil, photo
		return &page, nil
	}
	return &doc, nil
}

// statedMaximum matches a netpbm header up to the end of its largest sample value.
var statedMaximum = lazy.Regexp(`^(P[56]\s+\d+\s+\d+\s+|P7[\w\s]*MAXVAL )\d+`)

// throughNetpbm works round djxl 0.7, whose PNG is wrong for deep samples, and whose netpbm has 16-bit samples
// whatever its header says.
func throughNetpbm(
	ctx context.Context, data []byte, converters *convert.Runner, colour raster.Colour,
) (*document.Page, error) {
	result, err := converters.Convert(ctx, convert.Job{Format: convert.JXLToNetpbm, Data: data})
	if err != nil {
		return nil, err
	}
	head := result.Data[:min(len(result.Data), 64)]
	corrected := append(statedMaximum().ReplaceAll(head, []byte("${1}65535")), result.Data[len(head):]...)
	converted, err := simple.OpenNetpbm(corrected)
	if err != nil {
		return nil, err
	}
	first, err := converted.Page(ctx, 0)
	if err != nil {
		return nil, err
	}
	page := *first
	page.Colour = colour
	return &page, nil
}
