package png

import (
	"context"

	"viewimage/prep/internal/codec/kernel"
	"viewimage/prep/internal/raster"
)

// Filter types (9.2).
const (
	noFilter = iota
	subFilter
	upFilter
	averageFilter
	paethFilter
)

func (p *picture) decode(ctx context.Context, _ raster.Want, sink raster.Sink) error {
	sink.Start(p.model(), raster.Pixels(p.size))
	if !p.interlaced {
		return p.eachRow(ctx, func(_ pass, _ int, pix []byte) { sink.Row(0, pix) })
	}
	whole, err := p.whole(ctx)
	for y := 0; y < p.size.Y && err == nil; y++ {
		sink.Row(0, whole.Planes[0].Row(y))
		err = ctx.Err()
	}
	return err
}

func (p *picture) whole(ctx context.Context) (*raster.Image, error) {
	m := raster.New(p.model(), p.size)
	n := m.Model.Channels()
	return m, p.eachRow(ctx, func(pass pass, y int, pix []byte) {
		row := m.Planes[0].Row(pass.corner.Y + y*pass.step.Y)
		for x := range pass.size.X {
			copy(row[(pass.corner.X+x*pass.step.X)*n:], pix[x*n:][:n])
		}
	})
}

// eachRow gives visit the rows of each pass, in the picture's model.
func (p *picture) eachRow(ctx context.Context, visit func(pass pass, y int, pix []byte)) error {
	capacity, pixel := p.rowBytes(p.size.X)+kernel.Slack, p.rowBytes(1)
	row, above := make([]byte, capacity), make([]byte, capacity)
	convert := p.converter()
	return p.inflate(ctx, func(pass pass, y int, filtered []byte) {
		src := filtered[1:]
		if row, above = above[:len(src)], row[:len(src)]; y == 0 {
			clear(above)
		}
		switch filtered[0] {
		case noFilter:
			copy(row, src)
		case subFilter:
			kernel.Left(row, src, pixel)
		case upFilter:
			kernel.Add(row, src, above)
		case averageFilter:
			kernel.Average(row, src, above, pixel)
		case paethFilter:
			kernel.Paeth(row, src, above, pixel)
		}
		visit(pass, y, convert(row, pass.size.X))
	})
}
