package pdf

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"strings"
	"testing"

	"viewimage/prep/caveat"
	"viewimage/prep/internal/admit"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/testkit"
	"viewimage/prep/internal/worker"
)

func TestMain(m *testing.M) {
	worker.TakeOver(Module)
	m.Run()
}

// build numbers the objects from 2, after the catalogue. The first must be the tree of pages.
func build(objects ...string) []byte {
	file, table := []byte("%PDF-1.4\n"), ""
	for i, object := range append([]string{"<</Type/Catalog/Pages 2 0 R>>"}, objects...) {
		table += fmt.Sprintf("%010d 00000 n \n", len(file))
		file = fmt.Appendf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	const end = "xref\n0 %d\n0000000000 65535 f \n%strailer<</Size %[1]d/Root 1 0 R>>\nstartxref\n%[3]d\n%%%%EOF\n"
	return fmt.Appendf(file, end, len(objects)+2, table, len(file))
}

func stream(content string) string {
	return fmt.Sprintf("<</Length %d>>stream\n%s\nendstream", len(content), content)
}

const pageBytes = 1 << 20

// heavyPages are black in their top left quarters, and each takes pageBytes.
func heavyPages(count int) []byte {
	objects, kids := []string{""}, ""
	for i := range count {
		kids += fmt.Sprintf("%d 0 R ", 3+2*i)
		objects = append(objects, fmt.Sprintf("<</Type/Page/Parent 2 0 R/Contents %d 0 R>>", 4+2*i),
			stream(strings.Repeat(" ", pageBytes)+"0 50 50 50 re f"))
	}
	objects[0] = fmt.Sprintf("<</Type/Pages/MediaBox[0 0 100 100]/Count %d/Kids[%s]>>", count, kids)
	return build(objects...)
}

// watchedBlob counts the bytes that are read from it. It cannot be read whole.
type watchedBlob struct {
	document.Blob
	version string
	read    int
	err     error
}

func (b *watchedBlob) Version() string        { return b.version }
func (b *watchedBlob) Bytes() ([]byte, error) { panic("the file was read whole") }

func (b *watchedBlob) ReadAt(dst []byte, offset int64) (int, error) {
	if b.err != nil {
		return 0, b.err
	}
	b.read += len(dst)
	return b.Blob.ReadAt(dst, offset)
}

type drawing struct {
	pix     []byte
	caveats caveat.Set
}

func (d *drawing) Start(raster.Model, ...raster.Grid) {}
func (d *drawing) Row(_ int, pix []byte)              { d.pix = append(d.pix, pix...) }
func (d *drawing) Warn(found caveat.Set)              { d.caveats = found }

func (d *drawing) inked() int { return len(d.pix) - bytes.Count(d.pix, []byte{255}) }

func draw(ctx context.Context, workers *worker.Pool, blob document.Blob, index int) (*drawing, error) {
	file, err := Open(ctx, blob, "", workers)
	if err != nil {
		return nil, err
	}
	page, err := file.Page(ctx, index)
	if err != nil {
		return nil, err
	}
	d := &drawing{}
	return d, page.Decode(ctx, raster.Want{Region: page.Bounds(), Size: page.Size}, d)
}

func newPool(t *testing.T) *worker.Pool {
	testkit.Heavy(t)
	workers := worker.NewPool()
	t.Cleanup(workers.Close)
	return workers
}

func TestPageCostsAPage(t *testing.T) {
	workers, data := newPool(t), document.InMemory(heavyPages(40))
	cost := func(version string, page int) int {
		blob := &watchedBlob{Blob: data, version: version}
		if d := testkit.Must(draw(t.Context(), workers, blob, page)); d.inked() != 3*50*50 {
			t.Fatalf("page %d has %d inked samples", page, d.inked())
		}
		return blob.read
	}
	if read := cost("a", 39); read > 2*pageBytes {
		t.Errorf("the last page took %d bytes", read)
	}
	cost("b", 39)
	if read := cost("a", 39) + cost("b", 39); read > 0 {
		t.Errorf("two open documents took %d bytes", read)
	}
	cost("", 0)
	if cost("", 0) < pageBytes {
		t.Error("a file with no version was kept")
	}
	for page := range 40 {
		cost("a", page)
	}
	if cost("a", 0) < pageBytes {
		t.Error("the worker still holds the first of 40 MB of pages")
	}
}

func TestRegionIsDrawnAtTheSizeWanted(t *testing.T) {
	file := testkit.Must(Open(t.Context(), document.InMemory(heavyPages(1)), "", newPool(t)))
	page, d := testkit.Must(file.Page(t.Context(), 0)), &drawing{}
	want := raster.Want{Region: image.Rect(40, 45, 60, 65), Size: image.Pt(200, 100)}
	testkit.Must(0, page.Decode(t.Context(), want, d))
	if len(d.pix) != 3*200*100 || d.inked() != 3*100*25 || d.pix[0] != 0 {
		t.Errorf("%d of %d samples are inked", d.inked(), len(d.pix))
	}
}

func TestFailedReadIsReportedAndForgotten(t *testing.T) {
	workers, lost := newPool(t), errors.New("the connection was lost")
	blob := &watchedBlob{Blob: document.InMemory(heavyPages(3)), version: "a"}
	for _, page := range []int{0, 2} { // The read fails first while the file is opened, and then while it is open.
		blob.err = lost
		if _, err := draw(t.Context(), workers, blob, page); !errors.Is(err, lost) {
			t.Errorf("got %v", err)
		}
		blob.err = nil
		if d := testkit.Must(draw(t.Context(), workers, blob, page)); d.inked() == 0 {
			t.Error("the gap was remembered")
		}
	}
}

func TestBadFileDoesNotSpoilTheNext(t *testing.T) {
	workers := newPool(t)
	for _, bad := range [][]byte{[]byte("%PDF-1.4 and no more"), build("<</Type/Pages/Count 1/Kids[9 0 R]>>")} {
		if _, err := draw(t.Context(), workers, document.InMemory(bad), 0); err == nil {
			t.Errorf("%q was drawn", bad)
		}
		testkit.Must(draw(t.Context(), workers, document.InMemory(heavyPages(1)), 0))
	}
}

// impatient cancels its call as soon as the call waits.
type impatient struct{ cancel func() }

func (impatient) Costly()           {}
func (s impatient) Waiting() func() { s.cancel(); return func() {} }

func TestCancelDuringTheStartLosesNoWorker(t *testing.T) {
	workers, blob := newPool(t), document.InMemory(heavyPages(1))
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := Open(admit.With(ctx, impatient{cancel}), blob, "", workers); !errors.Is(err, context.Canceled) {
		t.Errorf("the start was on the call's clock: %v", err)
	}
	testkit.Must(draw(t.Context(), workers, blob, 0))
}

func textPage(font, shown string, more ...string) document.Blob {
	return document.InMemory(build(append([]string{
		"<</Type/Pages/MediaBox[0 0 100 100]/Count 1/Kids[3 0 R]>>",
		"<</Type/Page/Parent 2 0 R/Contents 4 0 R/Resources<</Font<</F<</Type/Font" + font + ">>>>>>>>",
		stream("BT /F 20 Tf 10 40 Td " + shown + " ET"),
	}, more...)...))
}

func compositeFont(encoding, ordering string) string {
	return "/Subtype/Type0/BaseFont/Absent/Encoding/" + encoding +
		"/DescendantFonts[<</Type/Font/Subtype/CIDFontType0" +
		"/BaseFont/Absent/CIDSystemInfo<</Registry(Adobe)/Ordering(" + ordering + ")/Supplement 0>>" +
		"/FontDescriptor<</Type/FontDescriptor/FontName/Absent/Flags 6>>>>]"
}

func TestFontsMissingIsTruthful(t *testing.T) {
	workers := newPool(t)
	const standard = "/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding"
	const drawn = "/Subtype/Type3/FontBBox[0 0 1 1]/FontMatrix[1 0 0 1 0 0]/FirstChar 1/LastChar 1/Widths[1]" +
		"/Encoding<</Differences[1/box]>>/CharProcs<</box 5 0 R>>"
	unnamed := compositeFont("Identity-H", "Identity")
	noncharacter := stream("1 beginbfchar <0041> <FDD0> endbfchar")
	for name, test := range map[string]struct {
		file document.Blob
		want bool
	}{
		"standard font":       {textPage(standard, `(Caf\351 \223a\224 \227 \200 \225) Tj`), false},
		"lone space":          {textPage(standard, "( ) Tj"), false},
		"symbols":             {textPage("/Subtype/Type1/BaseFont/Symbol", `(abc\245) Tj`), false},
		"dingbats":            {textPage("/Subtype/Type1/BaseFont/ZapfDingbats", `(34l) Tj`), false},
		"type 3":              {textPage(drawn, "<0101> Tj", stream("1 0 d0 0 0 1 1 re f")), false},
		"glyph numbers":       {textPage(unnamed, "<01410142> Tj"), true},
		"invisible":           {textPage(unnamed, "3 Tr <01410142> Tj"), false},
		"no font has a glyph": {textPage(unnamed+"/ToUnicode 5 0 R", "<00410041> Tj", noncharacter), true},
	} {
		d := testkit.Must(draw(t.Context(), workers, test.file, 0))
		if d.caveats.Has(caveat.FontsMissing) != test.want {
			t.Errorf("%s: FontsMissing is not %v, with %d samples inked", name, test.want, d.inked())
		}
	}
}

func TestCJKIsDrawnOrNoted(t *testing.T) {
	workers := newPool(t)
	_, err := os.Stat("/usr/share/fonts/truetype/wqy")
	installed := err == nil
	for ordering, test := range map[string]struct{ encoding, text string }{
		"GB1":    {"UniGB-UCS2-H", "<4e2d6587> Tj"},
		"Japan1": {"UniJIS-UCS2-H", "<30423044> Tj"},
		"Korea1": {"UniKS-UCS2-H", "<d55cae00> Tj"},
		"CNS1":   {"UniCNS-UCS2-H", "<4e2d> Tj"},
	} {
		d := testkit.Must(draw(t.Context(), workers, textPage(compositeFont(test.encoding, ordering), test.text), 0))
		if d.inked() == 0 && !d.caveats.Has(caveat.FontsMissing) || installed && d.caveats.Has(caveat.FontsMissing) {
			t.Errorf("%s: %d samples are inked, and FontsMissing is %v",
				ordering, d.inked(), d.caveats.Has(caveat.FontsMissing))
		}
	}
}
