package jpeg

import (
	"image"
	"testing"

	"github.com/disintegration/imaging"

	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/testkit"
)

func TestCoefficientsAreThoseOfThePictureRounded(t *testing.T) {
	testkit.NeedPrograms(t, "cjpeg")
	for seed, options := range []string{"-quality 90", "-progressive -quality 40", "-restart 1"} {
		source := grainy(uint64(seed))
		files := [][]byte{
			Encode(raster.FromNRGBA(testkit.Decoded(source)), 100, true),
			testkit.Pipe(t, source, "cjpeg -sample 1x1 "+options),
		}
		count := 0
		err := Blocks(t.Context(), files, func(box image.Rectangle, _ bool, blocks []Block) {
			count++
			for k, want := range blocks[0].Coefficients {
				if got, step := blocks[1].Coefficients[k], blocks[1].Steps[k]; max(got-want, want-got) > step/2+1 {
					t.Fatalf("%s, %v, %d: got %d, want %d within half of %d", options, box, k, got, want, step)
				}
			}
		})
		if want := 3 * (150 / 8) * (131 / 8); err != nil || count != want {
			t.Errorf("%s: got %d blocks and %v, want %d", options, count, err, want)
		}
	}
}

func TestFilesOfOtherBlocksAreNotReadInStep(t *testing.T) {
	m := tall(64)
	file := Encode(raster.FromNRGBA(m), 80, false)
	for name, other := range map[string][]byte{
		"sampling": Encode(raster.FromNRGBA(m), 80, true),
		"size":     Encode(raster.FromNRGBA(imaging.CropCenter(m, 64, 64)), 80, false),
		"cut":      file[:len(file)/2],
	} {
		if Blocks(t.Context(), [][]byte{file, other}, func(image.Rectangle, bool, []Block) {}) == nil {
			t.Errorf("%s: got no error, want one", name)
		}
	}
}
