package diff

import (
	"image"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"viewimage/prep/internal/raster"
)

func TestUnequalShapesCostTheirPixels(t *testing.T) {
	wide, tall := raster.New(raster.Gray, image.Pt(200_000, 1)), raster.New(raster.Gray, image.Pt(1, 200_000))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	changes := Find(wide, tall, 0)
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; changes.Count != 399_998 || allocated > 100<<20 {
		t.Errorf("%d pixels changed, and finding them took %d bytes", changes.Count, allocated)
	}
}

func TestEachChangeIsInOneBox(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range 100 {
		size := image.Pt(1+r.IntN(400), 1+r.IntN(400))
		a, b := raster.New(raster.Gray, size), raster.New(raster.Gray, size)
		changed := map[image.Point]bool{}
		for range r.IntN(60) {
			p := image.Pt(r.IntN(size.X), r.IntN(size.Y))
			b.Planes[0].Row(p.Y)[p.X], changed[p] = 9, true
		}
		found := Find(a, b, 8)
		if found.Count != len(changed) || len(found.Boxes) > maxBoxes || Find(a, b, 9).Count != 0 {
			t.Fatalf("%d changes gave %d in %d boxes", len(changed), found.Count, len(found.Boxes))
		}
		for p := range changed {
			if i := slices.IndexFunc(found.Boxes, p.In); i < 0 || slices.ContainsFunc(found.Boxes[i+1:], p.In) {
				t.Fatalf("%v is not in exactly one of %v", p, found.Boxes)
			}
		}
	}
}
