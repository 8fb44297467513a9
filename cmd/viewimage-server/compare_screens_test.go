package main

import (
	"bytes"
	"image"
	"image/color"
	"testing"

	"github.com/disintegration/imaging"
)

func TestScreenshotsOfRealPages(t *testing.T) {
	heavy(t)
	t.Parallel()
	c, field := start(t), shared(t, "field")+"/"
	compare := func(before, after string) reply { return c.compare(field+before, field+after, nil) }

	r := compare("border-gone-before.jpg", "border-gone-after.jpg")
	rule := r.wantChanges(t, "different", "removed 1")[0].Before
	if rule.Y > 113 || rule.Y+rule.Height <= 113 || rule.Height > 12 || rule.Width < 300 {
		t.Errorf("got %+v, want the rule at y 113", rule)
	}
	r = compare("gradient-before.png", "gradient-after.png")
	r.wantChanges(t, "different", "removed 1", "moved 1")
	wantParts(t, r.text(), "by 47 px up")

	compare("badge-before.png", "badge-after.png").wantChanges(t, "equivalent")

	r = compare("mockup-before.svg", "mockup-after.png")
	card := r.wantChanges(t, "different", "changed 1", "moved 1", "moved 1")[1:]
	wantParts(t, r.text(), "from #2563eb to #3b82f6", "by 80 px left")
	for _, move := range card {
		if move.After.X < 440 {
			t.Errorf("got %+v, want only moves within the card", move.After)
		}
	}
}

func TestASmallerCardHasEdgesThatMoved(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	before, after := write(t, dir+"/a.png", pngOf(cardOf(400, 240))), write(t, dir+"/b.png", pngOf(cardOf(397, 237)))
	r := start(t).compare(before, after, nil)
	r.wantChanges(t, "different", "moved 1", "moved 1")
	wantParts(t, r.text(), "by 3 px left", "by 3 px up")
}

func TestAFaintTintOfABorderIsFoundUnderJPEG(t *testing.T) {
	t.Parallel()
	c, dir, card := start(t), tempDir(t), cardOf(400, 240)
	for i := range 900 { // specks, which show how the file was compressed as letters do
		card.Set(20+i*37%200, 60+i*53%170, color.Gray{50})
	}
	save := func(name string, grey uint8, format imaging.Format) string {
		m := imaging.Paste(card, imaging.New(80, 30, color.Gray{grey}), image.Pt(290, 100))
		m = imaging.Paste(m, imaging.New(78, 28, white), image.Pt(291, 101))
		var file bytes.Buffer
		if err := imaging.Encode(&file, m, format, imaging.JPEGQuality(80)); err != nil {
			t.Fatal(err)
		}
		return write(t, dir+"/"+name, file.Bytes())
	}
	before := save("before.png", 40, imaging.PNG)
	c.compare(before, save("same.jpg", 40, imaging.JPEG), nil).wantChanges(t, "equivalent")
	c.compare(before, save("tinted.jpg", 54, imaging.JPEG), nil).wantChanges(t, "different", "changed 1")
}

// cardOf is the screenshot of one element: a border round a heading's rule and some blocks.
func cardOf(width, height int) *image.NRGBA {
	grey := color.NRGBA{210, 214, 220, 255}
	m := imaging.Paste(imaging.New(width, height, grey), imaging.New(width-2, height-2, white), image.Pt(1, 1))
	m = imaging.Paste(m, imaging.New(width, 1, grey), image.Pt(0, 44))
	for i := range 6 {
		m = imaging.Paste(m, imaging.New(90+i*37%120, 10, color.Gray{50}), image.Pt(16, 18+i*34))
	}
	return m
}
