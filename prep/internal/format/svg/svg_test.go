package svg

import (
	"context"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"viewimage/prep/internal/codec/png"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/svg/build"
	"viewimage/prep/internal/render"
	"viewimage/prep/internal/testkit"
)

var openPNG OpenBitmap = func(ctx context.Context, data []byte) (*document.Page, error) {
	opened, err := png.Open(data)
	if err != nil {
		return nil, err
	}
	return opened.Page(ctx, 0)
}

func file(body string) string {
	return `<svg xmlns:xlink="http://www.w3.org/1999/xlink" width="40" height="40">` + body + `</svg>`
}

func sceneOf(ctx context.Context, source string) (*build.Scene, error) {
	drawing, err := build.Read(ctx, []byte(source), openPNG.picture)
	if err != nil {
		return nil, err
	}
	return drawing.Scene(ctx)
}

// drawRegion uses no installed program.
func drawRegion(ctx context.Context, s *build.Scene, region image.Rectangle, size image.Point) (*image.NRGBA, error) {
	page := pageOf(s)
	view := render.Exact(page)
	view.Region, view.Size = region, size
	drawn, err := render.Render(ctx, page, view)
	if err != nil {
		return nil, err
	}
	return drawn.Pixels.NRGBA(), nil
}

func draw(ctx context.Context, source string) (*image.NRGBA, error) {
	s, err := sceneOf(ctx, source)
	if err != nil {
		return nil, err
	}
	return drawRegion(ctx, s, image.Rectangle{Max: s.Size}, s.Size)
}

// letters spell a 4x4 grid of a picture, by the colour at the middle of each cell.
func letters(m *image.NRGBA) string {
	names := map[color.NRGBA]string{
		{255, 0, 0, 255}: "r", {0, 0, 255, 255}: "b", {0, 255, 0, 255}: "g", {255, 255, 255, 255}: "w",
		{0, 0, 0, 255}: "k", {255, 0, 0, 128}: "h",
	}
	var grid strings.Builder
	for cell := range 16 {
		c := m.NRGBAAt((2*(cell%4)+1)*m.Rect.Dx()/8, (2*(cell/4)+1)*m.Rect.Dy()/8)
		name, known := names[c]
		if c.A == 0 {
			name = "."
		} else if !known {
			name = "?"
		}
		if grid.WriteString(name); cell%4 == 3 && cell < 15 {
			grid.WriteString(" ")
		}
	}
	return grid.String()
}

const (
	cell = `<rect id="c" width="10" height="10"/>`
	full = `width="40" height="40" fill="red"`

	// pointer is a dot, a cell's diagonal away in the marker's direction.
	pointer = `<marker id="m" orient="auto" overflow="visible"><circle cx="14" r="3"/></marker>`
	nothing = ".... .... .... ...."
)

var drawings = []struct{ body, want string }{
	{`<rect x="25%" y="10" width="50%" height="10" fill="red"/>`, ".... .rr. .... ...."},
	{`<style>rect{x:10px;width:10px;fill:var(--c, blue)}</style><rect height="20"/>`, ".b.. .b.. .... ...."},
	{`<circle cx="20" cy="20" r="12" fill="lime"/>`, ".... .gg. .gg. ...."},
	{`<path d="M0 0h40v40H0zM10 10h20v20H10z" fill-rule="evenodd"/>`, "kkkk k..k k..k kkkk"},
	{`<line y1="5" x2="40" y2="5" stroke="red" stroke-width="10" stroke-dasharray="10"/>`, "r.r. .... .... ...."},
	{
		`<line y1="5" x2="40" y2="5" stroke="red" stroke-width="10" pathLength="2" stroke-dasharray="1"/>`,
		"rr.. .... .... ....",
	},
	{`<g transform="translate(40) rotate(90)">` + cell + `</g>`, "...k .... .... ...."},
	{`<g style="transform:rotate(180deg);transform-origin:center">` + cell + `</g>`, ".... .... .... ...k"},
	{`<defs>` + cell + `</defs><use href="#c" x="10" fill="red"/><use xlink:href="#c"/>`, "kr.. .... .... ...."},
	{
		`<symbol id="s" viewBox="0 0 1 1"><rect width="9" height="9"/></symbol>` +
			`<use href="#s" width="20" height="20"/>`,
		"kk.. kk.. .... ....",
	},
	{`<svg width="40" height="20" viewBox="0 0 10 10">` + cell + `</svg>`, ".kk. .kk. .... ...."},
	{`<svg height="20" viewBox="0 0 10 10" preserveAspectRatio="xMaxYMid">` + cell + `</svg>`, "..kk ..kk .... ...."},
	{`<switch><g systemLanguage="fr"/>` + cell + `<rect ` + full + `/></switch>`, "k... .... .... ...."},
	{`<g visibility="hidden"><rect ` + full + `/><g visibility="visible">` + cell + `</g></g>`, "k... .... .... ...."},
	{
		`<linearGradient id="a"><stop offset=".5" stop-color="red"/><stop offset=".5" stop-color="blue"/>` +
			`</linearGradient><linearGradient id="b" href="#a" x2="0" y2="1"/><rect y="20" width="20" height="20" ` +
			`fill="url(#b)"/>`,
		".... .... rr.. bb..",
	},
	{`<rect width="10" height="10" fill="url(#none) blue"/>`, "b... .... .... ...."},
	{
		`<pattern id="p" width=".5" height=".5">` + cell + `</pattern><rect width="40" height="40" fill="url(#p)"/>`,
		"k.k. .... k.k. ....",
	},
	{
		`<clipPath id="k" clipPathUnits="objectBoundingBox"><rect x=".5" width=".5" height=".25"/></clipPath>` +
			`<rect clip-path="url(#k)" ` + full + `/>`,
		"..rr .... .... ....",
	},
	{`<mask id="m"><g fill="#fff">` + cell + `</g></mask><rect mask="url(#m)" ` + full + `/>`, "r... .... .... ...."},
	{`<g opacity=".5" fill="red">` + cell + cell + `</g>`, "h... .... .... ...."},
	{
		`<marker id="m" markerWidth="10" markerHeight="10" refY="5" orient="auto"><g fill="context-stroke">` + cell +
			`</g></marker><path d="M5 0V20" stroke="blue" marker-end="url(#m)" transform="translate(10)"/>` +
			`<rect x="10" width="10" height="20" fill="#fff"/>`,
		".w.. .w.. .b.. ....",
	},
	{
		`<rect x="10" y="10" width="20" height="20" fill="red" stroke="blue" stroke-width="20" paint-order="stroke"/>`,
		"bbbb brrb brrb bbbb",
	},
	{`<g style="filter:drop-shadow(10px 10px 0 blue)">` + cell + `</g>`, "k... .b.. .... ...."},
	{
		`<image x="20" width="20" height="20" href="data:image/svg+xml,%3Csvg viewBox='0 0 2 2'%3E` +
			`%3Crect width='1' height='2' fill='red'/%3E%3C/svg%3E"/>`,
		"..r. ..r. .... ....",
	},
	{`<g id="loop"><use href="#loop" x="10"/>` + cell + `</g>`, "k... .... .... ...."},
	{`<clipPath id="k" clip-path="url(#k)">` + cell + `</clipPath><rect clip-path="url(#k)" ` + full + `/>`,
		"r... .... .... ...."},
	{`<path d="M5 5a9 9 0 0 0 0 0" stroke="red" stroke-width="9" stroke-linecap="round"/>`, "r... .... .... ...."},
	{`<path d="M5 5z" stroke="red" stroke-width="9" stroke-linecap="round" stroke-dasharray="9"/>`, nothing},
	{ // the dot is upright
		`<path d="M20 20l9 9" stroke="red" stroke-width="34" stroke-linecap="square" stroke-dasharray="0 99"/>`,
		"rrrr rrrr rrrr rrrr",
	},
	{ // a dash has ends, even if they meet
		`<path d="M10 10h20v20H10z" fill="none" stroke="red" stroke-width="18" stroke-dasharray="99"/>`,
		".rrr rrrr rrrr rrrr",
	},
	{
		`<linearGradient id="g" x2="0" spreadMethod="repeat"><stop offset=".5" stop-color="red" stop-opacity="0"/>` +
			`<stop offset=".5" stop-color="red"/></linearGradient><g fill="url(#g)">` + cell + `</g>`,
		"h... .... .... ....",
	},
	{
		`<radialGradient id="g" fr=".5"><stop stop-color="red"/><stop offset="1" stop-color="blue"/>` +
			`</radialGradient><rect width="40" height="40" fill="url(#g)"/>`,
		"brrb rrrr rrrr brrb",
	},
	{
		`<clipPath id="k" clipPathUnits="objectBoundingBox"><rect width=".5" height="1"/></clipPath>` +
			`<path d="M0 0h40v10H0zM60 0" clip-path="url(#k)"/>`,
		"kkk. .... .... ....",
	},
	{pointer + `<path d="M5 5h0v30" marker-mid="url(#m)"/>`, ".... .k.. .... ...."},
	{pointer + `<path d="M15 15h20L15 35z" fill="none" marker-start="url(#m)"/>`, "..k. .... .... ...."},
	{`<svg height="20" viewBox="0 0 10 10" preserveAspectRatio="xMin slice">` + cell + `</svg>`, ".kk. .kk. .... ...."},
	{`<style>RECT, svg RECT{fill:red}</style>` + cell, "k... .... .... ...."},
	{`<switch><defs/>` + cell + `</switch>`, nothing},
	{`<switch><title/>` + cell + `</switch>`, "k... .... .... ...."},
	{`<g transform="scale(2)" transform-origin="left right">` + cell + `</g>`, "kk.. kk.. .... ...."},
	{`<g transform="scale(-1 1)" transform-origin="TOP">` + cell + `</g>`, "...k .... .... ...."},
	{
		`<path d="M0 0h10v10H0" fill="#f0f"/><svg><g fill="red" style="mix-blend-mode:difference">` + cell +
			`</g></svg>`,
		"b... .... .... ....",
	},
	{
		`<defs><g id="a" fill="context-fill">` + cell + `</g><use id="b" href="#a" fill="context-stroke"/></defs>` +
			`<use href="#b" stroke="blue" stroke-width="0"/>`,
		"b... .... .... ....",
	},
	{
		`<image width="10" height="20" overflow="visible" preserveAspectRatio="xMinYMin slice" ` +
			`href="DATA:,%3Csvg viewBox='0 0 2 2'%3E%3Crect width='2' height='2'/%3E%3C/svg%3E"/>`,
		"k... k... .... ....",
	},
	{
		`<image width="40" height="10" href="data:,%3Csvg viewBox='0 0 2 2' preserveAspectRatio='xMaxYMid'%3E` +
			`%3Crect width='2' height='2'/%3E%3C/svg%3E"/>`,
		"...k .... .... ....",
	},
}

func TestDrawings(t *testing.T) {
	for _, test := range drawings {
		s := testkit.Must(sceneOf(t.Context(), file(test.body)))
		got := letters(testkit.Must(draw(t.Context(), file(test.body))))
		if got != test.want || s.Findings.Missing != nil {
			t.Errorf("%s\ngives %q and misses %q; want %q", test.body, got, s.Findings.Missing, test.want)
		}
	}
}

func TestEmbeddedBitmap(t *testing.T) {
	data := base64.StdEncoding.EncodeToString(testkit.Fixture("quarters.png"))
	wrapped := data[:40] + "\n  " + data[40:]
	got := testkit.Must(draw(t.Context(),
		file(`<image width="20" height="20" preserveAspectRatio="none" href="data:;base64,`+wrapped+`"/>`)))
	if want := letters(testkit.Decoded(testkit.Fixture("quarters.png"))); letters(got)[:2] != want[1:3] {
		t.Errorf("got %q from %q", letters(got), want)
	}
}

func TestSizes(t *testing.T) {
	for attributes, want := range map[string]image.Point{
		`width="1in" height="72pt"`:                 {96, 96},
		`width="100%" viewBox="0 0 30 20"`:          {30, 20},
		`height="40" viewBox="5 5 30 20"`:           {60, 40},
		`width="9" height="9" style="width:30px"`:   {30, 9},
		`viewBox="0 0 1 .5"`:                        {1024, 512},
		`width="1e7" height="5e6"`:                  {1024, 512},
		`width="2em" height="2em" font-size="10px"`: {20, 20},
		``: {1024, 1024},
	} {
		if got := testkit.Must(sceneOf(t.Context(), `<svg `+attributes+`/>`)).Size; got != want {
			t.Errorf("%s: got %v, want %v", attributes, got, want)
		}
	}
	if s := testkit.Must(sceneOf(t.Context(), `<svg width="0" height="9">`+cell+`</svg>`)); len(s.Root.Children) > 0 {
		t.Error("a drawing without width draws something")
	}
}

func TestWhatIsLeftOutIsNamed(t *testing.T) {
	for body, want := range map[string]string{
		`<filter id="f"><feTile/></filter><rect filter="url(#f)" ` + full + `/>`: "feTile",
		`<rect clip-path="circle()" ` + full + `/>`:                              "clip-path",
		`<rect style="transform:rotateY(40deg)" ` + full + `/>`:                  "transform",
		`<rect style="offset-path:path('M0 0')" ` + full + `/>`:                  "offset-path",
		`<rect x="calc(1px + 2%)" ` + full + `/>`:                                "x",
		`<style>b::before{content:"a"}</style><foreignObject width="9" height="9">` +
			`<b xmlns="http://www.w3.org/1999/xhtml">b</b></foreignObject>`: "generated-content",
		`<meshpatch/>`:                     "meshpatch",
		`<ignore_all.previous/>`:           "unknown",
		`<image href="a.png"/>`:            "image",
		`<image href="data:,not a png"/>`:  "image",
		`<image href="data:,%3Csvg/%3E"/>`: "image",
		`<use href="icons.svg#a"/>`:        "use",
		`<style>@font-face{font-family:A;src:url(data:,)}</style><text font-family="A">a</text>`: "@font-face",

		`<filter><feTile/></filter><g display="none"><meshpatch/></g><metadata><a/></metadata>`: "",
		`<rect style="cursor:pointer;-inkscape-stroke:none" ` + full + `/>`:                     "",
	} {
		found := testkit.Must(sceneOf(t.Context(), file(body))).Findings
		if got := strings.Join(slices.Concat(found.Missing, found.Lost), " "); got != want {
			t.Errorf("%s leaves out %q, want %q", body, got, want)
		}
	}
}

func TestARegionAgreesWithTheWhole(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, test := range drawings {
		s := testkit.Must(sceneOf(t.Context(), file(test.body)))
		whole := testkit.Must(drawRegion(t.Context(), s, image.Rect(0, 0, 40, 40), image.Pt(120, 120)))
		region := image.Rect(r.IntN(15), r.IntN(15), 25+r.IntN(15), 25+r.IntN(15))
		part := testkit.Must(drawRegion(t.Context(), s, region, region.Size().Mul(3)))
		want := image.NewNRGBA(part.Rect)
		for y := range part.Rect.Dy() {
			copy(want.Pix[y*want.Stride:][:want.Stride], whole.Pix[whole.PixOffset(3*region.Min.X, 3*region.Min.Y+y):])
		}
		if gap := testkit.Gap(part, want); gap > 1 {
			t.Errorf("%s: %v is off by %.1f", test.body, region, gap)
		}
	}
}

func FuzzDraw(f *testing.F) {
	for _, test := range drawings {
		f.Add(file(test.body))
	}
	f.Add(file(`<text x="1 2" y="9">a<tspan dy="1em">b</tspan></text><foreignObject width="9" height="9">` +
		`<p xmlns="http://www.w3.org/1999/xhtml">a<br/>b</p></foreignObject>`))
	f.Fuzz(func(t *testing.T, source string) {
		s, err := sceneOf(t.Context(), source)
		if err != nil {
			return
		}
		size := image.Pt(32, 24)
		m, err := drawRegion(t.Context(), s, image.Rectangle{Max: s.Size}, size)
		if err == nil && m.Rect.Size() != size {
			t.Errorf("it is drawn at %v", m.Rect)
		}
		all := wordsOf(s)
		for _, letter := range all.letters {
			if letter.Offset < 0 || letter.Offset >= all.text.Len() {
				t.Fatalf("a letter lies at %d", letter.Offset)
			}
		}
	})
}

func Benchmark100000Elements(b *testing.B) {
	r := rand.New(rand.NewPCG(1, 2))
	var source strings.Builder
	source.WriteString(`<svg width="2000" height="1200"><style>.dot{stroke:#fff;opacity:.8}</style>`)
	for range 100_000 {
		fmt.Fprintf(&source, `<circle class="dot" cx="%d" cy="%d" r="4" fill="#%06x"/>`,
			r.IntN(2000), r.IntN(1200), r.IntN(1<<24))
	}
	source.WriteString(`</svg>`)
	for b.Loop() {
		testkit.Must(draw(b.Context(), source.String()))
	}
}
