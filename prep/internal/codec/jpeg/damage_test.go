package jpeg

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"io"
	"slices"
	"testing"

	"github.com/disintegration/imaging"

	"viewimage/prep/caveat"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render/resample"
	"viewimage/prep/internal/testkit"
)

// tall is a picture of 800 rows, so that each row of MCUs is a small share of it.
func tall(width int) *image.NRGBA { return imaging.Resize(scenery(7, 4), width, 800, imaging.Linear) }

// restartsIn finds the code of each restart marker.
func restartsIn(file []byte) (offsets []int) {
	for i := bytes.Index(file, []byte{0xff, sos}) + 1; i < len(file); i++ {
		if file[i-1] == 0xff && file[i] >= rst0 && file[i] <= rst7 {
			offsets = append(offsets, i)
		}
	}
	return offsets
}

func renumbered(file []byte, number func(i int) int) []byte {
	file = bytes.Clone(file)
	for i, at := range restartsIn(file) {
		file[at] = rst0 + byte(number(i)%8)
	}
	return file
}

// wantCutsHandled cuts a file at many lengths. Each must be refused, or be right down to a grey end of at most 5%.
func wantCutsHandled(t *testing.T, file []byte) {
	t.Helper()
	whole, shown := testkit.Must(codec.Whole(file)), 0
	size := whole.Rect.Size()
	for end := len(file) - 4; end > len(file)*85/100; end -= 1 + (len(file)-end)/8 {
		got, err := codec.Whole(file[:end])
		if errors.Is(err, io.ErrUnexpectedEOF) {
			continue
		}
		if err != nil || !got.Caveats.Has(caveat.RowsMissing) {
			t.Fatalf("cut at %d of %d: %v, %+v", end, len(file), err, got.Caveats)
		}
		shown++
		sure := (size.Y*95/100 - 8) * got.Stride // the chroma filter reaches a few rows up
		if !bytes.Equal(got.Pix[:sure], whole.Pix[:sure]) {
			t.Errorf("cut at %d: the upper rows differ", end)
		}
		if c := got.NRGBAAt(size.X/2, size.Y-1); min(c.R, c.G, c.B) < 126 || max(c.R, c.G, c.B) > 130 {
			t.Errorf("cut at %d: the last row is %v", end, c)
		}
		page := codec.Page(file[:end])
		if page.Verify != nil && page.Verify(t.Context()) == nil {
			t.Errorf("cut at %d: it would be passed through", end)
		}
		if _, err := resample.Whole(t.Context(), page); !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("cut at %d: as a part of another file, it gives %v", end, err)
		}
	}
	if shown == 0 {
		t.Error("no cut was shown")
	}
}

func TestNearlyWholeFilesAreShown(t *testing.T) {
	wantCutsHandled(t, testkit.Encoded(tall(120), imaging.JPEG))
	wantCutsHandled(t, Encode(raster.FromNRGBA(tall(120)), 90, true))
}

func TestNearlyWholeFilesOfOtherKindsAreShown(t *testing.T) {
	testkit.NeedPrograms(t, "cjpeg", "convert")
	for _, command := range []string{
		"cjpeg -grayscale", "cjpeg -rgb", "cjpeg -restart 1", "cjpeg -progressive -quality 98",
		"convert - -colorspace cmyk jpg:-",
	} {
		t.Run(command, func(t *testing.T) {
			wantCutsHandled(t, testkit.Pipe(t, testkit.Encoded(tall(120), imaging.BMP), command))
		})
	}
}

func TestWhereACutFileStopsBeingShown(t *testing.T) {
	m := imaging.New(16, 640, color.NRGBA{200, 30, 30, 255})
	file := Encode(raster.FromNRGBA(m), 90, true) // 20 intervals, of 5% each
	afterNineteen := restartsIn(file)[18] - 1
	for _, end := range []int{afterNineteen, afterNineteen + 1, afterNineteen + 2} {
		if got, err := codec.Whole(file[:end]); err != nil || !got.Caveats.Has(caveat.RowsMissing) {
			t.Errorf("95%%, cut at %d: %v", end, err)
		}
	}
	if got, err := codec.Whole(file[:len(file)-2]); err != nil || got.Caveats.Has(caveat.RowsMissing) {
		t.Errorf("with only the end marker missing: %v, %+v", err, got.Caveats)
	}
	unwritten := slices.Concat(file[:afterNineteen+4], make([]byte, 4000))
	if got, err := codec.Whole(unwritten); err != nil || !got.Caveats.Has(caveat.RowsMissing) {
		t.Errorf("with zeros after the cut: %v, %+v", err, got.Caveats)
	}
	for name, cut := range map[string][]byte{
		"under 95%":            file[:afterNineteen-2],
		"before an end marker": slices.Concat(file[:afterNineteen+4], []byte{0xff, eoi}),
	} {
		if _, err := codec.Whole(cut); !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAProgressiveFileNeedsAllItsScans(t *testing.T) {
	file := testkit.Pipe(t, testkit.Encoded(tall(40), imaging.BMP), "cjpeg -progressive")
	if _, err := codec.Whole(file[:bytes.LastIndex(file, []byte{0xff, sos})]); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("got %v", err)
	}
}

func TestMisnumberedRestartsGiveTheRightPixels(t *testing.T) {
	file := Encode(raster.FromNRGBA(tall(40)), 90, true)
	want := testkit.Must(codec.Whole(file))
	for name, number := range map[string]func(int) int{
		"all the same": func(int) int { return 0 },
		"from one":     func(i int) int { return i + 1 },
		"up to four":   func(i int) int { return i % 4 },
		"one wrong":    func(i int) int { return i + map[int]int{5: 2}[i] },
		"one skipped":  func(i int) int { return i + min(i/10, 1) },
	} {
		damaged := renumbered(file, number)
		if got, err := codec.Whole(damaged); err != nil || !bytes.Equal(got.Pix, want.Pix) {
			t.Errorf("%s: the pixels differ: %v", name, err)
		}
		if codec.Page(damaged).Verify(t.Context()) == nil {
			t.Errorf("%s: it would be passed through", name)
		}
	}
}

func TestMovedRestartIntervalsAreRefused(t *testing.T) {
	file := Encode(raster.FromNRGBA(tall(40)), 90, true)
	at := restartsIn(file)
	allZero := renumbered(file, func(int) int { return 0 })
	for name, damaged := range map[string][]byte{
		"lost":              slices.Concat(file[:at[3]], file[at[4]:]),
		"lost, unnumbered":  slices.Concat(allZero[:at[3]], allZero[at[4]:]),
		"repeated":          slices.Concat(file[:at[4]], file[at[3]:]),
		"exchanged":         slices.Concat(file[:at[3]], file[at[4]:at[5]], file[at[3]:at[4]], file[at[5]:]),
		"lost and repeated": slices.Concat(file[:at[3]], file[at[4]:at[9]], file[at[8]:]),
		"too long":          slices.Concat(allZero[:at[3]-1], []byte("surplus"), allZero[at[3]-1:]),
	} {
		if _, err := codec.Whole(damaged); err == nil {
			t.Errorf("%s: it was shown", name)
		}
	}
}
