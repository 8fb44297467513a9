package text

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"viewimage/env/fault"
	"viewimage/prep/internal/format/svg/css"
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
)

// Each case has the top left corner of each character, as Chromium's getExtentOfChar gives it.
func TestPlacesAreChromiums(t *testing.T) {
	for _, c := range []struct{ markup, corners string }{
		{`<text x="50" y="50">  a   b <tspan> c </tspan> </text>`, "50,32 61.1,32 66.7,32 77.8,32 83.4,32"},
		{`<text x="50" y="50">a&#10;b&#9;c</text>`, "50,32 61.1,32 66.7,32 77.8,32 83.4,32"},
		{
			`<text x="50" y="50" xml:space="preserve"> a  b&#10;c </text>`,
			"50,32 55.5,32 66.7,32 72.2,32 77.8,32 88.9,32 94.5,32 104.5,32",
		},
		{`<g xml:space="preserve"><text x="50" y="50"> a  b</text></g>`, "50,32 61.1,32 66.7,32"},
		{`<g style="white-space:pre"><text x="50" y="50"> a  b</text></g>`, "50,32 61.1,32 66.7,32"},
		{`<text x="50" y="50" style="white-space:pre">a&#10;b</text>`, "50,32 61.1,32 66.7,32"},
		{`<text x="50" y="50" style="white-space:pre-line">a &#10; b</text>`, "50,32 61.1,32 66.7,32"},
		{
			`<text x="50" y="50">a <tspan xml:space="preserve"> b </tspan> c</text>`,
			"50,32 61.1,32 66.7,32 72.2,32 83.4,32 88.9,32 94.5,32",
		},
		{
			`<text x="50" y="50"><tspan x="10">a</tspan> <tspan x="10" dy="1em"> b</tspan></text>`,
			"10,32 21.1,32 10,52",
		},
		{`<text x="50" y="50">ab<tspan dx="-100">d</tspan></text>`, "127.8,32 138.9,32 50,32"},
		{
			`<text x="50" y="50" dx="10" text-anchor="middle">ab<tspan y="80">cd</tspan></text>`,
			"48.9,32 60,32 71.7,62 81.7,62",
		},
		{`<text x="50 70 90" y="50" text-anchor="end">AVAb</text>`, "36.7,32 56.7,32 65.5,32 78.9,32"},
		{
			`<text x="50" y="50">A<tspan fill="red">V</tspan>A<tspan y="50">V</tspan></text>`,
			"50,32 61.9,32 73.7,32 87.1,32",
		},
		{`<text x="50" y="50" dx="0 5 5">AVA</text>`, "50,32 66.9,32 83.7,32"},
		{
			`<text x="50" y="50" dominant-baseline="middle">a<tspan font-size="40">b</tspan></text>`,
			"50,37.3 61.1,24.6",
		},
		{`<text x="50" y="50" dominant-baseline="central">a<tspan font-size="40">b</tspan></text>`, "50,39 61.1,28"},
		{`<text x="50" y="50" dominant-baseline="mathematical">a</text>`, "50,41"},
		{`<text x="50" y="50" dominant-baseline="ideographic">a</text>`, "50,28"},
		{`<text x="50" y="50" dominant-baseline="text-before-edge">a</text>`, "50,50"},
		{`<text x="50" y="50" dominant-baseline="text-after-edge">a</text>`, "50,28"},
		{`<text x="50" y="50" dominant-baseline="text-top">a</text>`, "50,32"},
		{`<text x="50" y="50" dominant-baseline="before-edge">a</text>`, "50,32"},
		{`<g dominant-baseline="central"><text x="50" y="50">a</text></g>`, "50,39"},
		{
			`<text x="50" y="50" alignment-baseline="central">a<tspan>b</tspan><tspan font-size="40">b</tspan></text>`,
			"50,39 61.1,32 72.3,14",
		},
		{
			`<text x="50" y="50" alignment-baseline="central" dominant-baseline="hanging">a<tspan>b</tspan></text>`,
			"50,39 61.1,46.4",
		},
		{
			`<text x="50" y="50" alignment-baseline="middle" dominant-baseline="middle">a<tspan x="5">b</tspan></text>`,
			"5,37.3 50,37.3", // as they are read
		},
		{`<text x="50" y="50" baseline-shift="10">a<tspan>b</tspan></text>`, "50,22 61.1,22"},
		{`<text x="50" y="50" textLength="100">abc</text>`, "50,32 95,32 140,32"},
		{
			`<text x="50" y="50" textLength="100" text-anchor="middle" lengthAdjust="spacingAndGlyphs">abc</text>`,
			"0,32 34.4,32 68.9,32",
		},
		{
			`<text x="50" y="50" textLength="100">ab<tspan x="50" y="80">cd</tspan></text>`,
			"50,32 80,32 50,62 78.9,62",
		},
		{`<text x="50" y="50" textLength="100" text-anchor="middle">a</text>`, "44.4,32"},
		{
			`<text x="50" y="50" letter-spacing="10" word-spacing="5" text-anchor="end">a b</text>`,
			"-12.8,32 8.3,32 28.9,32",
		},
		{`<text x="50" y="50" writing-mode="tb">ab<tspan dx="5" dy="5">c</tspan></text>`, "39,50 39,61.1 44,77.3"},
		{`<text x="50" y="50" rotate="0 90">abc</text>`, "50,32 57.1,50 68.3,50"},
		{
			`<text><textPath href="#p" startOffset="50%" text-anchor="middle">abcd</textPath>ef</text>`,
			"178.3,82 189.4,82 196,100.6 196,110.6 200,182 211.1,182",
		},
		{
			`<text x="10" y="30" dy="-5"><textPath href="#p">ab<tspan x="50" y="7">c</tspan></textPath></text>`,
			"110,77 121.1,77 150,77",
		},
		{`<text x="10" y="30">a<textPath href="#p">b</textPath>c</text>`, "10,12 100,82 200,182"},
		{`<text x="10" y="30"><textPath path="M50 50h100">b</textPath></text>`, "60,32"},
		{`<text><textPath href="#p" textLength="80">abc</textPath></text>`, "100,82 135,82 170,82"},
		{
			`<text x="10" y="30">a<a x="80">b</a><tspan display="none">x</tspan>c<title>no</title></text>`,
			"10,12 21.1,12 32.3,12",
		},
		{`<text x="10" y="30" font-family="Times">fit</text>`, "10,12 16.7,12 22.2,12"},
		{`<text x="10px,  30" y="30 foo">ab</text>`, "10,-18 30,-18"},
	} {
		nodes, _ := mustSet(t, c.markup)
		var got []float64
		for _, letter := range wordsOf(nodes).Letters {
			got = append(got, letter.Cell.Min.X, letter.Cell.Min.Y)
		}
		want, _ := css.Numbers(c.corners)
		// Chromium rounds a font's ascent to whole pixels.
		if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 0.5 }) {
			t.Errorf("%s\n got %.1f\nwant %.1f", c.markup, got, want)
		}
	}
}

func TestBidiOrdersAcrossSpans(t *testing.T) {
	nodes, _ := mustSet(t, `<text>a <tspan font-weight="bold">אב</tspan><tspan dy="5">ג</tspan></text>`)
	cells := wordsOf(nodes).Letters
	alef, bet, gimel := cells[2].Cell.Min, cells[3].Cell.Min, cells[4].Cell.Min
	if gimel.X >= bet.X || bet.X >= alef.X || math.Round(gimel.Y-alef.Y) != 5 {
		t.Errorf("the letters are at %v, %v and %v", alef, bet, gimel)
	}
}

func TestWords(t *testing.T) {
	for markup, want := range map[string]string{
		`<text><tspan x="0">one</tspan><tspan x="0" dy="1.2em">two</tspan></text>`: "one\ntwo",
		`<text x="0 11 90">abc</text>`:                                             "ab c",
		`<text>x<tspan dy="-7" font-size="14">2</tspan></text>`:                    "x2",
		`<text style="text-transform:uppercase">Maße</text>`:                       "MASSE",
		`<text style="text-transform:capitalize">it's a-b</text>`:                  "It's A-B",
		`<text visibility="hidden">secret</text>`:                                  "",
		`<text><textPath href="#p" startOffset="190">ab</textPath></text>`:         "a",
		`<text><textPath href="#none">ab</textPath></text>`:                        "",
	} {
		if nodes, _ := mustSet(t, markup); wordsOf(nodes).Text != want {
			t.Errorf("%s reads %q", markup, wordsOf(nodes).Text)
		}
	}
}

func ink(nodes []scene.Node) geom.Rect {
	box := geom.Nowhere()
	for _, node := range nodes {
		if _, isWords := node.(*scene.Words); !isWords {
			box = box.Union(node.Box())
		}
	}
	return box
}

func TestSharedOutlinesLieWhereCopiesDo(t *testing.T) {
	const markup = `<text x="9" y="30" textLength="90" lengthAdjust="spacingAndGlyphs" %s>Ag x</text>`
	shared, _ := mustSet(t, fmt.Sprintf(markup, ""))
	copied, _ := mustSet(t, fmt.Sprintf(markup, `stroke="red"`))
	a, b := ink(shared), ink(copied)
	if len(shared) != 4 || len(copied) != 2 || fmt.Sprintf("%.3f", a) != fmt.Sprintf("%.3f", b) || a.Size().X < 88 {
		t.Errorf("%d nodes cover %v, and %d cover %v", len(shared), a, len(copied), b)
	}
}

func TestSpansHaveTheirOwnLook(t *testing.T) {
	nodes, _ := mustSet(t, `<text><tspan visibility="hidden">a</tspan>`+
		`<tspan opacity=".5"><tspan opacity=".5">b</tspan></tspan></text>`)
	if faded := nodes[0].(*scene.Group); len(nodes) != 2 || faded.Opacity != 0.25 || faded.Box().Min.X < 11 {
		t.Errorf("%d nodes, the first of them %+v", len(nodes), faded)
	}
}

func TestShadowsLieBehindTheLetters(t *testing.T) {
	nodes, findings := mustSet(t, `<text style="text-shadow:0 0 1px red, 2px 2px">a</text>`)
	var filters []int
	for _, node := range nodes[:3] {
		filters = append(filters, len(node.(*scene.Group).Filters))
	}
	if fmt.Sprint(filters) != "[1 1 0]" || findings.Missing != nil {
		t.Errorf("filters %v, missing %q", filters, findings.Missing)
	}
}

func TestDecorations(t *testing.T) {
	for line, y := range map[string]float64{"underline": 2, "overline": -19, "line-through": -6} {
		nodes, _ := mustSet(t, `<g text-decoration="`+line+`"><text><tspan>&#160;&#160;</tspan></text></g>`)
		if box := ink(nodes); box.Min.Y > y || box.Max.Y < y || box.Size().Y > 3 || math.Round(box.Size().X) != 11 {
			t.Errorf("the %s covers %v", line, box)
		}
	}
}

func TestALineHasThePaintOfWhatAsksForIt(t *testing.T) {
	nodes, _ := mustSet(t, `<text fill="red" text-decoration="underline"><tspan fill="blue">a</tspan></text>`)
	if got := nodes[0].(*scene.Shape).Fill.Paint; got != (scene.Colour{R: 255, A: 255}) {
		t.Errorf("the line is %v", got)
	}
}

func TestWhatIsNotDoneIsReported(t *testing.T) {
	for markup, want := range map[string]string{
		`<text font-variant="small-caps tabular-nums">a</text>`:                    "",
		`<text font-variant="unicase">a</text>`:                                    "font-variant",
		`<text>a<tspan font-stretch="condensed">a</tspan></text>`:                  "font-stretch",
		`<text style="text-shadow:0 0 1% red">a</text>`:                            "text-shadow",
		`<text unicode-bidi="bidi-override" direction="rtl">a</text>`:              "unicode-bidi",
		`<text text-decoration="underline wavy">a</text>`:                          "text-decoration-style",
		`<text><tref href="#p"/></text>`:                                           "tref",
		`<text><textPath href="#p" side="right">a</textPath></text>`:               "side",
		`<text style="font-stretch:normal;inline-size:0;writing-mode:lr">a</text>`: "",
	} {
		if _, findings := mustSet(t, markup); strings.Join(findings.Missing, " ") != want {
			t.Errorf("%s misses %q", markup, findings.Missing)
		}
	}
}

func TestLimits(t *testing.T) {
	line := `<tspan x="0">` + strings.Repeat("a", maxLetters) + "</tspan>"
	mustSet(t, "<text>"+line+line+"</text>")
	for _, content := range []string{line + "a", strings.Repeat(line, maxLettersOfText/maxLetters+1)} {
		if _, _, err := set(t.Context(), "<text>"+content+"</text>"); !errors.Is(err, fault.TooLarge) {
			t.Errorf("a text of %d bytes gives %v", len(content), err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := set(ctx, "<text>a</text>"); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled call gives %v", err)
	}
}

func TestFittedTextSpansItsLength(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		length, anchor := 200+random.IntN(300), random.IntN(3)
		markup := fmt.Sprintf(`<text textLength="%d" lengthAdjust="%s" text-anchor="%s">a<tspan dx="%d" `+
			`font-size="%d" textLength="%d">Wo rd</tspan>z</text>`,
			length, []string{"spacing", "spacingAndGlyphs"}[random.IntN(2)], []string{"start", "middle", "end"}[anchor],
			random.IntN(9), 5+random.IntN(30), 100*random.IntN(2))
		nodes, _ := mustSet(t, markup)
		box := wordsOf(nodes).Box()
		if math.Abs(box.Size().X-float64(length)) > 1e-6 || math.Abs(box.Min.X+float64(length*anchor)/2) > 1e-6 {
			t.Fatalf("%s covers %v", markup, box)
		}
	}
}

func FuzzSet(f *testing.F) {
	f.Add(`<text x="1 2" dy="1em" rotate="9" textLength="9">a <tspan textLength="3">fi אב</tspan> <a> </a></text>`)
	f.Add(`<text writing-mode="tb" text-decoration="underline"><textPath path="M0 0q9 9 50 0z">ab</textPath>c</text>`)
	f.Fuzz(func(t *testing.T, markup string) {
		nodes, _, _ := set(t.Context(), markup)
		words, previous := wordsOf(nodes), -1
		for _, letter := range words.Letters {
			if letter.Offset <= previous || letter.Offset >= len(words.Text) {
				t.Fatalf("offset %d follows %d in %q", letter.Offset, previous, words.Text)
			}
			previous = letter.Offset
		}
	})
}

func BenchmarkLabels(b *testing.B) {
	var markup strings.Builder
	for i := range 20000 {
		fmt.Fprintf(&markup, `<g><text x="%d" y="9">runtime.malloc%d</text></g>`, i, i)
	}
	b.ReportAllocs()
	for b.Loop() {
		if _, _, err := set(b.Context(), markup.String()); err != nil {
			b.Fatal(err)
		}
	}
}
