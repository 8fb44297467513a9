package prep

import (
	"context"
	"errors"
	"image"

	"viewimage/prep/internal/codec/png"
	"viewimage/prep/internal/convert"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/svg"
	"viewimage/prep/internal/raster"
)

func (d *opened) openSVG(_ context.Context, data []byte) (*document.Document, error) {
	drawing, err := svg.Parse(data)
	if err != nil {
		return nil, err
	}
	size, stated := drawing.Size()
	source := &document.Page{Size: size, Vector: true, Caveats: raster.Caveats{LinksIgnored: drawing.HasLinks, SizeGuessed: !stated, Unplayed: drawing.HasAnimation}}
	source.Decode = func(ctx context.Context, want raster.Want, sink raster.Sink) error {
		result, err := d.draw(ctx, drawing, want, &source.Caveats)
		if err != nil {
			return err
		}
		file, err := png.Open(result.Data)
		if err != nil {
			return err
		}
		drawn, err := file.Page(ctx, 0)
		if err != nil || !(image.Rectangle{Max: want.Size}).In(image.Rectangle{Max: drawn.Size}) {
			return errors.New("the converter drew it at the wrong size")
		}
		source.Caveats.FontsMissing = result.FontsMissing
		return drawn.Decode(ctx, want, raster.Drawn(want, sink))
	}
	return document.Single(source), nil
}

// draw prefers a browser where only one draws it right, and notes it if none could be had.
func (d *opened) draw(ctx context.Context, drawing *svg.Drawing, want raster.Want, caveats *raster.Caveats) (convert.Result, error) {
	if drawing.HasHTML || drawing.NeedsBrowser {
		// The browser crops and zooms it, so that its CSS means what it does in a tab.
		size, _ := drawing.Size()
		job := convert.Job{Format: convert.WebSVG, Data: drawing.Document(image.Rectangle{Max: size}, size), Region: want.Region, Size: want.Size}
		if result, err := d.preparer.converters.Convert(ctx, job); err == nil {
			return result, nil
		}
		caveats.LabelsMissing, caveats.StylesIgnored = drawing.HasHTML, drawing.NeedsBrowser
	}
	job := convert.Job{Format: "svg", Data: drawing.Document(want.Region, want.Size), Region: image.Rectangle{Max: want.Size}, Size: want.Size}
	return d.preparer.converters.Convert(ctx, job)
}
