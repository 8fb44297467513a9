package heif

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"slices"
	"testing"

	"viewimage/prep/internal/testkit"
)

// flatCodec fills each tile with the grey of its second byte. The first is the header of an AV1 frame.
func flatCodec(_ context.Context, tiles []Tile, row func([]byte)) error {
	for _, t := range tiles {
		t.File(t.Size)
		grey := append(slices.Clone(t.Data), 0, 0)[1]
		for range t.Size.Y {
			row(bytes.Repeat([]byte{grey, grey, grey, 255}, t.Size.X))
		}
	}
	return nil
}

func reference(kind string, from byte, to ...byte) []byte {
	body := []byte{0, from, 0, byte(len(to))}
	for _, id := range to {
		body = append(body, 0, id)
	}
	return pack(kind, body)
}

// gridFile is for flatCodec. Item 1 is a grid of 7x4 pixels, whose tiles 2 and 3 are the greys 20 and 30. Items 4
// and 5 are alpha images of 40 and 50, for the references to use.
func gridFile(references ...[]byte) []byte {
	var infos, locations, associations []byte
	for id := byte(1); id <= 5; id++ {
		kind, offset, length, role := "av01", 4+2*id, byte(2), byte(0)
		if id == 1 {
			kind, offset, length = "grid", 0, 8
		} else if id >= 4 {
			role = 2
		}
		infos = append(infos, pack("infe", u32(2<<24|1), []byte{0, id, 0, 0}, []byte(kind))...)
		locations = append(locations, 0, id, 0, 1, 0, 0, 0, 1, offset, length)
		associations = append(associations, 0, id, 2, 1, role)
	}
	properties := pack("ipco", pack("ispe", u32(0), u32(4), u32(4)),
		pack("auxC", u32(0), []byte("urn:mpeg:mpegB:cicp:systems:auxiliary:alpha\x00")))
	return pack("meta", u32(0),
		pack("pitm", u32(0), []byte{0, 1}),
		pack("iinf", u32(0), []byte{0, 5}, infos),
		pack("iloc", u32(1<<24), []byte{0x11, 0, 0, 5}, locations),
		pack("idat", []byte{0, 0, 0, 1, 0, 7, 0, 4, 0x30, 20, 0x30, 30, 0x30, 40, 0x30, 50}),
		pack("iref", u32(0), reference("dimg", 1, 2, 3), slices.Concat(references...)),
		pack("iprp", properties, pack("ipma", u32(0), u32(5), associations)))
}

func TestAlphaOfTiles(t *testing.T) {
	first, second := reference("auxl", 4, 2), reference("auxl", 5, 3)
	grey := func(v, alpha byte) color.NRGBA { return color.NRGBA{v, v, v, alpha} }
	for name, test := range map[string]struct {
		file        []byte
		left, right color.NRGBA
	}{
		"none":          {gridFile(), grey(20, 255), grey(30, 255)},
		"each":          {gridFile(first, second), grey(20, 40), grey(30, 50)},
		"shared":        {gridFile(reference("auxl", 4, 2, 3)), grey(20, 40), grey(30, 40)},
		"only one":      {gridFile(second), grey(20, 255), grey(30, 50)},
		"premultiplied": {gridFile(first, reference("prem", 2, 4)), grey(128, 40), grey(30, 255)},
	} {
		page := testkit.Must(testkit.Must(Open(test.file, flatCodec)).Page(t.Context(), 0))
		m := testkit.Must(testkit.PagePixels(t.Context(), page)).NRGBA()
		if m.Rect.Max != image.Pt(7, 4) || m.At(3, 3) != test.left || m.At(4, 0) != test.right {
			t.Errorf("%s: got %v and %v in %v", name, m.At(3, 3), m.At(4, 0), m.Rect)
		}
	}
}

func TestTileFileHoldsTheTile(t *testing.T) {
	for _, name := range []string{"quarters.heic", "quarters.avif"} {
		tileOf := func(data []byte) Tile {
			c := testkit.Must(parseMeta(data, split(data).find("meta")))
			return testkit.Must(newTile(c.primary.parts()[0], nil))
		}
		want := tileOf(testkit.Fixture(name))
		got := tileOf(want.File(want.Size))
		if !bytes.Equal(got.Data, want.Data) || got.Size != want.Size || *got.Signal != *want.Signal {
			t.Errorf("%s: got %v and %+v, want %v and %+v", name, got.Size, got.Signal, want.Size, want.Signal)
		}
	}
}

func FuzzOpen(f *testing.F) {
	f.Add(testkit.Fixture("quarters.heic"))
	f.Add(testkit.Fixture("quarters.avif"))
	f.Add(gridFile(reference("auxl", 5, 3)))
	f.Fuzz(func(t *testing.T, data []byte) {
		if file, err := Open(data, flatCodec); err == nil {
			testkit.ReadSmallPages(t.Context(), file)
		}
	})
}
