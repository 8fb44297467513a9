package render

import (
	"image"
	"math/rand/v2"
	"testing"

	"viewimage/prep/internal/document"
)

func TestTilesCoverTheImageAndFitTheBudget(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 6))
	side := func() int { return 1 + r.IntN(1<<r.IntN(17)) }
	for range 3000 {
		b, page := budgets[r.IntN(len(budgets))], &document.Page{Vector: r.IntN(4) == 0}
		region := image.Rect(0, 0, side(), side()).Add(image.Pt(r.IntN(50), r.IntN(50)))
		tiles, covered := Tiles(page, region, b), image.Rectangle{}
		for i := range tiles.Count() {
			tile, left, above := tiles.At(i), tiles.At(max(i-1, 0)), tiles.At(max(i-tiles.across, 0))
			joinsLeft := i%tiles.across == 0 || left.Intersect(tile).Dx() >= 40 && left.Min.Y == tile.Min.Y
			joinsAbove := i < tiles.across || above.Intersect(tile).Dy() >= 40 && above.Min.X == tile.Min.X
			if !joinsLeft || !joinsAbove || !b.Holds(tile.Size()) {
				t.Fatalf("%v under %v: tile %d is %v", region, b, i, tile)
			}
			covered = covered.Union(tile)
		}
		if covered != region || !page.Vector && b.Holds(region.Size()) && tiles.Count() != 1 {
			t.Fatalf("%v under %v: %d tiles cover %v", region, b, tiles.Count(), covered)
		}
	}
}
