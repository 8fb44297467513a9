package jpeg

import (
	"bytes"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/disintegration/imaging"

	"viewimage/prep/internal/testkit"
)

// grainy has blocks that range from flat to full of coefficients.
func grainy(seed uint64) []byte {
	r, m := rand.New(rand.NewPCG(seed, 5)), imaging.Resize(scenery(seed, 5), 150, 131, imaging.Linear)
	for i := range m.Pix {
		if i%4 < 3 {
			m.Pix[i] ^= byte(r.IntN(1 << (i / m.Stride / 15)))
		}
	}
	return testkit.Encoded(m, imaging.BMP)
}

func TestScansGiveThePixelsOfABaselineFile(t *testing.T) {
	testkit.NeedPrograms(t, "cjpeg")
	script := func(text string) string {
		path := filepath.Join(t.TempDir(), "scans")
		testkit.Must(0, os.WriteFile(path, []byte(text), 0o644))
		return "-scans " + path
	}
	codings := []string{
		"-progressive", "-progressive -restart 5B", script("0; 2; 1;"), script("1; 0 2;"),
		script(`0: 0 0 0 2; 1 2: 0 0 0 0; 0: 1 63 0 3; 0: 1 9 3 2; 0: 10 63 3 2; 0: 1 63 2 1; 0: 0 0 2 1; 0: 0 0 1 0;
			0: 1 30 1 0; 0: 31 63 1 0; 2: 1 62 0 0; 2: 63 63 0 0; 1: 1 63 0 1; 1: 1 1 1 0; 1: 2 63 1 0;`),
	}
	for seed, base := range []string{"cjpeg -quality 100 -sample 1x1", "cjpeg -quality 90", "cjpeg -sample 2x1"} {
		source := grainy(uint64(seed))
		baseline := testkit.Pipe(t, source, base)
		for _, coding := range codings {
			file := testkit.Pipe(t, source, base+" "+coding)
			for shrink, region := range map[int]image.Rectangle{1: {}, 2: image.Rect(90, 80, 150, 99), 4: {}, 16: {}} {
				got := testkit.Must(codec.Scaled(t.Context(), file, region, shrink))
				want := testkit.Must(codec.Scaled(t.Context(), baseline, region, shrink))
				if !bytes.Equal(got.Pix, want.Pix) {
					t.Errorf("%s %s: the pixels differ at 1/%d", base, coding, shrink)
				}
			}
		}
	}
}

func TestAShortScanIsRefusedWhateverIsAskedFor(t *testing.T) {
	testkit.NeedPrograms(t, "cjpeg")
	file := testkit.Pipe(t, grainy(1), "cjpeg -progressive -quality 95")
	for i, s := range testkit.Must(parse(file)).scans {
		end := bytes.Index(file, s.coded) + len(s.coded)
		damaged := slices.Concat(file[:end-8], file[end:])
		if _, err := codec.Scaled(t.Context(), damaged, image.Rect(0, 0, 16, 16), 2); err == nil {
			t.Errorf("scan %d: it was shown", i)
		}
	}
}
