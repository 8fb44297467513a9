package compare

import (
	"image"
	"testing"

	"viewimage/prep/internal/raster"
)

func TestGrainIsFaintAndGoesBothWays(t *testing.T) {
	row := func(left, right byte) drawn {
		m := image.NewNRGBA(image.Rect(0, 0, 2, 1))
		m.Pix = []byte{left, left, left, 255, right, right, right, 255}
		return drawn{pixels: raster.FromNRGBA(m)}
	}
	for after, want := range map[[2]byte]bool{{108, 93}: true, {108, 107}: false, {160, 40}: false} {
		if got := isGrain(image.Rect(0, 0, 2, 1), [2]drawn{row(100, 100), row(after[0], after[1])}); got != want {
			t.Errorf("%v: got %t", after, got)
		}
	}
}
