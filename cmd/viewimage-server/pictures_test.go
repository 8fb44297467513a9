package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/disintegration/imaging"
)

var (
	red   = color.NRGBA{255, 0, 0, 255}
	green = color.NRGBA{0, 255, 0, 255}
	blue  = color.NRGBA{0, 0, 255, 255}
	white = color.NRGBA{255, 255, 255, 255}
)

func pngOf(m image.Image) []byte {
	var out bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if err := encoder.Encode(&out, m); err != nil {
		panic(err)
	}
	return out.Bytes()
}

func plain(width, height int, c color.Color) []byte { return pngOf(imaging.New(width, height, c)) }

func noise(width, height int) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, width, height))
	_, _ = rand.NewChaCha8([32]byte{}).Read(m.Pix)
	for i := 3; i < len(m.Pix); i += 4 {
		m.Pix[i] = 255
	}
	return m
}

func near(got color.Color, want color.NRGBA, tolerance int) bool {
	g := color.NRGBAModel.Convert(got).(color.NRGBA)
	gap := func(a, b uint8) int { return int(max(a, b) - min(a, b)) }
	return max(gap(g.R, want.R), gap(g.G, want.G), gap(g.B, want.B), gap(g.A, want.A)) <= tolerance
}

// wantQuarters checks a picture of the quarters fixture.
func wantQuarters(t testing.TB, m image.Image) {
	t.Helper()
	size := m.Bounds().Size()
	for i, want := range []color.NRGBA{red, green, blue, white} {
		if got := m.At(size.X*(1+i%2*2)/4, size.Y*(1+i/2*2)/4); !near(got, want, 12) {
			t.Errorf("quarter %d is %v, want %v", i, color.NRGBAModel.Convert(got), want)
		}
	}
}

// secretColour fills the files that must not be seen.
var secretColour = color.NRGBA{201, 17, 133, 255}

func (r reply) wantLabels(t testing.TB, want ...string) {
	t.Helper()
	if n := count(r.picture(t), secretColour); n > 0 {
		t.Errorf("%d pixels of a secret file are shown", n)
	}
	var labels []string
	for _, shown := range r.info().Shown {
		labels = append(labels, shown.Label)
	}
	if !slices.Equal(labels, want) {
		t.Errorf("shown: %q, want %q", labels, want)
	}
}
