package prep

import (
	"context"
	"regexp"

	"viewimage/prep/internal/codec/png"
	"viewimage/prep/internal/convert"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/simple"
	"viewimage/prep/internal/raster"
)

func (d *opened) openJXL(ctx context.Context, data []byte) (*document.Document, error) {
	size := convert.JXLSize(data)
	if err := d.checkLimits(&document.Page{Size: size, Memory: raster.Bytes(size, 4)}); err != nil {
		return nil, err
	}
	result, err := d.preparer.converters.Convert(ctx, convert.Job{Format: "jxl", Data: data})
	if err != nil {
		return nil, err
	}
	file, err := png.Open(result.Data)
	if err != nil {
		return nil, err
	}
	// Few bytes to a pixel mean lossy coding, and so a photograph.
	pixels := raster.Bytes(size, 1)
	photo := file.Pages == 1 && pixels > 1<<20 && 2*int64(len(data)) < pixels
	page := func(ctx context.Context, index int) (*document.Page, error) {
		source, err := file.Page(ctx, index)
		if err != nil {
			return nil, err
		}
		if source.Stripped, source.Photo = nil, photo; !source.Deep || !result.ScramblesDeep {
			return source, nil
		}
		if file.Animated {
			return nil, raster.Unsupported("a deep animation needs djxl 0.8 or later")
		}
		return d.deepJXL(ctx, data, source.Colour)
	}
	return &document.Document{Pages: file.Pages, Animated: file.Animated, Page: page}, nil
}

var maximum = regexp.MustCompile(`^(P[56]\s+\d+\s+\d+\s+|P7[\w\s]*MAXVAL )\d+`)

// deepJXL works round an old djxl, whose netpbm has 16-bit samples whatever it says.
func (d *opened) deepJXL(ctx context.Context, data []byte, colour raster.Colour) (*document.Page, error) {
	result, err := d.preparer.converters.Convert(ctx, convert.Job{Format: convert.JXLToNetpbm, Data: data})
	if err != nil {
		return nil, err
	}
	head := result.Data[:min(len(result.Data), 64)]
	file, err := simple.OpenNetpbm(append(maximum.ReplaceAll(head, []byte("${1}65535")), result.Data[len(head):]...))
	if err != nil {
		return nil, err
	}
	source, err := file.Page(ctx, 0)
	if err == nil {
		source.Colour = colour
	}
	return source, err
}
