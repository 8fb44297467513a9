package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/disintegration/imaging"
)

func TestFormatsAreKnownByTheirBytes(t *testing.T) {
	t.Parallel()
	c, path := start(t), filepath.Join(tempDir(t), "picture")
	for name, mime := range map[string]string{
		"quarters.png": "image/png", "quarters.jpg": "image/jpeg", "quarters.gif": "image/png",
		"quarters-lossless.webp": "image/webp",
	} {
		// One path, rewritten: the cache must never be stale.
		r := c.view(write(t, path, fixture(name)))
		wantQuarters(t, r.picture(t))
		wantParts(t, r.Result.Content[0].ImageURL, "data:"+mime+";")
		if name != "quarters.gif" && !bytes.Equal(r.imageData(t), fixture(name)) {
			t.Errorf("%s was not passed through", name)
		}
	}
}

func TestSizesMatchCodex(t *testing.T) {
	heavy(t)
	t.Parallel()
	c, path := start(t), filepath.Join(tempDir(t), "a.png")
	for _, row := range strings.Split(strings.TrimSpace(string(must(os.ReadFile(shared(t, "dimensions.tsv"))))),
		"\n")[1:] {
		var source, high, original image.Point
		must(fmt.Sscan(row, &source.X, &source.Y, &high.X, &high.Y, &original.X, &original.Y))
		write(t, path, pngOf(image.NewGray(image.Rectangle{Max: source})))
		for detail, want := range map[string]image.Point{"high": high, "original": original} {
			config, _, err := image.DecodeConfig(bytes.NewReader(c.call("view_image",
				object{"path": path, "detail": detail}).imageData(t)))
			check(t, err)
			if got := image.Pt(config.Width, config.Height); got != want {
				t.Errorf("%v at %s became %v, want %v", source, detail, got, want)
			}
		}
	}
}

// withEXIF adds an orientation, a secret in each kind of metadata, and trailing data.
func withEXIF(jpeg []byte, orientation int) []byte {
	segment := func(marker byte, body string) []byte {
		return append([]byte{0xff, marker, byte((len(body) + 2) >> 8), byte(len(body) + 2)}, body...)
	}
	exif := "Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" +
		string(rune(orientation)) + "\x00\x00\x00\x00\x00\x00GPS secret"
	return slices.Concat(jpeg[:2], segment(0xe1, exif), segment(0xe1, "http://ns.adobe.com/xap/1.0/\x00secret"),
		segment(0xfe, "secret"), jpeg[2:], []byte("secret"))
}

// stored returns the JPEG that shows as m under an orientation.
func stored(m image.Image, orientation int) []byte {
	undo := []func(image.Image) *image.NRGBA{
		imaging.Clone, imaging.FlipH, imaging.Rotate180, imaging.FlipV, imaging.Transpose, imaging.Rotate90,
		imaging.Transverse, imaging.Rotate270,
	}
	var out bytes.Buffer
	if err := imaging.Encode(&out, undo[orientation-1](m), imaging.JPEG); err != nil {
		panic(err)
	}
	return withEXIF(out.Bytes(), orientation)
}

func TestUprightAndWithoutMetadata(t *testing.T) {
	t.Parallel()
	c, path := start(t), filepath.Join(tempDir(t), "a.jpg")
	quarters := imaging.Resize(must(imaging.Decode(bytes.NewReader(fixture("quarters.png")))), 101, 67, imaging.Box)
	for orientation := 1; orientation <= 8; orientation++ {
		r := c.view(write(t, path, stored(quarters, orientation)))
		r.wantSize(t, 101, 67)
		wantQuarters(t, r.picture(t))
		if data := r.imageData(t); bytes.Contains(data, []byte("secret")) || bytes.Contains(data, []byte("Exif")) {
			t.Errorf("orientation %d: metadata was sent", orientation)
		}
	}
}

func TestCameraPhoto(t *testing.T) {
	t.Parallel()
	r := start(t).view(shared(t, "bench/dog-orientation-6.jpg"))
	r.wantSize(t, 1368, 1824)
	if len(r.Before) != 2 || len(r.Result.Content) != 1 {
		t.Errorf("got %d notifications and %d items", len(r.Before), len(r.Result.Content))
	}
}

func TestTransparency(t *testing.T) {
	t.Parallel()
	black := color.NRGBA{A: 255}
	logo := func(outline, fill color.Color) []byte {
		m := imaging.PasteCenter(imaging.New(40, 40, color.Transparent), imaging.New(20, 20, outline))
		return pngOf(imaging.PasteCenter(m, imaging.New(18, 18, fill)))
	}
	beside := func(box, line color.Color, length int) []byte {
		m := imaging.Paste(imaging.New(90, 50, color.Transparent), imaging.New(40, 40, box), image.Pt(5, 5))
		return pngOf(imaging.Paste(m, imaging.New(length, 2, line), image.Pt(50, 20)))
	}
	for name, test := range map[string]struct {
		background string
		file       []byte
		corner     color.NRGBA
	}{
		"dark logo":            {"auto", logo(black, black), white},
		"white logo":           {"auto", logo(white, white), color.NRGBA{64, 64, 64, 255}},
		"outlined diagram":     {"auto", logo(black, white), white},
		"arrow by a pale box":  {"auto", beside(color.NRGBA{200, 200, 255, 255}, black, 8), white},
		"white name by a logo": {"auto", beside(red, white, 30), color.NRGBA{64, 64, 64, 255}},
		"white fringe":         {"auto", logo(white, black), white},
		"chosen":               {"#ff0000", logo(white, white), red},
		"checker":              {"checker", logo(white, white), color.NRGBA{204, 204, 204, 255}},
		"kept":                 {"keep", logo(white, white), color.NRGBA{}},
	} {
		r := start(t, "--background", test.background).view(write(t, filepath.Join(tempDir(t), "a.png"), test.file))
		got := r.picture(t).At(0, 0)
		if !near(got, test.corner, 0) || strings.Contains(r.notes(), "transparent") == (name == "kept") {
			t.Errorf("%s: the corner is %v, and the notes are %q", name, got, r.notes())
		}
	}
}

func TestNoiseMeetsTheReplyCap(t *testing.T) {
	heavy(t)
	t.Parallel()
	path := write(t, filepath.Join(tempDir(t), "noise.png"), pngOf(noise(1700, 1700)))
	r := start(t).call("view_image", object{"path": path, "detail": "original"})
	r.wantSize(t, 1700, 1700)
	wantParts(t, r.notes(), "compressed as JPEG")
	small := start(t, "--max-reply-bytes", "20000").view(path)
	wantParts(t, small.notes(), "fewer pixels")
	if len(r.Line) > 5_000_000 || len(small.Line) > 20000 {
		t.Errorf("the replies have %d and %d bytes", len(r.Line), len(small.Line))
	}
}

func TestOddArguments(t *testing.T) {
	t.Parallel()
	c := start(t, "--max-reply-bytes", "4096")
	r := c.call("view_image", object{"path": "quarters.png", "detail": strings.Repeat(`"`, 4000)})
	if r.wantFailure(t, "only supports"); len(r.Line) > 4096 {
		t.Errorf("the error has %d bytes", len(r.Line))
	}
	r = c.view("data:image/png;base64,iVBORw0K")
	if r.wantFailure(t, "data URL"); strings.Contains(r.Line, "iVBOR") {
		t.Errorf("the data came back: %s", r.Line)
	}
	wantParts(t, start(t).inspect("pages.gif", object{"page": json.Number("2.0")}).notes(), "frame 2 of 2")
}
