package css

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"viewimage/prep/internal/format/svg/geom"
)

// spelled writes a path with absolute commands.
func spelled(path geom.Path) (text string) {
	for _, s := range path {
		switch s.Verb {
		case geom.Close:
			text += "Z"
		case geom.Cubic:
			text += "C" + brief(true, s.Control1.X, s.Control1.Y, s.Control2.X, s.Control2.Y, s.To.X, s.To.Y)
		default:
			text += "ML"[s.Verb:s.Verb+1] + brief(true, s.To.X, s.To.Y)
		}
	}
	return text
}

var paths = map[string]string{
	"m1 1 2 2,3 3":             "M1 1L3 3L6 6",
	"\nM.5.5-1e1-2E-1H1 2v+1":  "M0.5 0.5L-10 -0.2L1 -0.2L2 -0.2L2 0.8",
	"M1 1h1zl0 1zm1 1h1":       "M1 1L2 1ZM1 1L1 2ZM2 2L3 2",
	"M0 0C0 1 2 1 2 0s2-1 2 0": "M0 0C0 1 2 1 2 0C2 -1 4 -1 4 0",
	"M0 0Q3 3 6 0t6 0":         "M0 0C2 2 4 2 6 0C8 -2 10 -2 12 0",
	"M0 0Q3 3 6 0S7 1 8 0":     "M0 0C2 2 4 2 6 0C6 0 7 1 8 0",
	"M0 0a10 10 0 0110 10":     "M0 0C5.52 0 10 4.48 10 10",
	"M0 0A0 1 0 0 0 1 1":       "M0 0L1 1",
	"M0 0L1 1 2":               "M0 0L1 1",
	"M0 0L1 1L NaN 2L3 3":      "M0 0L1 1",
	"M0 0h1z 1 1":              "M0 0L1 0Z",
	"M0 0a1 1 0 2 0 1 1":       "M0 0",
	"M0 0h1e39":                "M0 0",
	"L1 1":                     "",
	"none":                     "",
}

func TestPathData(t *testing.T) {
	check(t, paths, func(text string) string {
		path, _ := PathData(text)
		return spelled(path)
	})
	if _, within := PathData("M0 0h1a1 1 0 1 1 1 1h1"); !slices.Equal(within, []int{2, 3}) {
		t.Errorf("three quarters of a circle have joints at %v", within)
	}
}

func TestRelativeAndAbsoluteCommandsAgree(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		absolute, relative, at := "M0 0", "m0 0", geom.Point{}
		for range 8 {
			i, from := r.IntN(6), at
			absolute, relative = absolute+"MLTSQC"[i:i+1], relative+"mltsqc"[i:i+1]
			for range [...]int{1, 1, 1, 2, 2, 3}[i] {
				at = geom.Pt(float64(r.IntN(99)), float64(r.IntN(99)))
				absolute += fmt.Sprintf(" %v,%v", at.X, at.Y)
				relative += fmt.Sprintf("%+.0f%+e", at.X-from.X, at.Y-from.Y)
			}
		}
		want, _ := PathData(absolute)
		if got, _ := PathData(relative); len(got) != 9 || !slices.Equal(got, want) {
			t.Fatalf("%s differs from %s", relative, absolute)
		}
	}
}

func FuzzPathData(f *testing.F) {
	seed(f, paths)
	f.Add("M0 0A3e38 1e-150 45 1 1 3e38 1e-300")
	f.Fuzz(func(t *testing.T, text string) {
		path, withinArcs := PathData(text)
		for i, s := range path {
			if !finite(s.To.X, s.To.Y, s.Control1.X, s.Control1.Y, s.Control2.X, s.Control2.Y) {
				t.Fatalf("segment %d is %v", i, s)
			}
			if (i == 0 || path[i-1].Verb == geom.Close) && s.Verb != geom.Move {
				t.Fatalf("the subpath at %d starts with no move", i)
			}
		}
		for _, i := range withinArcs {
			if i+1 >= len(path) || path[i].Verb != geom.Cubic {
				t.Fatalf("segment %d is not within an arc", i)
			}
		}
	})
}
