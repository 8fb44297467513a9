package filter

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"slices"
	"strings"
	"testing"

	"viewimage/prep/internal/format/svg/dom"
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
	"viewimage/prep/internal/format/svg/style"
)

var (
	square = geom.XYWH(10, 10, 20, 20)
	orange = color.RGBA{255, 128, 0, 255}
	black  = color.RGBA{A: 255}
	blue   = color.RGBA{0, 0, 255, 255}
	none   = color.RGBA{}
)

type outcome struct {
	filters  []scene.Filter
	drawn    bool
	findings scene.Findings
}

// document has a property that may name #f, which is a filter with these attributes and this content.
func document(property, attributes, content string) []byte {
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" color="blue">
		<filter id="f" %s>%s</filter><filter id="other"/><g id="g" filter="%s"/></svg>`, attributes, content, property)
}

func parse(t *testing.T, property, attributes, content string, box geom.Rect) (o outcome) {
	t.Helper()
	tree, err := dom.Parse(t.Context(), document(property, attributes, content))
	if err != nil {
		t.Fatal(err)
	}
	styles, err := style.NewCache(t.Context(), tree, &o.findings)
	if err != nil {
		t.Fatal(err)
	}
	styles.SetWindow(geom.Pt(40, 40), geom.Pt(40, 40))
	o.filters, o.drawn = Parse(tree, styles, styles.Of(tree.ByID("g")), box, &o.findings)
	return o
}

// paint filters an orange square, at two pixels a unit.
func (o outcome) paint(t *testing.T) *image.RGBA {
	t.Helper()
	toPixels, layer := geom.Scale(2, 2), image.NewRGBA(image.Rect(0, 0, 80, 80))
	draw.Draw(layer, toPixels.Bounds(square).Pixels(), image.NewUniform(orange), image.Point{}, draw.Src)
	for _, filter := range o.filters {
		var err error
		if layer, err = filter.Apply(t.Context(), layer, toPixels); err != nil {
			t.Fatal(err)
		}
	}
	return layer
}

func (o outcome) expect(t *testing.T, name string, x, y int, want color.RGBA) {
	t.Helper()
	got := o.paint(t).RGBAAt(2*x, 2*y)
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 1 }
	if !near(got.R, want.R) || !near(got.G, want.G) || !near(got.B, want.B) || !near(got.A, want.A) {
		t.Errorf("%s: %v at %d,%d, want %v", name, got, x, y, want)
	}
	if !o.drawn || len(o.findings.Missing) > 0 {
		t.Errorf("%s: drawn %v, missing %v", name, o.drawn, o.findings.Missing)
	}
}

func TestPrimitives(t *testing.T) {
	const (
		flood = `<feFlood flood-color="currentColor"/>`
		sRGB  = `color-interpolation-filters="sRGB"`
		boxes = `primitiveUnits="objectBoundingBox"`
		halve = `<feComponentTransfer><feFuncR type="linear" slope=".5"/></feComponentTransfer>`
	)
	for _, c := range []struct {
		attributes, content string
		x, y                int
		want                color.RGBA
	}{
		{"", flood, 8, 8, blue},
		{"", flood, 7, 8, none},
		{`filterUnits="userSpaceOnUse" x="50%"`, flood, 19, 20, none},
		{`filterUnits="userSpaceOnUse" x="50%"`, flood, 20, 0, blue},
		{"", `<feFlood flood-opacity="50%"/>`, 20, 20, color.RGBA{A: 128}},
		{boxes, `<feFlood x=".5" width="25%"/>`, 24, 20, black},
		{boxes, `<feFlood x=".5" width="25%"/>`, 25, 20, none},
		{"", `<feFlood width="-1"/>`, 20, 20, none},
		{"", `<feFlood width="10"/><feOffset dx="5"/>`, 19, 20, none},
		{"", `<feFlood width="10"/><feOffset dx="5" width="20"/>`, 19, 20, black},
		{boxes, `<feOffset dy=".25"/>`, 20, 14, none},
		{"", `<feOffset dx="-1" dy="50%"/>`, 9, 10, orange},
		{"", `<feOffset in="SourceAlpha"/>`, 20, 20, black},
		{"", `<feFlood result="a"/>` + flood + `<feOffset in="a"/>`, 20, 20, black},
		{"", flood + `<desc/><feOffset in="unknown"/>`, 20, 20, blue},
		{"", `<feGaussianBlur stdDeviation="-3"/>`, 10, 10, orange},
		{"", `<feGaussianBlur stdDeviation="3 3 3"/>`, 10, 10, orange},
		{"", `<feGaussianBlur stdDeviation="0 2"/>`, 10, 20, orange},
		{"", `<feDropShadow stdDeviation="0" flood-color="blue"/>`, 31, 31, blue},
		{"", flood + `<feMerge><feMergeNode/><feMergeNode in="SourceGraphic"/></feMerge>`, 20, 20, orange},
		{"", flood + `<feMerge><feMergeNode/><feMergeNode in="SourceGraphic"/></feMerge>`, 9, 9, blue},
		{"", `<feMerge/>`, 20, 20, none},
		{"", flood + `<feComposite operator="in" in2="SourceGraphic"/>`, 9, 9, none},
		{"", flood + `<feComposite operator="out" in2="SourceGraphic"/>`, 20, 20, none},
		{"", flood + `<feComposite operator="atop" in2="SourceGraphic"/>`, 20, 20, blue},
		{"", flood + `<feComposite operator="xor" in2="SourceGraphic"/>`, 9, 9, blue},
		{sRGB, `<feComposite operator="arithmetic" k1="1"/>`, 20, 20, color.RGBA{255, 64, 0, 255}},
		{"", flood + `<feBlend mode="screen" in2="SourceGraphic"/>`, 20, 20, color.RGBA{255, 128, 255, 255}},
		{"", `<feColorMatrix values="1 2 3"/>`, 20, 20, orange},
		{"", `<feColorMatrix values="0 0 0 0 0 0 0 0 0 0 1 0 0 0 0 0 0 0 1 0"/>`, 20, 20, blue},
		{sRGB, `<feColorMatrix type="luminanceToAlpha"/>`, 20, 20, color.RGBA{A: 146}},
		{sRGB, halve, 20, 20, color.RGBA{128, 128, 0, 255}},
		{"", halve, 20, 20, color.RGBA{188, 128, 0, 255}},
		{sRGB, `<feComponentTransfer><feFuncR type="table" tableValues="1 0"/><feFuncG type="gamma" exponent="2"/>
			<feFuncB type="discrete" tableValues=".2 1"/></feComponentTransfer>`, 20, 20, color.RGBA{0, 64, 51, 255}},
		{"", `<feMorphology radius="2"/>`, 11, 20, none},
		{"", `<feMorphology radius="2" operator="dilate"/>`, 8, 8, orange},
	} {
		parse(t, "url(#f)", c.attributes, c.content, square).expect(t, c.attributes+c.content, c.x, c.y, c.want)
	}
}

func TestFunctions(t *testing.T) {
	for property, want := range map[string]color.RGBA{
		"grayscale()":                 {146, 146, 146, 255},
		"saturate(0%)":                {146, 146, 146, 255},
		"sepia(2)":                    {199, 177, 138, 255},
		"hue-rotate(.5turn)":          {37, 164, 255, 255},
		"invert(1) opacity(50%)":      {0, 64, 128, 128},
		"brightness(.5)":              {128, 64, 0, 255},
		"contrast(0)":                 {128, 128, 128, 255},
		"url(#nothing) brightness(0)": black,
	} {
		parse(t, property, "", "", square).expect(t, property, 20, 20, want)
	}
	for property, want := range map[string]color.RGBA{
		"drop-shadow(5px 5px)":                  blue,
		"drop-shadow(#000 5px 5px)":             black,
		"drop-shadow(1em 1em 1px rgb(0, 0, 0))": black,
	} {
		parse(t, property, "", "", square).expect(t, property, 33, 33, want)
	}
}

func TestInvalidPropertiesAreIgnored(t *testing.T) {
	for _, property := range []string{
		"none", "url(#g)", "url(#nothing)", "blur(-1px)", "blur(5%)", "blur(1px 2px)", "hue-rotate(45)", "sepia(-1)",
		"invert() unknown()", "drop-shadow()", "drop-shadow(red 1px)", "drop-shadow(1px 1px -1px)", "invert() none",
		"drop-shadow(1px 1px 1px 1px)", "drop-shadow(red 1px 1px red)", "drop-shadow(1px, 1px)", "sepia(), blur()",
	} {
		if o := parse(t, property, "", "", square); len(o.filters) > 0 || !o.drawn || len(o.findings.Missing) > 0 {
			t.Errorf("%s gives %+v", property, o)
		}
	}
}

func TestWhatIsNotDrawn(t *testing.T) {
	flat := geom.XYWH(10, 10, 20, 0)
	for name, o := range map[string]outcome{
		"no primitives": parse(t, "url(#f)", "", "<desc/>", square),
		"no width":      parse(t, "url(#f)", `width="0"`, "<feFlood/>", square),
		"a flat box":    parse(t, "url(#f)", "", "<feFlood/>", flat),
		"no box":        parse(t, "url(#f)", "", "<feFlood/>", geom.Nowhere()),
	} {
		if o.drawn {
			t.Errorf("%s is drawn", name)
		}
	}
	o := parse(t, "url(#f)", `filterUnits="userSpaceOnUse"`, "<feFlood/>", geom.Nowhere())
	if !o.drawn || !o.filters[0].Region(geom.Nowhere()).HasArea() {
		t.Error("a flood in user space needs no content")
	}
}

func TestWhatIsMissingIsRecorded(t *testing.T) {
	for _, c := range [][4]string{
		{"feTurbulence", "invert() url(#f)", "", "<feTurbulence/>"},
		{"FillPaint", "url(#f)", "", `<feOffset in="FillPaint"/>`},
		{"edgeMode", "url(#f)", "", `<feGaussianBlur edgeMode="wrap"/>`},
		{"stdDeviation", "url(#f)", "", `<feGaussianBlur stdDeviation="1000"/>`},
		{"filter href", "url(#f)", `href="#other"`, ""},
		{"filter", "url(#f)", "", strings.Repeat("<feOffset/>", maxParts+1)},
		{"filter", strings.Repeat("invert() ", maxFilters+1), "", ""},
		{"filter", "drop-shadow(1px 1px color(rec2020 1 0 0))", "", ""},
	} {
		o := parse(t, c[1], c[2], c[3], square)
		if !slices.Equal(o.findings.Missing, c[:1]) || len(o.filters) > 0 || !o.drawn {
			t.Errorf("%q gives %+v", c, o)
		}
	}
	if o := parse(t, "url(other.svg#f)", "", "", square); !o.findings.Links || !o.drawn {
		t.Errorf("a link gives %+v", o)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("url(#f) drop-shadow(1px 2px 3px red)", `x="-1e300" width="1e308"`,
		`<feGaussianBlur stdDeviation="1e308 2"/>`)
	f.Add("blur(1e308px) url(#f)", `primitiveUnits="objectBoundingBox"`,
		`<feOffset dx="1e308" result="a"/><feMorphology radius="1e308"/><feBlend in2="a" mode="hue"/>`)
	f.Fuzz(func(t *testing.T, property, attributes, content string) {
		if _, err := dom.Parse(t.Context(), document(property, attributes, content)); err != nil {
			return
		}
		for pixel := range slices.Chunk(parse(t, property, attributes, content, square).paint(t).Pix, 4) {
			if slices.Max(pixel) > pixel[3] {
				t.Fatalf("%v is not premultiplied", pixel)
			}
		}
	})
}
