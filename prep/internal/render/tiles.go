package render

import (
	"image"

	"viewimage/prep/internal/document"
)

// tileOverlap is more than most words are long, so that each is whole in some tile.
const tileOverlap = 128

// Tiling covers a region with overlapping tiles of one size.
type Tiling struct {
	region       image.Rectangle
	size         image.Point
	across, down int
}

// Tiles finds the fewest tiles that each fit the budget at full size, and among those the widest, which cut the fewest
// lines of text.
func Tiles(page *document.Page, region image.Rectangle, b Budget) Tiling {
	scale := 1
	if page.Enlarges() {
		scale = vectorScale
	}
	overlap := min(tileOverlap, b.Side/4) / scale
	sideFor := func(length, tiles int) int { return min(ceilDiv(length+(tiles-1)*overlap, tiles), length) }
	best := Tiling{region: region, size: region.Size()}
	for across := 1; best.across == 0 || across < best.Count(); across++ {
		width := sideFor(region.Dx(), across)
		tallest := min(b.Side, b.Patches/ceilDiv(width*scale, b.PatchSide)*b.PatchSide) / scale
		if b.ShortSide > 0 && width*scale > b.ShortSide {
			tallest = min(tallest, b.ShortSide/scale)
		}
		if width*scale > b.Side || tallest <= overlap {
			if width > overlap+1 {
				continue
			}
			return Tiling{region, region.Size(), 1, 1} // the budget has no room for tiles
		}
		down := max(ceilDiv(region.Dy()-overlap, tallest-overlap), 1)
		if best.across == 0 || across*down < best.Count() {
			best = Tiling{region, image.Pt(width, sideFor(region.Dy(), down)), across, down}
		}
	}
	return best
}

// Count is the number of tiles.
func (t Tiling) Count() int { return t.across * t.down }

// At returns a tile, counted from 0 in reading order. The tiles are spread evenly.
func (t Tiling) At(i int) image.Rectangle {
	column, row := i%t.across, i/t.across
	spare := t.region.Size().Sub(t.size)
	corner := t.region.Min.Add(image.Pt(column*spare.X/max(t.across-1, 1), row*spare.Y/max(t.down-1, 1)))
	return image.Rectangle{Min: corner, Max: corner.Add(t.size)}
}
