package raster

import (
	"errors"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestYCbCrAgainstTheStandardLibrary(t *testing.T) {
	near := func(a, b byte) bool { return max(a, b)-min(a, b) <= 1 }
	r := rand.New(rand.NewPCG(0, 0))
	for i := range 500 {
		rgb := []byte{byte(r.Uint32()), byte(r.Uint32()), byte(r.Uint32())}
		m := New(RGB, image.Pt(3, 3))
		copy(m.Planes[0].Pix, slices.Repeat(rgb, 9))
		m = m.ToYCbCr(i%2 == 0)
		got := []byte{m.Planes[0].Pix[0], m.Planes[1].Pix[1], m.Planes[2].Pix[3]}
		y, cb, cr := color.RGBToYCbCr(rgb[0], rgb[1], rgb[2])
		red, green, blue := color.YCbCrToRGB(got[0], got[1], got[2])
		back := m.RGBRow(make([]byte, 12), 2)
		if !slices.EqualFunc(got, []byte{y, cb, cr}, near) ||
			!slices.EqualFunc(back[6:], []byte{red, green, blue}, near) {
			t.Fatalf("%v became %v, and then %v", rgb, got, back)
		}
	}
}

func TestOpaqueSeesEveryPixel(t *testing.T) {
	pix := slices.Repeat([]byte{0, 0, 0, 255}, 21)
	for at := 3; at < len(pix); at += 4 {
		before := Opaque(pix)
		pix[at] = 254
		if !before || Opaque(pix) {
			t.Errorf("pixel %d", at/4)
		}
		pix[at] = 255
	}
}

func TestOrientationsCompose(t *testing.T) {
	for _, c := range [][3]Orientation{{6, 6, 3}, {6, 8, 1}, {2, 2, 1}, {2, 4, 3}, {3, 6, 8}, {1, 5, 5}} {
		if got := c[0].Then(c[1]); got != c[2] {
			t.Errorf("%d then %d is %d, want %d", c[0], c[1], got, c[2])
		}
	}
}

func TestBandsCoverEachRowOnce(t *testing.T) {
	visits := make([]int, 101)
	Bands(len(visits), 7, func(top, bottom int) {
		for y := top; y < bottom; y++ {
			visits[y]++
		}
	})
	if slices.Min(visits) != 1 || slices.Max(visits) != 1 {
		t.Errorf("got %v", visits)
	}
}

func TestRelayKeepsOrderUpToAnError(t *testing.T) {
	failure, next := errors.New("no more"), 0
	var got []int
	fill := func(buffer *int) (bool, error) {
		next++
		*buffer = next
		if next == 6 {
			return false, failure
		}
		return false, nil
	}
	err := Relay([]*int{new(int), new(int)}, fill, func(buffer *int) error {
		got = append(got, *buffer)
		return nil
	})
	if !errors.Is(err, failure) || !slices.Equal(got, []int{1, 2, 3, 4, 5}) {
		t.Errorf("got %v, %v", got, err)
	}
}
