package prep

import (
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"viewimage/env/fault"
	"viewimage/prep/caveat"
	"viewimage/prep/internal/testkit"

	"github.com/disintegration/imaging"
)

func TestCaveats(t *testing.T) {
	deep := func(paint func(m *image.NRGBA64, x int)) []byte {
		m := image.NewNRGBA64(image.Rect(0, 0, 2000, 1))
		for x := range 2000 {
			paint(m, x)
		}
		return testkit.Encoded(m, imaging.PNG)
	}
	hotPixel := func(m *image.NRGBA64, x int) { m.Set(x, 0, color.Gray16{uint16(x + x/1999*60000)}) }
	shape := func(m *image.NRGBA64, x int) { m.Set(x, 0, color.NRGBA64{A: uint16(x / 1000 * 65535)}) }
	png, pages := fixture("quarters.png"), fixture("pages.tif")
	with := func(name, body string) []byte { return slices.Concat(png[:33], pngChunk(name, body), png[33:]) }
	for name, test := range map[string]struct {
		file []byte
		want caveat.Set
	}{
		"one hot pixel":   {deep(hotPixel), nil}, // it is stretched
		"a shape's alpha": {deep(shape), nil},
		"plain 8-bit":     {[]byte("P5 1 1 255 \x00"), nil},
		"narrow 16-bit":   {[]byte("P5\n# c 7\n1 1 65535 \x00\x09"), caveat.Set{caveat.NarrowRange}},
		"usual gamma":     {with("gAMA", "\x00\x00\xb1\x8f"), nil},
		"broken profile":  {with("iCCP", "name\x00\x00junk"), caveat.Set{caveat.ProfileIgnored}},
		"second page cut": {pages[:len(pages)*3/5], caveat.Set{caveat.PagesMissing}},
		"standard fax":    {fixture("fax.tif"), caveat.Set{caveat.Squashed}},
	} {
		if m, err := prepare(test.file); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if !slices.Equal(m.Caveats, test.want) {
			t.Errorf("%s: got %v, want %v", name, m.Caveats, test.want)
		}
	}
}

func emptyPDF(pageEntries string) []byte {
	return []byte("%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n" +
		"2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n" +
		"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 50 50]" + pageEntries + ">>endobj\ntrailer<</Root 1 0 R>>")
}

func TestBlankPDFPageIsNoted(t *testing.T) {
	testkit.Heavy(t)
	t.Parallel()
	p := New(0)
	defer p.Close()
	if m := must(
		p.Inspect(t.Context(), InMemory(emptyPDF("")), testOptions, Inspection{}),
	); !m.Caveats.Has(
		caveat.EmptyPage,
	) {
		t.Errorf("the caveats are %+v", m.Caveats)
	}
}

func TestCountlessElementsAreRefused(t *testing.T) {
	if _, err := prepare([]byte("<svg>" + strings.Repeat("<g/>", 500_001) + "</svg>")); !isKind(err, fault.TooLarge) {
		t.Error(err)
	}
}

func TestPDFAnnotationIsDrawnOrNoted(t *testing.T) {
	testkit.Heavy(t)
	t.Parallel()
	p := New(0)
	defer p.Close()
	look := func(kind string) (drawn, noted bool) {
		annotation := "/Annots[<</Subtype/" + kind + "/Rect[5 5 45 45]/C[1 0 0]/Contents(Hi)" +
			"/DA(/Helv 12 Tf 0 g)/L[5 5 45 45]" +
			"/Vertices[5 5 45 45 45 5]/InkList[[5 5 45 45]]/QuadPoints[5 45 45 45 5 5 45 5]>>]"
		m := must(p.Inspect(t.Context(), InMemory(emptyPDF(annotation)), testOptions, Inspection{}))
		return !m.Caveats.Has(caveat.EmptyPage), m.Caveats.Has(caveat.MarksMissing)
	}
	const kinds = "Text FreeText Line Square Circle Polygon PolyLine Highlight Underline Squiggly StrikeOut " +
		"Stamp Caret Ink FileAttachment Redact"
	for kind := range strings.FieldsSeq(kinds) {
		if drawn, noted := look(kind); drawn == noted {
			t.Errorf("%s: drawn is %v, and noted is %v", kind, drawn, noted)
		}
	}
	for _, unseen := range []string{"Link", "Popup", "Line/F 2", "Line/F 32"} {
		if _, noted := look(unseen); noted {
			t.Errorf("%s was noted", unseen)
		}
	}
	marked := emptyPDF("/Annots[<</Subtype/Sound/Rect[5 5 45 45]>>]")
	if !must(
		p.Inspect(t.Context(), InMemory(marked), testOptions, Inspection{Sheet: true}),
	).Caveats.Has(
		caveat.MarksMissing,
	) {
		t.Error("a sheet lost the caveat")
	}
	if !must(
		p.Compare(t.Context(), InMemory(marked), InMemory(emptyPDF("")), testOptions, Rules{}),
	).Caveats.Has(
		caveat.MarksMissing,
	) {
		t.Error("a comparison lost the caveat")
	}
}
