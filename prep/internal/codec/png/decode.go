package png

import (
	"context"

	"viewimage/prep/internal/codec/kernel"
	"viewimage/prep/internal/raster"
)

// Filter types (9.2). Each row starts with one, and its bytes are what is left after a guess from their neighbours.
const (
	noFilter      = iota
	subFilter     // the pixel to the left
	upFilter      // the pixel above
	averageFilter // the mean of those two
	paethFilter   // one of those two, or the pixel above left (9.4)
)

func (p *picture) decode(ctx context.Context, _ raster.Want, sink raster.Sink) error {
	sink.Start(p.model(), raster.Pixels(p.size))
	if !p.interlaced {
		convert := p.converter()
		return p.unfilter(ctx, p.size.Y, func(_ pass, _ int, row []byte) { sink.Row(0, convert(row, p.size.X)) })
	}
	whole, err := p.whole(ctx)
	for y := 0; y < p.size.Y && err == nil; y++ {
		sink.Row(0, whole.Planes[0].Row(y))
		err = ctx.Err()
	}
	return err
}

// whole decodes into a bitmap, as interlaced pictures and frames need.
func (p *picture) whole(ctx context.Context) (*raster.Image, error) {
	m, convert := raster.New(p.model(), p.size), p.converter()
	return m, p.unfilter(ctx, p.size.Y, func(pass pass, y int, row []byte) {
		pass.spread(m.Planes[0].Row(y), convert(row, pass.size.X), m.Model.Channels())
	})
}

// unfilter gives visit the stored bytes of each row of each pass, with the picture's row y that they belong to. It
// leaves out the rows from bottom on.
func (p *picture) unfilter(ctx context.Context, bottom int, visit func(pass pass, y int, row []byte)) error {
	// Filters work on bytes. Where several pixels share one, the neighbour to the left is the byte before (9.2).
	pixelBytes := p.rowBytes(1)
	capacity := p.rowBytes(p.size.X) + kernel.Slack
	row, above := make([]byte, capacity), make([]byte, capacity)
	return p.inflate(ctx, func(pass pass, rowOfPass int, filtered []byte) {
		y := pass.corner.Y + rowOfPass*pass.step.Y
		if y >= bottom {
			return
		}
		filter, src := filtered[0], filtered[1:]
		row, above = above[:len(src)], row[:len(src)]
		if rowOfPass == 0 {
			clear(above)
		}
		switch filter {
		case noFilter:
			copy(row, src)
		case subFilter:
			kernel.Left(row, src, pixelBytes)
		case upFilter:
			kernel.Add(row, src, above)
		case averageFilter:
			kernel.Average(row, src, above, pixelBytes)
		case paethFilter:
			kernel.Paeth(row, src, above, pixelBytes)
		}
		visit(pass, y, row)
	})
}
