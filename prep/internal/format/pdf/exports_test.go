package pdf

import (
	"bytes"
	"image"
	"math"
	"strings"
	"testing"

	"github.com/klippa-app/go-pdfium/requests"

	"viewimage/prep/caveat"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/testkit"
)

func onePage(entries, content string) []byte {
	return build("<</Type/Pages/MediaBox[0 0 100 100]/Count 1/Kids[3 0 R]>>",
		"<</Type/Page/Parent 2 0 R/Contents 4 0 R"+entries+">>", stream(content))
}

// This fails if a new PDFium moves the fields that readGlyphs copies.
func TestGlyphsAgreeWithPDFiumsFunctions(t *testing.T) {
	testkit.Heavy(t)
	testkit.Must(0, kept.load())
	library := testkit.Must(kept.instances.GetInstanceWithContext(t.Context()))
	data := onePage("", "BT /F 20 Tf 2 .1 0 3 10 40 Tm (Ag) Tj /F 18 Tf 0 -10 Td (Q) Tj ET")
	opened := testkit.Must(library.OpenDocument(&requests.OpenDocument{
		FileReader: bytes.NewReader(data), FileReaderSize: int64(len(data)),
	}))
	d := &openDocument{library: library, handle: opened.Document, exports: newExports(library)}
	defer d.close()
	p, e := testkit.Must(d.loadPage(0)), d.exports
	text := e.call("FPDFText_LoadPage", p.address)
	glyphs := testkit.Must(p.readGlyphs(text, p.toPixels()))
	if len(glyphs) != 5 {
		t.Fatalf("got %d glyphs, want 5", len(glyphs))
	}
	double := func(i uint32) float32 { v, _ := e.memory.ReadFloat64Le(e.scratch + 8*i); return float32(v) }
	single := func(i uint32) float32 { return e.float(e.scratch + 4*i) }
	for i, size := range map[uint32]float32{0: 60, 1: 60, 2: 60, 4: 54} {
		g := glyphs[i]
		same := func(name string, got, want point) {
			if !(math.Hypot(float64(got.x-want.x), float64(got.y-want.y)) < 0.01) {
				t.Errorf("glyph %d, %s: got %v, want %v", i, name, got, want)
			}
		}
		e.call("FPDFText_GetCharBox", text, i, e.scratch, e.scratch+8, e.scratch+16, e.scratch+24)
		same("box", g.box.min, point{double(0), 100 - double(3)})
		same("box", g.box.max, point{double(1), 100 - double(2)})
		e.call("FPDFText_GetLooseCharBox", text, i, e.scratch)
		same("cell", g.cell.min, point{single(0), 100 - single(1)})
		same("cell", g.cell.max, point{single(2), 100 - single(3)})
		e.call("FPDFText_GetCharOrigin", text, i, e.scratch, e.scratch+8)
		same("origin", g.origin, point{double(0), 100 - double(1)})
		e.call("FPDFText_GetMatrix", text, i, e.scratch)
		same("forward", g.forward, point{single(0), -single(1)})
		same("font size", point{x: g.fontSize}, point{x: size})
		got := [3]uint32{uint32(g.code), uint32(g.kind), g.object}
		want := [3]uint32{
			e.call("FPDFText_GetUnicode", text, i), e.call("FPDFText_IsGenerated", text, i),
			e.call("FPDFText_GetTextObject", text, i),
		}
		if got != want {
			t.Errorf("glyph %d, code, kind and object: got %v, want %v", i, got, want)
		}
	}
}

func TestUserUnitScalesThePageAndItsWords(t *testing.T) {
	workers := newPool(t)
	for entry, unit := range map[string]int{"": 1, "/UserUnit 3": 3, "/UserUnit -2": 1, "/UserUnit(x)": 1} {
		blob := document.InMemory(onePage(entry, "BT /F 20 Tf 10 40 Td (HH) Tj ET"))
		file := testkit.Must(Open(t.Context(), blob, "", workers))
		if got, want := testkit.Must(file.Page(t.Context(), 0)).Size, image.Pt(100, 100).Mul(unit); got != want {
			t.Errorf("%q: got the size %v, want %v", entry, got, want)
		}
		got := testkit.Must(file.Text.Pages(t.Context(), 0, 1))[0].Blocks[0].Words[0].Box
		if ink := image.Rect(12*unit, 46*unit, 37*unit, 60*unit); !ink.In(got) || !got.In(ink.Inset(-3)) {
			t.Errorf("%q: got the box %v, want one around %v", entry, got, ink)
		}
	}
}

func TestAnnotationsWithNoAppearanceAreDrawn(t *testing.T) {
	workers := newPool(t)
	const frame = "10.5 10.5 79 79 re S"
	const text = "BT /F 10 Tf 0 0 1 rg 11 80 Td (Caf\\351) Tj ET"
	for annotation, content := range map[string]string{
		"Line/C[1 0 0]/BS<</W 4>>/L[20 20 80 50]":            "1 0 0 RG 4 w 20 20 m 80 50 l S",
		"Line/L[20 50 80 50]/LE[/None/OpenArrow]":            "20 50 m 80 50 l S 74 53 m 80 50 l 74 47 l S",
		"PolyLine/Border[0 0 2]/Vertices[20 20 50 80 80 20]": "2 w 20 20 m 50 80 l 80 20 l S",
		"Polygon/IC[0 1 0]/Vertices[20 20 50 80 80 20]":      "0 1 0 rg 20 20 m 50 80 l 80 20 l b",
		"Caret/C[0 0 1]": "0 0 1 rg 10 10 m 50 90 l 90 10 l f",
		"FreeText/BS<</W 0>>/DA(/Helv 10 Tf 0 0 1 rg)/Contents(Caf\\351)": text,
		"FreeText/Contents<FEFF4E2D>":                                     frame, // Helvetica lacks it
	} {
		marked := onePage("/Annots[<</Rect[10 10 90 90]/Subtype/"+annotation+">>]", "")
		got := testkit.Must(draw(t.Context(), workers, document.InMemory(marked), 0))
		want := testkit.Must(draw(t.Context(), workers, document.InMemory(onePage("", content)), 0))
		if !bytes.Equal(got.pix, want.pix) {
			t.Errorf("%s: got %d inked samples, want the %d of %q", annotation, got.inked(), want.inked(), content)
		}
		if got, want := got.caveats.Has(caveat.MarksMissing), content == frame; got != want {
			t.Errorf("%s: got MarksMissing %v, want %v", annotation, got, want)
		}
	}
}

func TestWrappingLosesNoWord(t *testing.T) {
	const text = "Please check this total\nagainst the invoice"
	lines, fits := wrap(text, 6)
	if got, want := strings.Join(lines, "|"), "Please |check this |total |against the |invoice "; !fits || got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
