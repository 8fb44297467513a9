package levels

import (
	"context"
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"viewimage/prep/caveat"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/testkit"
)

const side = 400

var (
	eightBits   = document.Samples{Channels: 1, White: 255}
	sixteenBits = document.Samples{Channels: 1, White: 65535}
	floats      = document.Samples{Channels: 1, White: 1, Float: true}
)

// pageOf has the value of each sample from its number, and counts the rows that are read.
func pageOf(s document.Samples, value func(i int) float64) (page *document.Page, rowsRead *int) {
	rowsRead = new(int)
	s.Rows = func(ctx context.Context, top, bottom int, row func(int, []float64)) error {
		values := make([]float64, side*s.Channels)
		for y := top; y < bottom && ctx.Err() == nil; y++ {
			for x := range values {
				values[x] = value(y*len(values) + x)
			}
			*rowsRead++
			row(y, values)
		}
		return ctx.Err()
	}
	return &document.Page{Size: image.Pt(side, side), Deep: s.White != 255, Samples: &s}, rowsRead
}

// mixed is a ramp from low to low+999, in which every nth sample is odd.
func mixed(low float64, n int, odd float64) func(int) float64 {
	return func(i int) float64 {
		if i%n == n-1 {
			return odd
		}
		return low + float64(i/7%1000)
	}
}

func sparse(i int) float64 {
	switch {
	case i == 77:
		return 60000
	case i%2000 == 1:
		return float64(100 + i/2000)
	}
	return 0
}

func TestRangeUnasked(t *testing.T) {
	for name, c := range map[string]struct {
		samples   document.Samples
		value     func(int) float64
		low, high float64 // both 0 if it is left alone
	}{
		"hot pixels":         {sixteenBits, mixed(0, 5000, 65535), 0, 999},
		"no data above":      {sixteenBits, mixed(500, 3, 65535), 500, 1499},
		"no data below":      {floats, mixed(100, 2, -9999), 100, 1099},
		"no data, far below": {floats, mixed(100, 2, -math.MaxFloat32), 100, 1099},
		"NaN":                {floats, mixed(-500, 2, math.NaN()), -500, 499},
		"sparse":             {sixteenBits, sparse, 0, 179},
		"one lit pixel":      {sixteenBits, func(i int) float64 { return float64(9 * (1 - min(i, 1))) }, 0, 9},
		"a rare class":       {sixteenBits, func(i int) float64 { return float64(i%2 + 2 - 2*min(i, 1)) }, 0, 2},
		"faint floats":       {floats, func(i int) float64 { return float64(i%5) / 1000 }, 0, 0.004},
		"huge floats":        {floats, func(i int) float64 { return float64(i%3-1) * 1e308 }, -1e308, 1e308},
		"ordinary floats":    {floats, func(i int) float64 { return float64(i%100) / 99 }, 0, 0},
		"black on white":     {sixteenBits, func(i int) float64 { return float64(65535 * min(i%5000, 1)) }, 0, 0},
		"flat":               {sixteenBits, func(int) float64 { return 7 }, 0, 0},
		"8 bits":             {eightBits, func(i int) float64 { return float64(i % 3) }, 0, 0},
	} {
		page, _ := pageOf(c.samples, c.value)
		_, report, err := Apply(t.Context(), page, Request{})
		var got Stretch
		if report != nil && report.Stretch != nil {
			got = *report.Stretch
		}
		tolerance := c.high/200 - c.low/200
		if err != nil || math.Abs(got.Min-c.low) > tolerance || math.Abs(got.Max-c.high) > tolerance {
			t.Errorf("%s: %+v, %v", name, got, err)
		}
	}
}

func TestAnOrdinaryPhotoIsHardlyRead(t *testing.T) {
	page, rowsRead := pageOf(sixteenBits, func(i int) float64 { return float64(i % side * 160) })
	shown, report, err := Apply(t.Context(), page, Request{})
	if shown != page || report != nil || err != nil || *rowsRead > side/10 {
		t.Errorf("%+v and %v, after %d rows", report, err, *rowsRead)
	}
}

func TestClippingIsOwnedOnlyIfItHappens(t *testing.T) {
	for top, want := range map[float64]bool{1: false, 1.01: true} {
		page, _ := pageOf(floats, func(i int) float64 { return float64(i%2) * top })
		page.Caveats.Add(caveat.Floats)
		for _, mode := range []Mode{IfNeeded, None} {
			shown, _, err := Apply(t.Context(), page, Request{Mode: mode})
			if err != nil || shown.Caveats.Has(caveat.Floats) != want {
				t.Errorf("up to %v in mode %d: %v", top, mode, err)
			}
		}
	}
}

func TestAlphaAndNaN(t *testing.T) {
	s := floats
	s.Channels = 2
	page, _ := pageOf(s, func(i int) float64 { return []float64{10, 1, 20, 0.5, 1e9, 0, math.Inf(1), 1}[i%8] })
	shown, report, err := Apply(t.Context(), page, Request{})
	testkit.Must(0, err)
	got := testkit.Must(testkit.PagePixels(t.Context(), shown)).Planes[0].Pix[:16]
	want := []byte{0, 0, 0, 255, 255, 255, 255, 128, 255, 255, 255, 0, 255, 0, 255, 255}
	if !slices.Equal(got, want) || report.NonFinite != side*side/4 {
		t.Errorf("%v, %+v", got, report)
	}
}

func TestLabelsHaveTheirOwnColours(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		keys := map[key]bool{{3}: true}
		for count := 1 + r.IntN(MaxLabels); len(keys) < count; {
			keys[key{float64(r.IntN(2000)-500) / float64(1+r.IntN(2))}] = true
		}
		var list []key
		for k := range keys {
			list = append(list, k)
		}
		colours, seen := chooseColours(list), map[[3]byte]bool{NonFiniteColour: true}
		for _, colour := range colours {
			seen[colour] = true
		}
		if len(seen) != len(keys)+1 || colours[key{3}] != palette()[3] {
			t.Fatalf("%d values have %d colours", len(keys), len(seen)-1)
		}
	}
	page, _ := pageOf(sixteenBits, func(i int) float64 { return float64(i % (MaxLabels + 1)) })
	if _, _, err := Apply(t.Context(), page, Request{Mode: Labels}); !errors.Is(err, ErrNotLabels) {
		t.Error(err)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"auto", "-1e-3..2.5E+4", "0...5", "NaN..1", "1..1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, err := Parse(text)
		if err == nil && r.Mode == Fixed && (!isFinite(r.Min) || !isFinite(r.Max) || r.Min >= r.Max) {
			t.Errorf("%q gives %+v", text, r)
		}
	})
}
