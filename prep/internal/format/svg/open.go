package svg

import (
	"context"
	"errors"
	"image"

	"viewimage/prep/internal/codec/png"
	"viewimage/prep/internal/convert"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
)

// Open reads a drawing, which an installed program draws when its page is decoded.
func Open(data []byte, converters *convert.Runner) (*document.Document, error) {
	drawing, err := Parse(data)
	if err != nil {
		return nil, err
	}
	size, stated := drawing.Size()
	decode := func(ctx context.Context, want raster.Want, sink raster.Sink) error {
		result, err := drawing.draw(ctx, converters, want, sink)
		if err != nil {
			return err
		}
		converted, err := png.Open(result.Data)
		if err != nil {
			return err
		}
		drawn, err := converted.Page(ctx, 0)
		if err != nil || !(image.Rectangle{Max: want.Size}).In(image.Rectangle{Max: drawn.Size}) {
			return errors.New("the converter drew it at the wrong size")
		}
		sink.Warn(raster.Caveats{FontsMissing: result.FontsMissing})
		return drawn.Decode(ctx, want, raster.Drawn(want, sink))
	}
	caveats := raster.Caveats{LinksIgnored: drawing.HasLinks, SizeGuessed: !stated, Unplayed: drawing.HasAnimation}
	return document.Single(&document.Page{Size: size, Vector: true, Caveats: caveats, Decode: decode}), nil
}

// draw prefers a browser where only one draws it right, and warns if none could be had.
func (d *Drawing) draw(
	ctx context.Context, converters *convert.Runner, want raster.Want, sink raster.Sink,
) (convert.Result, error) {
	if d.HasHTML || d.NeedsBrowser {
		// The browser crops and zooms it, so that its CSS means what it does in a tab.
		size, _ := d.Size()
		whole := d.Document(image.Rectangle{Max: size}, size)
		job := convert.Job{Format: convert.WebSVG, Data: whole, Region: want.Region, Size: want.Size}
		result, err := converters.Convert(ctx, job)
		if err == nil {
			return result, nil
		}
		installed := !errors.As(err, new(convert.Missing))
		sink.Warn(raster.Caveats{LabelsMissing: d.HasHTML, StylesIgnored: d.NeedsBrowser, BrowserFailed: installed})
	}
	part := d.Document(want.Region, want.Size)
	job := convert.Job{Format: "svg", Data: part, Region: image.Rectangle{Max: want.Size}, Size: want.Size}
	return converters.Convert(ctx, job)
}
