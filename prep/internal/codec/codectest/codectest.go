// Package codectest runs a decoder and the resampler alone, for the tests of the codecs.
package codectest

import (
	"context"
	"image"
	"os"
	"path/filepath"
	"testing"

	"github.com/disintegration/imaging"

	"viewimage/env/fault"
	"viewimage/prep/caveat"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render/resample"
	"viewimage/prep/internal/testkit"
)

// Opener is a codec's Open.
type Opener func(data []byte) (*document.Document, error)

// Picture is what came of decoding.
type Picture struct {
	*image.NRGBA
	Caveats caveat.Set
}

// Page is the first page of a file that must open.
func (open Opener) Page(data []byte) *document.Page {
	return testkit.Must(testkit.Must(open(data)).Page(context.Background(), 0))
}

// Whole decodes the first page at its own size.
func (open Opener) Whole(data []byte) (Picture, error) {
	return open.Scaled(context.Background(), data, image.Rectangle{}, 1)
}

// Scaled decodes a region of the first page, shrunk by a factor. An empty region means all.
func (open Opener) Scaled(ctx context.Context, data []byte, region image.Rectangle, shrink int) (Picture, error) {
	file, err := open(data)
	if err != nil {
		return Picture{}, err
	}
	page, err := file.Page(ctx, 0)
	if err != nil {
		return Picture{}, err
	}
	if n := raster.Bytes(page.Size, 1); n == 0 || n > 1<<22 || max(page.Size.X, page.Size.Y) > 1<<14 {
		return Picture{}, fault.TooLarge.Errorf("too large for a test")
	}
	if region.Empty() {
		region.Max = page.Size
	}
	shrunk := func(length int) int { return max(1, (length+shrink/2)/shrink) }
	want := raster.Want{Region: region, Size: image.Pt(shrunk(region.Dx()), shrunk(region.Dy())), FullChroma: true}
	m, found, err := resample.Decode(ctx, page, want, 1)
	if err != nil {
		return Picture{}, err
	}
	return Picture{m.NRGBA(), page.Caveats.With(found...)}, nil
}

// WantLike compares a file with a reference: whole, in part and shrunk. The limits are for testkit.Gap.
func (open Opener) WantLike(t *testing.T, name string, data []byte, want *image.NRGBA, exact, shrunken float64) {
	t.Helper()
	size := want.Rect.Size()
	corner := image.Rect(size.X*2/3, size.Y/2, size.X, size.Y)
	part := testkit.Must(open.Scaled(t.Context(), data, corner, 1))
	if gap := testkit.Gap(part.NRGBA, imaging.Crop(want, corner)); gap > exact*1.5 {
		t.Errorf("%s: a region is off by %.2f", name, gap)
	}
	for shrink, limit := range map[int]float64{1: exact, 3: shrunken, 5: shrunken, 9: shrunken} {
		got := testkit.Must(open.Scaled(t.Context(), data, image.Rectangle{}, shrink))
		reference := imaging.Resize(want, got.Rect.Dx(), got.Rect.Dy(), imaging.Lanczos)
		if gap := testkit.Gap(got.NRGBA, reference); gap > limit {
			t.Errorf("%s, %v at 1/%d: off by %.2f", name, size, shrink, gap)
		}
	}
}

// SharedFiles reads a folder of public test files, by name. It skips the test if there is none.
func SharedFiles(t *testing.T, folder string) map[string][]byte {
	t.Helper()
	folder = testkit.Shared(t, folder)
	files := map[string][]byte{}
	for _, entry := range testkit.Must(os.ReadDir(folder)) {
		files[entry.Name()] = testkit.Must(os.ReadFile(filepath.Join(folder, entry.Name())))
	}
	return files
}
