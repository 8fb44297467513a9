package css

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
)

var units = Units{FontSize: 10, RootFontSize: 20, Window: geom.Pt(300, 400)}

const invalid = "invalid"

// brief rounds numbers, so that tables can hold them as text.
func brief(ok bool, values ...float64) string {
	if !ok {
		return invalid
	}
	for i, v := range values {
		values[i] = math.Round(v*100)/100 + 0 // the sum has no negative zero
	}
	return strings.Trim(fmt.Sprint(values), "[]")
}

func check(t *testing.T, table map[string]string, read func(string) string) {
	t.Helper()
	for text, want := range table {
		if got := read(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func seed(f *testing.F, tables ...map[string]string) {
	for _, table := range tables {
		for text := range table {
			f.Add(text)
		}
	}
}

func finite(values ...float64) bool {
	return !slices.ContainsFunc(values, func(v float64) bool { return math.IsNaN(v) || math.IsInf(v, 0) })
}

var lengths = map[string]string{
	" +.5 ": "0.5", "1e2": "100", "1E-1px": "0.1", "2em": "20", "1e1ex": "50", "2rem": "40", "-50%": "-100",
	"1IN": "96", "2.54cm": "96", "25.4mm": "96", "101.6Q": "96", "72pt": "96", "6pc": "96",
	"1vw": "3", "1vh": "4", "1vmin": "3", "1vmax": "4",
	"": invalid, ".": invalid, "1 px": invalid, "1e": invalid, "NaN": invalid, "Inf": invalid, "0x10": invalid,
	"1e39": invalid, "1e38in": invalid,
}

func TestLength(t *testing.T) {
	check(t, lengths, func(text string) string {
		pixels, ok := units.Length(text, 200)
		return brief(ok, pixels)
	})
}

func FuzzLength(f *testing.F) {
	seed(f, lengths)
	f.Fuzz(func(t *testing.T, text string) {
		pixels, _ := units.Length(text, 200)
		angle, _ := Angle(text)
		list, _ := Numbers(text)
		if !finite(append(list, pixels, angle)...) {
			t.Fatalf("got %v, %v and %v", pixels, angle, list)
		}
		if again, ok := units.Length(fmt.Sprint(pixels, "px"), 0); !ok || again != pixels {
			t.Fatalf("%v is read back as %v", pixels, again)
		}
	})
}

func TestSplitting(t *testing.T) {
	check(t, map[string]string{
		" a,b\tc ": "a|b|c", "f(a, g(b c)) d": "f(a, g(b c))|d", `"a\", (" 'b c'`: `"a\", ("|'b c'`, `a\,b`: `a\,b`,
	}, func(text string) string { return strings.Join(Fields(text), "|") })
	check(t, map[string]string{
		"url(#a)": "#a|", `URL( "#a)" ) red`: "#a)|red", "url(#a": "|url(#a",
	}, func(text string) string {
		link, rest, _ := CutURL(text)
		return link + "|" + rest
	})
}

var colours = map[string]string{
	"#f80": "ff8800ff", "#F808": "ff880088", "#123456": "123456ff", "#12345678": "12345678",
	" Red ": "ff0000ff", "rebeccapurple": "663399ff", "transparent": "00000000", "currentColor": "01020304",
	"windowText": "000000ff", "light-dark(rgb(1, 2, 3), red)": "010203ff",
	"RGB(300, -1, 127.5)": "ff0080ff", "rgba(100%,0%,50%,.5)": "ff008080", "rgb(1 none 3/50%)": "01000380",
	"hsl(120,100%,25%)": "008000ff", "hsl(-150 50% 40%)": "336699ff", "hsla(.5turn 100 50 / 0)": "00ffff00",
	"oklch(62.8% 0.2577 29.23)": "ff0000ff", "oklab(1 0 0)": "ffffffff", "oklch(0 -1 0)": "000000ff",
	"oklch(0.7 0.1 200)": "40b1b7ff", "oklab(0.5 0.1 -0.1)": "81459aff",
	"": invalid, "#12": invalid, "#12345": invalid, "#ggg": invalid, "ff0000": invalid, "red;": invalid,
	"rgb(1,2)": invalid, "rgb (1,2,3)": invalid, "rgb(1,2,3) a": invalid, "rgb(1px,2,3)": invalid,
	"rgb(1,2,3,)": invalid, "rgb(1 2 3 .5)": invalid, "rgb(1,2 3)": invalid, "rgb(1%,2,3)": invalid,
	"hsl(120,100,50)": invalid,
}

func hex(c scene.Colour) string { return fmt.Sprintf("%02x%02x%02x%02x", c.R, c.G, c.B, c.A) }

func TestColour(t *testing.T) {
	check(t, colours, func(text string) string {
		if c, ok := Colour(text, scene.Colour{R: 1, G: 2, B: 3, A: 4}); ok {
			return hex(c)
		}
		return invalid
	})
}

func TestSpellingsOfAColourAgree(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		want := scene.Colour{R: uint8(r.Uint32()), G: uint8(r.Uint32()), B: uint8(r.Uint32()), A: uint8(r.Uint32())}
		text := fmt.Sprintf("rgb(%d %f%% %e / %f)", want.R, float64(want.G)/2.55, float64(want.B), float64(want.A)/255)
		if got, ok := Colour(text, scene.Black); !ok || got != want {
			t.Fatalf("%s: got %v, want %v", text, got, want)
		}
	}
}

func FuzzColour(f *testing.F) {
	seed(f, colours)
	f.Add("color-mix(in oklch, hsl(from #369 h s clamp(0, l * (2 - 1), 100) / alpha) 20%, color(srgb 1 0 0))")
	f.Fuzz(func(t *testing.T, text string) {
		c, ok := Colour(text, scene.Black)
		if padded, paddedOK := Colour(" "+text+"\n", scene.Black); padded != c || paddedOK != ok {
			t.Fatalf("got %v, but %v with space around it", c, padded)
		}
		if again, _ := Colour("#"+hex(c), scene.Black); again != c {
			t.Fatalf("%v is read back as %v", c, again)
		}
	})
}

var (
	transformAttributes = map[string]string{
		"": "1 0 0 1 0 0", "matrix(1,2 3-4.5.5e1 6)": "1 2 3 -4.5 5 6", "translate (1)scale(2)": "2 0 0 2 1 0",
		"scale(2 3) , translate(1,1)": "2 0 0 3 2 3", "rotate(90 10 0)": "0 1 -1 0 10 -10",
		"skewX(45)": "1 0 1 1 0 0", "skewY(45)": "1 1 0 1 0 0",
		"rotate(1 2)": invalid, "scale()": invalid, "scale(2) a(1)": invalid, "scale(2": invalid,
		"translateX(1)": invalid, "Scale(2)": invalid, "skew(1)": invalid, "scale(2,)": invalid, "scale(2),": invalid,
		"translate(1px)": invalid, "rotate(1deg)": invalid,
		strings.Repeat("scale(1e38)", 9): invalid,
	}
	transformProperties = map[string]string{
		"NONE": "1 0 0 1 0 0", "translate(50%, 1em)": "1 0 0 1 50 10", "translateY(50%)": "1 0 0 1 0 100",
		"rotate(.25turn)": "0 1 -1 0 0 0", "rotate(0) scaleX(50%)": "0.5 0 0 1 0 0", "skew(0,50grad)": "1 1 0 1 0 0",
		"rotate(90)": invalid, "translate(1)": invalid, "translate(1px 2px)": invalid, "rotate(1deg,0,0)": invalid,
	}
)

func briefMatrix(m geom.Matrix, ok bool) string { return brief(ok, m.A, m.B, m.C, m.D, m.E, m.F) }

func property(text string) (geom.Matrix, bool) {
	return units.TransformProperty(text, geom.Pt(100, 200))
}

func TestTransforms(t *testing.T) {
	check(t, transformAttributes, func(text string) string { return briefMatrix(TransformAttribute(text)) })
	check(t, transformProperties, func(text string) string { return briefMatrix(property(text)) })
}

func FuzzTransform(f *testing.F) {
	seed(f, transformAttributes, transformProperties)
	f.Fuzz(func(t *testing.T, text string) {
		for _, read := range []func(string) (geom.Matrix, bool){TransformAttribute, property} {
			if m, ok := read(text); !finite(m.A, m.B, m.C, m.D, m.E, m.F) || !ok && m != geom.Identity() {
				t.Fatalf("got %v, %v", m, ok)
			}
		}
	})
}
