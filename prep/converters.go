package prep

import (
	"context"
	"errors"
	"fmt"

	"viewimage/prep/internal/codec/png"
	"viewimage/prep/internal/convert"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/heif"
	"viewimage/prep/internal/format/simple"
	"viewimage/prep/internal/format/tiff"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render/resample"
)

// converted has an installed program convert a file, and opens the result.
func (d *opened) converted(ctx context.Context, j convert.Job) (*document.Document, error) {
	result, err := d.preparer.converters.Convert(ctx, j)
	if err != nil {
		return nil, err
	}
	switch j.Format {
	case "jpeg":
		return simple.OpenNetpbm(result.Data)
	case "tiff":
		return tiff.Open(result.Data)
	}
	return png.Open(result.Data)
}

// convertedPage checks the limits again, for the converter chose the size.
func (d *opened) convertedPage(ctx context.Context, file *document.Document, index int) (*document.Page, error) {
	if index >= file.Pages {
		return nil, errors.New("the converter left pages out")
	}
	source, err := file.Page(ctx, index)
	if err != nil {
		return nil, err
	}
	return source, d.checkLimits(source)
}

// afterBoth is the error of a file that a built-in decoder and then a converter
// have both failed on.
func afterBoth(builtIn, converter error) error {
	if errors.As(converter, new(convert.Missing)) {
		return fmt.Errorf("%w; it may open if you install %s", builtIn, converter.Error())
	}
	return converter
}

// withSecondTry gives a converter the pixels that the built-in decoder does not
// support. The header that we read still says how to turn and colour them.
func withSecondTry(open func([]byte) (*document.Document, error)) opener {
	return func(d *opened, _ context.Context, data []byte) (*document.Document, error) {
		file, err := open(data)
		if err != nil {
			return nil, err
		}
		var second *document.Document
		page := func(ctx context.Context, index int) (*document.Page, error) {
			first, err := file.Page(ctx, index)
			if err != nil {
				return nil, err
			}
			both := *first
			both.Decode = func(ctx context.Context, want raster.Want, sink raster.Sink) (err error) {
				unsupported := first.Decode(ctx, want, sink)
				if !errors.Is(unsupported, raster.ErrUnsupported) {
					return unsupported
				}
				if second == nil {
					if second, err = d.converted(ctx, convert.Job{Format: d.format, Data: data}); err != nil {
						return afterBoth(unsupported, err)
					}
				}
				source, err := d.convertedPage(ctx, second, index)
				if err != nil || source.Size != first.Size {
					return errors.Join(unsupported, err)
				}
				return source.Decode(ctx, want, sink)
			}
			return &both, nil
		}
		return &document.Document{Pages: file.Pages, Page: page}, nil
	}
}

// openHEIF gives a converter single tiles too, so that it has no turn to apply.
func (d *opened) openHEIF(_ context.Context, data []byte) (*document.Document, error) {
	return heif.Open(data, func(ctx context.Context, tiles []heif.Tile) ([]*raster.Image, error) {
		images, failure := d.preparer.workers.Tiles(ctx, tiles)
		if failure == nil || errors.Is(failure, raster.ErrCrashed) || ctx.Err() != nil || tiles[0].Frame > 0 {
			return images, failure
		}
		for _, t := range tiles {
			m, err := d.convertTile(ctx, t)
			if err != nil {
				return nil, afterBoth(failure, err)
			}
			images = append(images, raster.FromNRGBA(m.NRGBA()))
		}
		return images, nil
	})
}

func (d *opened) convertTile(ctx context.Context, t heif.Tile) (*raster.Image, error) {
	job := convert.Job{Format: "heic", Data: t.File(t.Size)}
	if t.AV1 {
		job.Format = "avif"
	}
	file, err := d.converted(ctx, job)
	if err != nil {
		return nil, err
	}
	source, err := d.convertedPage(ctx, file, 0)
	if err != nil {
		return nil, err
	}
	return resample.Whole(ctx, source)
}
