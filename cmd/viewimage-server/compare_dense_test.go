package main

import (
	"fmt"
	"image"
	"image/color"
	"path/filepath"
	"testing"

	"github.com/disintegration/imaging"
)

func TestAPageMayLieAPixelOffItsDenseScreenshot(t *testing.T) {
	t.Parallel()
	page := func(left int, colour string) string {
		return fmt.Sprintf(`<div style="position:absolute;left:%dpx;top:40px;width:90px;height:30px;background:%s">`,
			left, colour)
	}
	c, dir := webProject(t, "near.html", page(41, "red"), "far.html", page(48, "red"), "blue.html", page(41, "blue"))
	shot := imaging.Paste(imaging.New(2560, 1600, color.White), imaging.New(180, 60, pureRed), image.Pt(80, 80))
	if err := imaging.Save(shot, filepath.Join(dir, "shot.png")); err != nil {
		t.Fatal(err)
	}
	wantParts(t, c.compare("shot.png", "near.html", nil).text(), "are equivalent", "moves of 1 or 2 px do not count")
	wantParts(t, c.compare("shot.png", "far.html", nil).text(), "moved", "8 px right")
	wantParts(t, c.compare("shot.png", "blue.html", nil).text(), "are different")
}
