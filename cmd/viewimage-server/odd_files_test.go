package main

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"path/filepath"
	"slices"
	"testing"
)

func wantColourNear(t *testing.T, m image.Image, x, y int, want color.NRGBA) {
	t.Helper()
	got := color.NRGBAModel.Convert(m.At(x, y)).(color.NRGBA)
	near := func(a, b byte) bool { return max(a, b)-min(a, b) < 12 }
	if !near(got.R, want.R) || !near(got.G, want.G) || !near(got.B, want.B) || !near(got.A, want.A) {
		t.Errorf("the pixel at %d,%d is %v, want %v", x, y, got, want)
	}
}

func TestThreeBandsAreShownAsColours(t *testing.T) {
	t.Parallel()
	path := shared(t, "field/three-bands.tif")
	r := start(t).view(path)
	wantParts(t, r.notes(), "three bands")
	wantColourNear(t, r.picture(t), 0, 0, color.NRGBA{0, 0, 255, 255})
}

// paletteFrames is a GIF of 8x8 pixels, whose frame i draws row i in the grey 30*i, and lets the others show through.
func paletteFrames(count int) []byte {
	var animation gif.GIF
	for i := range count {
		frame := image.NewPaletted(image.Rect(0, 0, 8, 8), color.Palette{color.Transparent, color.Gray{byte(30 * i)}})
		copy(frame.Pix[8*i:], bytes.Repeat([]byte{1}, 8))
		animation.Image = append(animation.Image, frame)
	}
	animation.Delay = make([]int, count)
	var out bytes.Buffer
	must(0, gif.EncodeAll(&out, &animation))
	return out.Bytes()
}

func TestFramesInAnyOrder(t *testing.T) {
	t.Parallel()
	c, path := start(t), write(t, filepath.Join(tempDir(t), "rows.gif"), paletteFrames(8))
	for _, page := range []int{5, 6, 2, 8} {
		m := c.call("inspect_image", object{"path": path, "page": page}).picture(t)
		for y := range page {
			grey := byte(30 * y)
			wantColourNear(t, m, 0, y, color.NRGBA{grey, grey, grey, 255})
		}
	}
}

func TestGIFWithSurplusPixels(t *testing.T) {
	t.Parallel()
	c, dir := start(t), tempDir(t)
	const frameSize, screenSize = "\x00\x00\x00\x00\x08\x00\x08\x00", "GIF89a\x08\x00\x08\x00"
	shorter := bytes.Replace(paletteFrames(1), []byte(frameSize), []byte("\x00\x00\x00\x00\x08\x00\x05\x00"), 1)
	shorter = bytes.Replace(shorter, []byte(screenSize), []byte("GIF89a\x08\x00\x05\x00"), 1)
	r := c.view(write(t, filepath.Join(dir, "shorter.gif"), shorter))
	r.wantSize(t, 8, 5)
	wantColourNear(t, r.picture(t), 7, 0, color.NRGBA{A: 255})

	narrower := bytes.Replace(paletteFrames(1), []byte(frameSize), []byte("\x00\x00\x00\x00\x04\x00\x08\x00"), 1)
	c.view(write(t, filepath.Join(dir, "narrower.gif"), narrower)).wantFailure(t, "more pixels")
}

// gridWithAlphaInTiles takes a file of one coded picture, and makes a grid of it twice, side by side. The same picture
// is also the alpha of the second tile.
func gridWithAlphaInTiles(file []byte, kind, configuration string) []byte {
	word := func(v int) []byte { return []byte{byte(v >> 24), byte(v >> 16), byte(v >> 8), byte(v)} }
	box := func(name string, parts ...[]byte) []byte {
		body := slices.Concat(parts...)
		return slices.Concat(word(8+len(body)), []byte(name), body)
	}
	copied := func(name string) []byte {
		at := bytes.Index(file, []byte(name))
		return file[at-4:][:int(file[at-2])<<8|int(file[at-1])]
	}
	size, coded := copied("ispe")[12:], copied("mdat")[8:]
	grid := []byte{0, 0, 0, 1, 0, 2 * size[3], 0, size[7]}
	var infos, locations, associations []byte
	for i, kind := range []string{"grid", kind, kind, kind} {
		id, extent, role := byte(i+1), slices.Concat(word(len(grid)), word(len(coded))), byte(0)
		switch i {
		case 0:
			extent = slices.Concat(word(0), word(len(grid)))
		case 3:
			role = 3
		}
		infos = append(infos, box("infe", word(2<<24), []byte{0, id, 0, 0}, []byte(kind+"\x00"))...)
		locations = slices.Concat(locations, []byte{0, id, 0, 1, 0, 0, 0, 1}, extent)
		associations = append(associations, 0, id, 3, 1, 2, role)
	}
	alpha := box("auxC", word(0), []byte("urn:mpeg:mpegB:cicp:systems:auxiliary:alpha\x00"))
	return slices.Concat(copied("ftyp"), box("meta", word(0),
		box("pitm", word(0), []byte{0, 1}),
		box("iinf", word(0), []byte{0, 4}, infos),
		box("iloc", word(1<<24), []byte{0x44, 0, 0, 4}, locations),
		box("idat", grid, coded),
		box("iref", word(0), box("dimg", []byte{0, 1, 0, 2, 0, 2, 0, 3}), box("auxl", []byte{0, 4, 0, 1, 0, 3})),
		box("iprp", box("ipco", copied("ispe"), copied(configuration), alpha),
			box("ipma", word(0), word(4), associations))))
}

func TestGridWithAlphaInItsTiles(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("too heavy for -short")
	}
	c, dir := start(t), tempDir(t)
	for name, file := range map[string][]byte{
		"grid.avif": gridWithAlphaInTiles(fixture("quarters.avif"), "av01", "av1C"),
		"grid.heic": gridWithAlphaInTiles(fixture("quarters.heic"), "hvc1", "hvcC"),
	} {
		// The top left quarter is red, and so has little of the green that stands for alpha.
		m := c.view(write(t, filepath.Join(dir, name), file)).picture(t)
		isRed := func(x int) bool {
			r, g, _, alpha := m.At(x, 8).RGBA()
			return alpha > 0xc000 && r > g+0x8000
		}
		if second := m.Bounds().Dx()/2 + 8; !isRed(8) || isRed(second) {
			t.Errorf("%s: the opaque tile has %v, and the transparent one %v", name, m.At(8, 8), m.At(second, 8))
		}
	}
}
