package prep

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/disintegration/imaging"
)

// sharedFiles lists public test files, which are kept outside the repository.
func sharedFiles(t testing.TB, pattern string) []string {
	paths := must(filepath.Glob(filepath.Join("..", "..", "shared", pattern)))
	if paths == nil {
		t.Skipf("needs ../shared/%s", pattern)
	}
	return paths
}

func benchmark(b *testing.B, name string, data []byte) {
	b.Run(name, func(b *testing.B) {
		b.ReportAllocs()
		var m *Image
		for b.Loop() {
			m = must(prepare(data))
		}
		b.ReportMetric(float64(len(m.Data)), "sent-bytes")
	})
}

func BenchmarkPrepare(b *testing.B) {
	for _, path := range sharedFiles(b, "bench/*g") {
		benchmark(b, filepath.Base(path), must(os.ReadFile(path)))
	}
}

// BenchmarkScaling repeats one strip of a picture, to ten times the pixels.
func BenchmarkScaling(b *testing.B) {
	formats := map[string]imaging.Format{"nikon-d90.jpg": imaging.JPEG, "screen-4k.png": imaging.PNG}
	for name, format := range formats {
		strip := imaging.CropCenter(must(imaging.Open(sharedFiles(b, "bench/"+name)[0])), 3840, 1600)
		for _, copies := range []int{1, 10} {
			tall := imaging.New(3840, 1600*copies, strip.At(0, 0))
			copy(tall.Pix, bytes.Repeat(strip.Pix, copies))
			var file bytes.Buffer
			must(0, imaging.Encode(&file, tall, format, imaging.JPEGQuality(90)))
			benchmark(b, fmt.Sprintf("%s/x%d", format, copies), file.Bytes())
		}
	}
}
