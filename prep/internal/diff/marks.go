package diff

import (
	"bytes"
	"context"
	"image"
	"slices"

	"viewimage/prep/internal/diff/align"
	"viewimage/prep/internal/raster"
)

const (
	markCellSide = 8   // marks this close always belong together
	maxGroups    = 200 // more are joined, which bounds the time that naming them takes
)

func distance(pair align.Pair) image.Point { return pair.After.Min.Sub(pair.Before.Min) }

// marks are small boxes in the picture after.
type marks struct {
	changed []image.Rectangle
	strays  []stray
}

// mark finds what changed within a pair.
func (c *comparison) mark(ctx context.Context, pair align.Pair) (all marks) {
	const height = 2 * blockSide // a whole number of cells too
	bands := make([]marks, (pair.After.Dy()+height-1)/height)
	raster.Bands(pair.After.Dy(), height, func(top, bottom int) {
		if ctx.Err() != nil {
			return
		}
		band := pair.After
		band.Min.Y, band.Max.Y = band.Min.Y+top, band.Min.Y+bottom
		if c.noise == nil {
			bands[top/height].changed = c.unequalPixels(band, distance(pair))
		} else {
			bands[top/height] = c.beyondNoise(pair, band)
		}
	})
	for _, band := range bands {
		all.changed = append(all.changed, band.changed...)
		all.strays = append(all.strays, band.strays...)
	}
	return all
}

// unequalPixels gives, for each small square of a band, the box around the pixels that differ.
func (c *comparison) unequalPixels(band image.Rectangle, moved image.Point) (marks []image.Rectangle) {
	size := c.after.Channels
	boxes := make([]image.Rectangle, band.Dx()/markCellSide+1)
	for top := band.Min.Y; top < band.Max.Y; top += markCellSide {
		for y := top; y < min(top+markCellSide, band.Max.Y); y++ {
			before := span(c.before, band.Min.X-moved.X, band.Max.X-moved.X, y-moved.Y)
			after := span(c.after, band.Min.X, band.Max.X, y)
			if bytes.Equal(before, after) {
				continue
			}
			for x := range band.Dx() {
				if within(before[x*size:][:size], after[x*size:], int(c.rules.Threshold)) {
					continue
				}
				if at := image.Rect(band.Min.X+x, y, band.Min.X+x+1, y+1); !slices.ContainsFunc(c.rules.Ignore, at.In) {
					boxes[x/markCellSide] = boxes[x/markCellSide].Union(at)
				}
			}
		}
		for _, square := range boxes {
			if !square.Empty() {
				marks = append(marks, square)
			}
		}
		clear(boxes)
	}
	return marks
}

func (c *comparison) beyondNoise(pair align.Pair, band image.Rectangle) (found marks) {
	var p patches
	for block := range squares(band, blockSide) {
		c.inspect(&found, &p, pair, block)
	}
	return found
}

// grouped gives a box for each cluster of small marks.
func grouped(marks []image.Rectangle) []image.Rectangle {
	for side := markCellSide; ; side *= 2 {
		grid := cells{side: side}
		for _, mark := range marks {
			// A mark may reach into the next row of cells.
			split := min((mark.Min.Y/side+1)*side, mark.Max.Y)
			grid.add(image.Rect(mark.Min.X, mark.Min.Y, mark.Max.X, split))
			grid.add(image.Rect(mark.Min.X, split, mark.Max.X, mark.Max.Y))
		}
		if boxes := grid.groups(); len(boxes) <= maxGroups {
			return joinOverlapping(boxes)
		}
	}
}
