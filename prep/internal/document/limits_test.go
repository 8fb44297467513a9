package document

import (
	"errors"
	"image"
	"testing"

	"viewimage/env/fault"
	"viewimage/prep/internal/raster"
)

func TestLimits(t *testing.T) {
	for _, test := range []struct {
		page     Page
		tooLarge bool
	}{
		{Page{Size: image.Pt(maxSide, 4)}, false},
		{Page{Size: image.Pt(maxSide+1, 1)}, true},
		{Page{Size: image.Pt(maxSide, 5)}, true},
		{Page{Size: image.Pt(1, 1), Memory: raster.MaxMemory + 1}, true},
		{Page{Size: image.Pt(maxSide+1, maxSide), Vector: true}, false},
	} {
		if err := test.page.CheckLimits(4 * maxSide); errors.Is(err, fault.TooLarge) != test.tooLarge {
			t.Errorf("%v: %v", test.page.Size, err)
		}
	}
	if err := (&Page{Vector: true}).CheckLimits(1); err == nil {
		t.Error("a page of no size passed")
	}
}
