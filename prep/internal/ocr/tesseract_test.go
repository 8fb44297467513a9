package ocr

import (
	"image"
	"math"
	"slices"
	"testing"
)

const sampleHOCR = `<html><body><span class="ocr_line" title="bbox 10 20 110 40; baseline 0.1 -4; x_size 18">
<span class="ocrx_word" title="bbox 10 20 50 40; x_wconf 96"><strong>R&amp;D</strong></span>
<span class="ocrx_word" title="bbox 60 20 110 40; x_wconf 5"> </span></span></body></html>`

func TestHOCRGivesWordsWithTheirPlaces(t *testing.T) {
	want := []word{{text: "R&D", box: image.Rect(10, 20, 50, 40), confidence: 96, baseline: 38, size: 18}}
	if got, err := parseHOCR([]byte(sampleHOCR)); !slices.Equal(got, want) {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func FuzzHOCR(f *testing.F) {
	f.Add([]byte(sampleHOCR))
	f.Add([]byte(`<p title="baseline NaN 1e38; x_size Inf"><b class="ocrx_word" title="bbox -9 -9 9 9">a</b></p>`))
	f.Fuzz(func(t *testing.T, data []byte) {
		words, _ := parseHOCR(data)
		for _, w := range words {
			if w.text == "" || w.box.Empty() || !(w.size > 0 && w.size <= math.MaxFloat32) {
				t.Fatalf("got %+v, want text, a box and a finite size above 0", w)
			}
		}
		arrange(words, image.Pt(200, 100), func(box image.Rectangle) image.Rectangle { return box })
	})
}
