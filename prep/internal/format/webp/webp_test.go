package webp

import (
	"image"
	"slices"
	"testing"
	"time"

	"viewimage/prep/internal/format/anim"
	"viewimage/prep/internal/testkit"
)

func TestFrameHeader(t *testing.T) {
	for name, opaque := range map[string]bool{"quarters.webp": true, "quarters-lossless.webp": false} {
		header := []byte{1, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0xf4, 1, 0, 1}
		frame := testkit.Must(newFrame(slices.Concat(header, testkit.Fixture(name)[12:])))
		if frame.Bounds.Min != image.Pt(2, 4) || frame.Delay != time.Second/2 || frame.Disposal != anim.Clear {
			t.Errorf("%s: got %+v", name, frame)
		}
		if frame.Replace != opaque {
			t.Errorf("%s: Replace is %v", name, frame.Replace)
		}
	}
}

func FuzzOpen(f *testing.F) {
	for _, data := range testkit.Fixtures("*.webp") {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if file, err := Open(data); err == nil {
			testkit.ReadSmallPages(t.Context(), file)
		}
	})
}
