package tiles

import (
	"context"

	"viewimage/prep/internal/format/heif"
	"viewimage/prep/internal/worker"
)

// HEVC and AV1 are modules of their own, so that a worker compiles only the library that it needs.
var (
	HEVC = module("hevc", false)
	AV1  = module("av1", true)
)

func module(name string, av1 bool) worker.Module[[]heif.Tile, int] {
	return worker.Module[[]heif.Tile, int]{
		Name: name,
		Load: func() error {
			_, err := libraryFor(av1)
			return err
		},
		Answer: func(tiles []heif.Tile, parent *worker.Parent) (int, error) {
			return len(tiles), Decode(tiles, parent.Send)
		},
	}
}

// Codec decodes in one of the pool's workers.
func Codec(pool *worker.Pool) heif.Codec {
	return func(ctx context.Context, tiles []heif.Tile, row func(pix []byte)) error {
		m, exchange := HEVC, worker.Exchange{Row: row}
		if tiles[0].AV1 {
			m = AV1
		}
		for _, t := range tiles {
			exchange.Pictures = append(exchange.Pictures, worker.Picture{Rows: t.Size.Y, RowBytes: 4 * t.Size.X})
		}
		_, err := m.Ask(ctx, pool, tiles, exchange)
		return err
	}
}
