package prep

import (
	"image"
	"math/rand/v2"
	"testing"

	"viewimage/prep/internal/document"
)

func TestTilesCoverTheImageAndFitTheBudget(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 6))
	for range 3000 {
		b, p := budgets[r.IntN(len(budgets))], &page{Page: &document.Page{Vector: r.IntN(4) == 0}}
		region := image.Rect(0, 0, 1+r.IntN(1<<r.IntN(17)), 1+r.IntN(1<<r.IntN(17))).Add(image.Pt(r.IntN(50), r.IntN(50)))
		tiles, covered := p.tiles(region, b), image.Rectangle{}
		for i := range tiles.count() {
			tile := tiles.at(i)
			joinsLeft := i%tiles.across == 0 || tiles.at(i-1).Intersect(tile).Dx() >= 40 && tiles.at(i-1).Min.Y == tile.Min.Y
			joinsAbove := i < tiles.across || tiles.at(i-tiles.across).Intersect(tile).Dy() >= 40 && tiles.at(i-tiles.across).Min.X == tile.Min.X
			if covered = covered.Union(tile); !joinsLeft || !joinsAbove || !b.holds(tile.Size()) {
				t.Fatalf("%v under %v: tile %d is %v", region, b, i, tile)
			}
		}
		if covered != region || !p.Vector && b.holds(region.Size()) && tiles.count() != 1 {
			t.Fatalf("%v under %v: %d tiles cover %v", region, b, tiles.count(), covered)
		}
	}
}
