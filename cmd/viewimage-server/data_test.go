package main

import (
	"archive/zip"
	"bytes"
	endian "encoding/binary"
	"fmt"
	"image"
	"image/color"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"viewimage/handler"
)

// npyOf is a .npy file of little-endian values.
func npyOf(descr, shape string, values any) []byte {
	text := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%s), }\n", descr, shape)
	head := endian.LittleEndian.AppendUint16([]byte("\x93NUMPY\x01\x00"), uint16(len(text)))
	return must(endian.Append(append(head, text...), endian.LittleEndian, values))
}

func pointsAt(xy ...int) (points []object) {
	for i := 0; i < len(xy); i += 2 {
		points = append(points, object{"x": xy[i], "y": xy[i+1]})
	}
	return points
}

func shownColour(m image.Image, x, y int) string {
	c := color.NRGBAModel.Convert(m.At(x, y)).(color.NRGBA)
	return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
}

// The ranges and values are those that NumPy and Pillow read.
func TestFieldDataIsVisible(t *testing.T) {
	t.Parallel()
	c := start(t, "--cwd", shared(t, "field"))
	for name, want := range map[string]struct {
		levels handler.Levels
		point  string
	}{
		"camera-12bit.png": {handler.Levels{Min: 0, Max: 4095}, "#1b1b1b, alpha 255, value 441"},
		"depth-a.tif":      {handler.Levels{Min: 20, Max: 298}, "#1c1c1c, alpha 255, value 50"},
		"attention.npy":    {handler.Levels{Min: -3.2514384, Max: 2.5369296}, "#c0c0c0, alpha 255, value 1.0964353"},
	} {
		r := c.view(name)
		if got := r.info().Levels; got == nil || *got != want.levels || strings.Contains(r.notes(), "clipped") {
			t.Errorf("%s: %v, %s", name, got, r.notes())
		}
		wantParts(t, want.point, shownColour(r.picture(t), 10, 20))
		wantParts(t, c.inspect(name, object{"points": pointsAt(10, 20)}).text(), want.point)
	}
	mask := c.view("mask.png")
	wantParts(t, mask.notes(), "looks blank: its values run from 0 to 3", `"levels":"labels"`)
	labelled, _ := c.follow(mask)
	wantParts(t, labelled.notes(), "0 #000000 12.9%; 1 #2aff00 37.4%; 2 #2a7fff 37.1%; 3 #ff7f00 12.6%")
	wantParts(t, shownColour(labelled.picture(t), 40, 33), "#2aff00")
}

func TestRegionsShareThePagesRange(t *testing.T) {
	t.Parallel()
	m := image.NewGray16(image.Rect(0, 0, 40, 3000))
	for y := range 3000 {
		for x := range 40 {
			m.SetGray16(x, y, color.Gray16{uint16(1000 + y)})
		}
	}
	c, path := start(t), write(t, filepath.Join(tempDir(t), "a.png"), pngOf(m))
	for _, part := range []object{{}, {"tile": 2}, {"region": region(0, 1500, 8, 8)}, {"sheet": true}} {
		if got := c.inspect(path, part).info().Levels; got == nil || *got != (handler.Levels{Min: 1000, Max: 3999}) {
			t.Errorf("%v: %v", part, got)
		}
	}
	flat := c.inspect(path, object{"region": region(0, 1500, 8, 8)})
	wantParts(t, shownColour(flat.picture(t), 0, 0), "#808080")
	wantParts(t, flat.notes(), `"levels":"2500..2507"`)
	fixed := c.inspect(path, object{"levels": "-1e3..3e3", "points": pointsAt(0, 0)})
	wantParts(t, fixed.Line, "#808080, alpha 255, value 1000", "the data runs from 1000 to 3999")
	if r := c.inspect(path, object{"levels": "none"}); r.info().Levels != nil {
		t.Error(r.notes())
	}
	c.inspect(path, object{"levels": "labels"}).wantFailure(t, "at most 256 distinct values")
	c.inspect(path, object{"levels": "5..1"}).wantFailure(t, "rising range")
}

func TestNaNHasAColourAndAName(t *testing.T) {
	t.Parallel()
	values := []float32{0.1, 1, float32(math.NaN()), float32(math.Inf(-1))}
	path := write(t, filepath.Join(tempDir(t), "a.npy"), npyOf("<f4", "2, 2", values))
	r := start(t).inspect(path, object{"points": pointsAt(0, 0, 0, 1, 1, 1)})
	wantParts(t, r.Line, `"value":[0.1]`, `"color":"#ff00ff","alpha":255,"value":["NaN"]`, `["-Infinity"]`, "one: 2")
}

func TestEightBitsChangeOnlyIfAsked(t *testing.T) {
	t.Parallel()
	c, dir := start(t, "--background", "#ffffff"), tempDir(t)
	palette := color.Palette{color.NRGBA{}, color.NRGBA{254, 254, 254, 255}, color.NRGBA{250, 250, 250, 255}}
	m := image.NewPaletted(image.Rect(0, 0, 40, 40), palette)
	m.Pix[1], m.Pix[2] = 1, 2
	path := write(t, filepath.Join(dir, "a.png"), pngOf(m))
	points := pointsAt(0, 0, 2, 0)
	wantParts(t, c.inspect(path, object{"points": points}).Line, "#fafafa, alpha 255, value 2", `\"labels\"`)
	wantParts(t, c.inspect(path, object{"points": points, "levels": "labels"}).text(),
		"alpha 0, value 0", "#2a7fff, alpha 255, value 2")
	wantParts(t, c.inspect(path, object{"points": points, "levels": "auto"}).Line,
		"250 is shown as black and 254 as white", "#000000, alpha 255, value 2")

	flat := c.view(write(t, filepath.Join(dir, "b.png"), pngOf(image.NewGray(m.Rect)))).notes()
	if !strings.Contains(flat, "all one colour, of value 0") || strings.Contains(flat, "inspect_image") {
		t.Error(flat)
	}
}

func TestArchiveOfArrays(t *testing.T) {
	t.Parallel()
	var file bytes.Buffer
	w := zip.NewWriter(&file)
	must(must(w.Create("names.npy")).Write(npyOf("|O", "2,", []byte("never unpickled"))))
	must(must(w.Create("mask.npy")).Write(npyOf("|b1", "1, 2", []bool{false, true})))
	must(must(w.Create("depth.npy")).Write(npyOf("<i8", "2, 1, 2", []int64{-5, 5, 10, 90})))
	check(t, w.Close())
	c, path := start(t), write(t, filepath.Join(tempDir(t), "a.npz"), file.Bytes())
	wantParts(t, c.view(path).Line, `"format":"npz"`, `"pages":3`, `"label":"mask"`)
	wantParts(t, c.inspect(path, object{"points": pointsAt(1, 0)}).text(), "#ffffff, alpha 255, value 1")
	wantParts(t, c.inspect(path, object{"page": 3}).Line, `"label":"depth"`, `"levels":{"min":10,"max":90}`)
	wantParts(t, c.inspect(path, object{"sheet": true}).notes(), "each page has its own range")
}

func TestIntegersThatAreRoundedSaySo(t *testing.T) {
	t.Parallel()
	c, dir := start(t), tempDir(t)
	a := write(t, dir+"/a.npy", npyOf("<i8", "2, 2", []int64{1, 2, 3, 1<<60 + 1}))
	b := write(t, dir+"/b.npy", npyOf("<i8", "2, 2", []int64{1, 2, 3, 1<<60 + 2}))
	wantParts(t, c.inspect(a, object{"points": pointsAt(1, 1)}).notes(), "rounded")
	if got := c.inspect(a, object{"points": pointsAt(0, 1)}).notes(); strings.Contains(got, "rounded") {
		t.Errorf("got %q, want no word of rounding for a 3", got)
	}
	wantParts(t, c.call("compare_images", object{"before": a, "after": b}).Line, `"verdict":"different"`, "2^53")
	wantParts(t, c.call("compare_images", object{"before": a, "after": a}).Line, `"verdict":"identical"`)
}

func TestTheChannelsOfOneColourAreNoRange(t *testing.T) {
	t.Parallel()
	m := image.NewNRGBA(image.Rect(0, 0, 40, 40))
	for i := range 40 * 40 {
		m.SetNRGBA(i%40, i/40, color.NRGBA{uint8(i % 3), 0, 255, 255})
	}
	notes := start(t).view(write(t, filepath.Join(tempDir(t), "a.png"), pngOf(m))).notes()
	wantParts(t, notes, "looks blank: it is all one colour, or nearly")
}
