package compose

import (
	"context"

	"viewimage/prep/internal/document"
	"viewimage/prep/internal/moments"
	"viewimage/prep/internal/render"
)

// Moments picks the frames for a sheet from those of an animation between two indices, by rendering each small.
func Moments(ctx context.Context, doc *document.Document, first, last int) ([]int, error) {
	var finder moments.Finder
	buffer := make([]byte, 4*moments.Size.X)
	for index := first; index <= last; index++ {
		page, err := doc.Page(ctx, index)
		if err != nil {
			return nil, err
		}
		view := render.View{Region: page.Bounds(), Size: moments.Size, Background: render.Checker, Glance: true}
		small, err := render.Render(ctx, page, view)
		if err != nil {
			return nil, err
		}
		start, err := doc.Timeline.Start(ctx, index)
		if err != nil {
			return nil, err
		}
		var thumbnail []byte
		for y := range moments.Size.Y {
			thumbnail = append(thumbnail, small.Pixels.RGBRow(buffer, y)...)
		}
		finder.Add(index, start, thumbnail)
	}
	return finder.Pick(MaxCells), nil
}
