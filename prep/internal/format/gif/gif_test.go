package gif

import (
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"image"
	"image/color"
	"image/color/palette"
	stdgif "image/gif"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/testkit"
)

// written is a GIF with a screen of 4x5 and one frame, whatever the number of indices. Index i is the grey 10*(i+1),
// up to 3.
func written(bounds image.Rectangle, flags byte, indices []byte) []byte {
	var stream bytes.Buffer
	w := lzw.NewWriter(&stream, lzw.LSB, 3)
	testkit.Must(w.Write(indices))
	testkit.Must(0, w.Close())
	file := []byte("GIF89a\x04\x00\x05\x00\x81\x00\x00\x0a\x0a\x0a\x14\x14\x14\x1e\x1e\x1e\x28\x28\x28,")
	for _, v := range []int{bounds.Min.X, bounds.Min.Y, bounds.Dx(), bounds.Dy()} {
		file = binary.LittleEndian.AppendUint16(file, uint16(v))
	}
	return slices.Concat(file, []byte{flags, 3, byte(stream.Len())}, stream.Bytes(), []byte{0, trailer})
}

func shown(t testing.TB, data []byte, index int) (*raster.Image, error) {
	return testkit.PagePixels(t.Context(), testkit.Must(testkit.Must(Open(data)).Page(t.Context(), index)))
}

func TestSurplusPixels(t *testing.T) {
	screen := image.Rect(0, 0, 4, 5)
	pixels := []byte{0, 1, 2, 3, 1, 1, 2, 2, 3, 0, 3, 0, 2, 1, 0, 0, 3, 3, 2, 1}
	for name, test := range map[string]struct {
		bounds  image.Rectangle
		flags   byte
		surplus []byte
		certain bool
	}{
		"whole rows":           {screen, 0, []byte{1, 2, 3, 0, 2, 2, 1, 3}, true},
		"one zero":             {screen, 0, []byte{0}, true},
		"a long run":           {screen, 0x40, bytes.Repeat([]byte{3}, 9), true},
		"shifted pixels":       {screen, 0, []byte{2, 3, 1}, false},
		"a shifted flat area":  {screen, 0, bytes.Repeat([]byte{1}, 9), false},
		"interlaced rows":      {screen, 0x40, []byte{1, 2, 3, 0}, false},
		"half the right width": {image.Rect(0, 0, 2, 5), 0, nil, false},
	} {
		got, err := shown(t, written(test.bounds, test.flags, slices.Concat(pixels, test.surplus)), 0)
		if (err == nil) != test.certain {
			t.Errorf("%s: the error is %v", name, err)
		} else if err == nil && testkit.Gap(got.NRGBA(), testkit.Decoded(written(screen, test.flags, pixels))) != 0 {
			t.Errorf("%s: the pixels are wrong", name)
		}
	}
	if _, err := shown(t, written(screen, 0, pixels[:19]), 0); err == nil {
		t.Error("a frame with too few pixels was shown")
	}
}

func TestStillStreams(t *testing.T) {
	data := written(image.Rect(0, 0, 4, 5), 0, bytes.Repeat([]byte{1, 7}, 10))
	file := testkit.Must(Open(data))
	if page := testkit.Must(file.Page(t.Context(), 0)); page.Memory != 0 || file.WorthKeeping != 0 {
		t.Errorf("it holds %d bytes and keeps %d", page.Memory, file.WorthKeeping)
	}
	// The index past the palette is black.
	m := testkit.Must(shown(t, data, 0))
	if !bytes.Equal(m.Planes[0].Pix, bytes.Repeat([]byte{20, 20, 20, 0, 0, 0}, 10)) {
		t.Errorf("got %v", m)
	}
	want := image.NewNRGBA(image.Rect(0, 0, 4, 5))
	want.Set(1, 2, color.Gray{30})
	m = testkit.Must(shown(t, written(image.Rect(1, 2, 2, 3), 0, []byte{2}), 0))
	if !bytes.Equal(m.NRGBA().Pix, want.Pix) {
		t.Errorf("a small frame gave %v", m)
	}
}

func encoded(animation *stdgif.GIF) []byte {
	var out bytes.Buffer
	testkit.Must(0, stdgif.EncodeAll(&out, animation))
	return out.Bytes()
}

func TestLocalPalettesTransparencyAndDelays(t *testing.T) {
	red, blue := color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 0, 255, 255}
	first := image.NewPaletted(image.Rect(0, 0, 2, 1), color.Palette{red})
	second := image.NewPaletted(first.Rect, color.Palette{color.Transparent, blue})
	second.Pix[1] = 1
	data := encoded(&stdgif.GIF{Image: []*image.Paletted{first, second}, Delay: []int{1, 25}})
	if m := testkit.Must(shown(t, data, 1)).NRGBA(); m.At(0, 0) != red || m.At(1, 0) != blue {
		t.Errorf("got %v", m.Pix)
	}
	want := []time.Duration{0, 100 * time.Millisecond, 350 * time.Millisecond}
	if got := testkit.Times(testkit.Must(Open(data))); !slices.Equal(got, want) {
		t.Errorf("the times are %v", got)
	}
}

func FuzzOpen(f *testing.F) {
	for _, data := range testkit.Fixtures("*.gif") {
		f.Add(data)
	}
	f.Add(written(image.Rect(1, 0, 3, 5), 0x40, make([]byte, 10)))
	f.Fuzz(func(t *testing.T, data []byte) {
		if file, err := Open(data); err == nil {
			testkit.ReadSmallPages(t.Context(), file)
		}
	})
}

// BenchmarkFrame500 seeks in 640x480 frames that are whole, and in frames that each let the last show through.
func BenchmarkFrame500(b *testing.B) {
	for name, first := range map[string]color.Color{"whole": color.Black, "layered": color.Transparent} {
		r := rand.New(rand.NewPCG(1, 2))
		m := image.NewPaletted(image.Rect(0, 0, 640, 480), append(color.Palette{first}, palette.WebSafe...))
		for i := range m.Pix {
			m.Pix[i] = byte(i%640/16 + i/640/8 + r.IntN(2))
		}
		data := encoded(&stdgif.GIF{Image: slices.Repeat([]*image.Paletted{m}, 500), Delay: make([]int, 500)})
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				testkit.Must(shown(b, data, 499))
			}
		})
	}
}

func TestLargeStillAgainstTheLibrary(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for _, first := range []color.Color{color.Black, color.Transparent} {
		m := image.NewPaletted(image.Rect(0, 0, 1001, 603), append(color.Palette{first}, palette.WebSafe...))
		for i := range m.Pix {
			m.Pix[i] = byte(i/3000 + r.IntN(2))
		}
		data := encoded(&stdgif.GIF{Image: []*image.Paletted{m}, Delay: []int{0}})
		if got := testkit.Must(shown(t, data, 0)).NRGBA(); !bytes.Equal(got.Pix, testkit.Decoded(data).Pix) {
			t.Errorf("with %v first, the pixels differ", first)
		}
	}
}
