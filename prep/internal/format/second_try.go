package format

import (
	"context"
	"errors"
	"fmt"
	"image"

	"viewimage/env/fault"
	"viewimage/prep/internal/codec/png"
	"viewimage/prep/internal/convert"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/heif"
	heiftiles "viewimage/prep/internal/format/heif/tiles"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render/resample"
)

type bytesOpener func([]byte) (*document.Document, error)

// withSecondTry gives a converter the pixels that the built-in decoder does not support, and reads what that makes with
// openConverted. The header that we read still says how to turn and colour them.
func withSecondTry(name string, open, openConverted bytesOpener) openFunc {
	return whole(func(_ context.Context, o Opener, data []byte) (*document.Document, error) {
		builtIn, err := open(data)
		if err != nil {
			return nil, err
		}
		second := &conversion{Opener: o, job: convert.Job{Format: name, Data: data}, open: openConverted}
		page := func(ctx context.Context, index int) (*document.Page, error) {
			first, err := builtIn.Page(ctx, index)
			if err != nil {
				return nil, err
			}
			return second.behind(first, index), nil
		}
		return &document.Document{Pages: builtIn.Pages, Page: page, Caveats: builtIn.Caveats}, nil
	})
}

// conversion is a file that an installed program converts when its first page is asked for.
type conversion struct {
	Opener
	job       convert.Job
	open      bytesOpener
	converted *document.Document
}

// behind gives a page whose pixels and values come from the converted one where those of the first are unsupported.
func (c *conversion) behind(first *document.Page, index int) *document.Page {
	inTurn := func(ctx context.Context, read func(*document.Page) error) error {
		unsupported := read(first)
		if !errors.Is(unsupported, fault.Unsupported) {
			return unsupported
		}
		converted, err := c.page(ctx, index)
		if err != nil {
			return afterBoth(unsupported, err)
		}
		if converted.Size != first.Size {
			return unsupported
		}
		return read(converted)
	}
	both := *first
	both.Decode = func(ctx context.Context, want raster.Want, sink raster.Sink) error {
		return inTurn(ctx, func(p *document.Page) error { return p.Decode(ctx, want, sink) })
	}
	if first.Samples != nil {
		both.Samples = new(*first.Samples)
		both.Samples.Rows = func(ctx context.Context, top, bottom int, row func(int, []float64)) error {
			return inTurn(ctx, func(p *document.Page) error {
				if p.Samples == nil || p.Samples.Channels != both.Samples.Channels {
					return errors.New("the converter changed its channels")
				}
				return p.Samples.Rows(ctx, top, bottom, row)
			})
		}
	}
	return &both
}

func (c *conversion) page(ctx context.Context, index int) (*document.Page, error) {
	if c.converted == nil {
		result, err := c.Converters.Convert(ctx, c.job)
		if err != nil {
			return nil, err
		}
		if c.converted, err = c.open(result.Data); err != nil {
			return nil, err
		}
	}
	if index >= c.converted.Pages {
		return nil, errors.New("the converter left pages out")
	}
	page, err := c.converted.Page(ctx, index)
	if err != nil {
		return nil, err
	}
	return page, page.CheckLimits(c.MaxPixels) // again, because the converter chose the size
}

// afterBoth is the error of a file that a built-in decoder and then a converter have both failed on.
func afterBoth(builtIn, converter error) error {
	if errors.Is(converter, fault.NoProgram) {
		return fmt.Errorf("%w; it may open if you install %s", builtIn, converter.Error())
	}
	return converter
}

// openHEIF has the workers decode tiles. A converter gets single tiles too, so that it has no rotation to apply.
func openHEIF(_ context.Context, o Opener, data []byte) (*document.Document, error) {
	return heif.Open(data, func(ctx context.Context, tiles []heif.Tile, row func([]byte)) error {
		rows := 0
		failure := heiftiles.Codec(o.Workers)(ctx, tiles, func(pix []byte) {
			rows++
			row(pix)
		})
		notTheCodec := errors.Is(failure, fault.Crashed) || errors.Is(failure, fault.Machine)
		if failure == nil || notTheCodec || ctx.Err() != nil || tiles[0].Frame > 0 {
			return failure
		}
		height := tiles[0].Size.Y
		for _, tile := range tiles[rows/height:] {
			m, err := o.convertTile(ctx, tile)
			if err != nil {
				return afterBoth(failure, err)
			}
			for y := rows % height; y < height; y, rows = y+1, rows+1 {
				row(m.Pix[y*m.Stride:][:4*tile.Size.X])
			}
		}
		return nil
	})
}

func (o Opener) convertTile(ctx context.Context, tile heif.Tile) (*image.NRGBA, error) {
	c := conversion{Opener: o, job: convert.Job{Format: "heic", Data: tile.File(tile.Size)}, open: png.Open}
	if tile.AV1 {
		c.job.Format = "avif"
	}
	page, err := c.page(ctx, 0)
	if err != nil {
		return nil, err
	}
	if page.Size.X < tile.Size.X || page.Size.Y < tile.Size.Y {
		return nil, errors.New("a tile is smaller than its header says")
	}
	m, err := resample.Whole(ctx, page)
	if err != nil {
		return nil, err
	}
	return m.NRGBA(), nil
}
