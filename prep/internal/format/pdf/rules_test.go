package pdf

import (
	"bytes"
	"slices"
	"testing"

	"github.com/klippa-app/go-pdfium/requests"

	"viewimage/prep/internal/layout"
	"viewimage/prep/internal/testkit"
)

func TestRulesAreStraightStrokesAndThinBars(t *testing.T) {
	testkit.Heavy(t)
	testkit.Must(0, kept.load())
	library := testkit.Must(kept.instances.GetInstanceWithContext(t.Context()))
	const line, bar = "q 2 0 0 2 0 0 cm 5 45 m 40 45 l S Q ", "20 10 1 60 re f "
	const others = "30 30 40 40 re f 0 0 m 50 50 l S"
	data := onePage("", line+bar+others)
	opened := testkit.Must(library.OpenDocument(&requests.OpenDocument{
		FileReader: bytes.NewReader(data), FileReaderSize: int64(len(data)),
	}))
	d := &openDocument{library: library, handle: opened.Document, exports: newExports(library)}
	defer d.close()
	want := []layout.Rule{{Left: 10, Top: 10, Right: 80, Bottom: 10}, {Left: 20, Top: 30, Right: 21, Bottom: 90}}
	isNear := func(a, b layout.Rule) bool {
		return abs(a.Left-b.Left)+abs(a.Top-b.Top)+abs(a.Right-b.Right)+abs(a.Bottom-b.Bottom) < 0.01
	}
	if got := testkit.Must(d.loadPage(0)).objects().rules; !slices.EqualFunc(got, want, isNear) {
		t.Errorf("got %v, want %v", got, want)
	}
}
