package svg

import (
	"errors"
	"image"
	"strings"
	"testing"

	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/testkit"
)

func TestDepthIsLimited(t *testing.T) {
	nested := func(depth int) []byte {
		return []byte("<svg>" + strings.Repeat("<g>", depth-1) + strings.Repeat("</g>", depth-1) + "</svg>")
	}
	if _, err := Parse(nested(maxDepth)); err != nil {
		t.Error(err)
	}
	for _, depth := range []int{maxDepth + 1, 6000} {
		if _, err := Parse(nested(depth)); !errors.Is(err, raster.ErrTooLarge) {
			t.Errorf("%d deep: %v", depth, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(testkit.Fixture("quarters.svg"))
	f.Add([]byte(`<svg viewBox="0 0 9 9"><image href="a.png"/><style>:root{fill:red}</style></svg>`))
	f.Fuzz(func(t *testing.T, data []byte) {
		drawing, err := Parse(data)
		if err != nil || !Is(data) {
			return
		}
		size, _ := drawing.Size()
		again, err := Parse(drawing.Document(image.Rectangle{Max: size}, size))
		if err == nil && again.HasLinks {
			t.Error("a link was left in")
		}
	})
}
