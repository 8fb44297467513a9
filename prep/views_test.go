package prep

import (
	"bytes"
	"image"
	"image/color"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/disintegration/imaging"

	"viewimage/prep/caveat"
	"viewimage/prep/internal/testkit"
)

func TestBlanknessIsNotedOnEveryPath(t *testing.T) {
	const side = 300
	speckled := imaging.New(side, side, color.Black)
	for i := range side {
		speckled.Set(i, i, color.Gray{3})
	}
	p, region := New(0), image.Rect(10, 10, 90, 90)
	for name, file := range map[string][]byte{
		"white PNG":        testkit.Encoded(imaging.New(side, side, color.White), imaging.PNG),
		"blue JPEG":        testkit.Encoded(imaging.New(side, side, color.NRGBA{20, 40, 160, 255}), imaging.JPEG),
		"transparent PNG":  testkit.Encoded(imaging.New(side, side, color.Transparent), imaging.PNG),
		"mask of 0 and 3":  testkit.Encoded(speckled, imaging.PNG),
		"large white TIFF": testkit.Encoded(imaging.New(3000, 100, color.White), imaging.TIFF),
		"dark 16-bit":      testkit.Encoded(image.NewGray16(image.Rect(0, 0, side, side)), imaging.PNG),
	} {
		for path, m := range map[string]*Image{
			"overview": must(p.Inspect(t.Context(), InMemory(file), testOptions, Inspection{})),
			"region": must(p.Inspect(t.Context(), InMemory(file), testOptions,
				Inspection{Region: &region, Grid: true})),
			"tile":  must(p.Inspect(t.Context(), InMemory(file), testOptions, Inspection{Tile: new(1)})),
			"sheet": must(p.Inspect(t.Context(), InMemory(file), testOptions, Inspection{Sheet: true})),
			"comparison": &must(p.Compare(t.Context(), InMemory(file), InMemory(fixture("quarters.png")),
				testOptions, Rules{})).Image,
		} {
			if !m.Caveats.Has(caveat.OneColour) && !m.Caveats.Has(caveat.NarrowRange) {
				t.Errorf("the %s of a %s is not noted as blank", path, name)
			}
		}
	}
}

func TestOneLateMarkIsNotBlankAndStillPassesThrough(t *testing.T) {
	m := imaging.New(900, 900, color.White)
	m.Set(899, 899, color.Black)
	file := testkit.Encoded(m, imaging.PNG)
	if got := must(prepare(file)); len(got.Caveats) > 0 || testkit.Gap(pixels(got), m) != 0 ||
		!bytes.Contains(file, got.Data[41:len(got.Data)-16]) {
		t.Errorf("the caveats are %+v, or the pixel data was touched", got.Caveats)
	}
}

func TestLightAndDarkSpritesAreBothVisible(t *testing.T) {
	for _, sides := range [][2]int{{40, 40}, {60, 12}, {12, 60}} {
		m := imaging.New(200, 100, color.Transparent)
		m = imaging.Paste(m, imaging.New(sides[0], sides[0], color.White), image.Pt(10, 10))
		m = imaging.Paste(m, imaging.New(sides[1], sides[1], color.Black), image.Pt(110, 10))
		got := pixels(must(prepare(testkit.Encoded(m, imaging.PNG))))
		if behind := got.NRGBAAt(0, 0).G; behind < 60 || behind > 190 {
			t.Errorf("squares of %v are on %d", sides, behind)
		}
	}
}

func TestSheetSuitsEveryPage(t *testing.T) {
	t.Parallel()
	file := testkit.Made(t, imaging.New(600, 20, color.Black), "convert in.png -size 200x600 xc:red out.tif")
	if sheet := must(
		New(0).Inspect(t.Context(), InMemory(file), testOptions, Inspection{Sheet: true}),
	); sheet.Size.Y < 600 {
		t.Errorf("the tall page was squeezed into a sheet of %v", sheet.Size)
	}
}

func TestPointsAreTheSourcePixels(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	for range 20 {
		m := testkit.Scenery(r, true)
		var in Inspection
		for range 1 + r.IntN(9) {
			in.Points = append(in.Points, image.Pt(r.IntN(m.Rect.Dx()), r.IntN(m.Rect.Dy())))
		}
		samples := must(New(0).Inspect(t.Context(), InMemory(testkit.Encoded(m, imaging.PNG)), testOptions, in)).Samples
		for i, at := range in.Points {
			if want := m.NRGBAAt(at.X, at.Y); samples[i].At != at || samples[i].Colour != want {
				t.Fatalf("got %v, want %v", samples[i], want)
			}
		}
	}
}

func TestOutputOpensInLibjpegAndLibpng(t *testing.T) {
	testkit.Heavy(t)
	testkit.NeedPrograms(t, "pngtopnm", "djpeg", "ppmtobmp")
	t.Parallel()
	for _, path := range sharedFiles(t, "bench/[cds]*g") {
		m := must(prepare(must(os.ReadFile(path))))
		reader, limit := "pngtopnm", 0.0
		if m.MIME == "image/jpeg" {
			reader, limit = "djpeg", 2
		}
		seen := testkit.Decoded(testkit.Pipe(t, testkit.Pipe(t, m.Data, reader), "ppmtobmp -quiet -bpp 24"))
		if gap := testkit.Gap(seen, pixels(m)); gap > limit {
			t.Errorf("%s: %s sees it off by %.2f", path, reader, gap)
		}
	}
}

func TestViewUnitsFollowALaterPageThatWasEnlarged(t *testing.T) {
	options := testOptions
	options.MinSide = 96 // twice the height of the pages
	in := Inspection{Page: new(2), Points: []image.Point{{16, 16}}, InViewOf: &options}
	got := must(New(0).Inspect(t.Context(), InMemory(fixture("pages.tif")), options, in)).Samples[0]
	if want := (color.NRGBA{B: 255, A: 255}); got.At != image.Pt(8, 8) || got.Colour != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSheetsAndPanelsSayWhatTransparencyIsOn(t *testing.T) {
	p, file := New(0), testkit.Encoded(testkit.Scenery(rand.New(rand.NewPCG(1, 1)), true), imaging.PNG)
	sheet := must(p.Inspect(t.Context(), InMemory(file), testOptions, Inspection{Sheet: true}))
	panels := must(p.Compare(t.Context(), InMemory(file), InMemory(fixture("quarters.png")), testOptions, Rules{}))
	if sheet.Changes.Background != "#ffffff" || panels.Changes.Background != "checker" {
		t.Errorf("the sheet has %+v, and the panels %+v", sheet.Changes, panels.Changes)
	}
}
