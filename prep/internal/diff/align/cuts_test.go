package align

import (
	"image"
	"reflect"
	"slices"
	"testing"
)

// likeRows is a table in which the rows share two wide bars, which hold most of their ink.
func likeRows(seeds []int) *image.RGBA {
	m := blank(640, 12*rowHeight)
	drawRows(m, 0, 200, seeds)
	for i := range seeds {
		fill(m, image.Rect(220, 10, 380, 30).Add(image.Pt(0, i*rowHeight)), 60)
	}
	return m
}

func TestAddedRowIsNotTheOneThatWasPushedOff(t *testing.T) {
	before, after := likeRows(count(0, 12)), likeRows(slices.Insert(count(0, 12), 2, 5000))
	layout := layoutOf(t, before, after, true)
	if len(layout.Added) != 1 || layout.Added[0].Min.Y/rowHeight != 2 {
		t.Error(layout)
	}
}

// The column that stays makes whole lines jump late, where it ends.
func TestRowIsAddedAtItsPlaceBesideAHeavyColumn(t *testing.T) {
	withColumn := func(seeds []int) *image.RGBA {
		m := likeRows(seeds)
		drawRows(m, 420, 640, count(900, 5))
		for y := 3; y < 5*rowHeight; y += 23 {
			fill(m, image.Rect(450, y, 630, y+3), 0)
		}
		return m
	}
	before, after := withColumn(count(0, 10)), withColumn(slices.Insert(count(0, 10), 2, 5000))
	for _, noisy := range []bool{false, true} {
		layout := layoutOf(t, before, after, noisy)
		if len(layout.Added) != 1 || layout.Added[0].Min.Y/rowHeight != 2 || len(layout.Removed) > 0 {
			t.Errorf("noisy %v: %v", noisy, layout)
		}
	}
}

func TestEdgeOfAGrownButtonDoesNotMove(t *testing.T) {
	withButton := func(height int) *image.RGBA {
		m := page(640, 480, 0, count(0, 4))
		fill(m, image.Rect(300, 200, 500, 200+height), 40)
		fill(m, image.Rect(20, 270, 620, 400), 120)
		return m
	}
	before, after := withButton(34), withButton(44)
	if layout := layoutOf(t, before, after, true); !reflect.DeepEqual(layout, byCorner(before.Rect, after.Rect)) {
		t.Error(layout)
	}
}

func TestSearchGivesUpOnUnrelatedPictures(t *testing.T) {
	before, after := blank(1200, 480), blank(1200, 480)
	drawRows(before, 0, 1200, count(0, 12))
	for y := 0; y < 480; y += 7 {
		fill(after, image.Rect(y*y%1100, y, y*y%1100+90, y+3), 30)
	}
	whole := region{before: before.Rect, after: after.Rect}
	budget := passes * whole.pixels()
	s := &search{ctx: t.Context(), before: plane(before), after: plane(after), noise: Redrawn, budget: budget}
	s.solve(whole, down, 0)
	if read := budget - s.budget; read > 2*whole.pixels() || len(s.layout.Pairs) != 1 {
		t.Errorf("read %d pixels for %v", read, s.layout)
	}
}
