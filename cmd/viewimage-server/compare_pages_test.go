package main

import (
	"bytes"
	endian "encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/disintegration/imaging"

	"viewimage/handler"
)

// wantChanges checks the verdict, and each change as "kind page label".
func (r reply) wantChanges(t *testing.T, verdict string, want ...string) []handler.Change {
	t.Helper()
	d := r.Result.Meta.Diff
	var got []string
	for _, c := range d.Changes {
		got = append(got, strings.TrimSpace(fmt.Sprint(c.Kind, " ", c.Page, " ", c.Label)))
	}
	if d.Verdict != verdict || !slices.Equal(got, want) {
		t.Fatalf("got %s with %q, want %s with %q: %s", d.Verdict, got, verdict, want, r.text())
	}
	return d.Changes
}

// reportPDF has a page for each line, which stands under a heading that is the same on all.
func reportPDF(lines ...string) []byte {
	var kids, pages strings.Builder
	for i, line := range lines {
		content := fmt.Sprintf("BT /F 18 Tf 72 700 Td (Annual report) Tj /F 10 Tf 0 -40 Td (%s) Tj ET", line)
		fmt.Fprintf(&kids, "%d 0 R ", 3+2*i)
		fmt.Fprintf(&pages, "%d 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents %d 0 R"+
			"/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj\n"+
			"%[2]d 0 obj<</Length %d>>stream\n%s\nendstream endobj\n", 3+2*i, 4+2*i, len(content), content)
	}
	return fmt.Appendf(nil, "%%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"+
		"2 0 obj<</Type/Pages/Kids[%s]/Count %d>>endobj\n%strailer<</Root 1 0 R>>", &kids, len(lines), &pages)
}

func TestPDFWithAPageInsertedAndADigitChanged(t *testing.T) {
	heavy(t)
	t.Parallel()
	c, dir := start(t), tempDir(t)
	before := write(t, dir+"/a.pdf", reportPDF("Summary", "Revenue was 1,250 EUR", "Outlook for next year"))
	after := write(t, dir+"/b.pdf",
		reportPDF("Summary", "A word from the board", "Revenue was 1,850 EUR", "Outlook for next year"))
	r := c.compare(before, after, nil)
	digit := r.wantChanges(t, "different", "changed 3", "added 2")[0].After
	found := image.Rect(digit.X, digit.Y, digit.X+digit.Width, digit.Y+digit.Height)
	if !image.Pt(146, 129).In(found) || digit.Width > 80 {
		t.Errorf("the digit is at %+v", digit)
	}
	r.wantDiff(t, 0) // the first pages are equal
	c.compare(after, before, nil).wantChanges(t, "different", "changed 2", "removed 2")
	c.compare(before, after, object{"page": 1}).wantChanges(t, "identical")
	c.compare(before, after, object{"page": 4}).wantChanges(t, "different", "added 4")
	c.compare(before, after, object{"page": 5}).wantFailure(t, "the valid range is 1 to 4")

	write(t, dir+"/a/r.pdf", must(os.ReadFile(before)))
	write(t, dir+"/b/r.pdf", must(os.ReadFile(after)))
	r = c.compare(dir+"/a", dir+"/b", nil)
	r.wantChanges(t, "different", "changed 1 r.pdf", "added 1 r.pdf")
	wantParts(t, r.text(), "changed on page 3 of r.pdf")
}

func TestFieldComparisons(t *testing.T) {
	heavy(t)
	t.Parallel()
	c, field := start(t), shared(t, "field")+"/"
	c.compare(field+"report-v1.pdf", field+"report-v2.pdf", nil).wantChanges(t, "different", "changed 3")
	r := c.compare(field+"depth-a.tif", field+"depth-b.tif", nil)
	r.wantChanges(t, "different", "changed 1")
	r.wantDiff(t, 101, handler.Box{Width: 101, Height: 101}) // a diagonal line
}

func TestDeepDataIsComparedAtFullDepth(t *testing.T) {
	t.Parallel()
	c, dir, m := start(t), tempDir(t), image.NewGray16(image.Rect(0, 0, 10, 10))
	before, shallow := write(t, dir+"/before.png", pngOf(m)), write(t, dir+"/8.png", pngOf(image.NewGray(m.Rect)))
	c.compare(before, shallow, nil).wantChanges(t, "identical")
	m.SetGray16(5, 6, color.Gray16{7})
	after := write(t, dir+"/after.png", pngOf(m))
	r := c.compare(before, after, nil)
	r.wantChanges(t, "different", "changed 1")
	r.wantDiff(t, 1, handler.Box{X: 5, Y: 6, Width: 1, Height: 1})
	c.compare(before, after, object{"threshold": 1}).wantChanges(t, "equivalent")
}

// array is a .npy file of side by side values, which are all the same.
func array[T any](kind string, side int, value T) []byte {
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%d, %[2]d), }\n", kind, side)
	file := append([]byte{0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0, byte(len(header)), 0}, header...)
	return must(endian.Append(file, endian.LittleEndian, slices.Repeat([]T{value}, side*side)))
}

func TestDataIsComparedByItsValues(t *testing.T) {
	t.Parallel()
	c, dir := start(t), tempDir(t)
	for name, test := range map[string]struct {
		before, after []byte
		verdict       string
	}{
		"two types of integer": {array("<i4", 16, int32(3)), array("<i8", 16, int64(3)), "identical"},
		"bytes and floats":     {array("|u1", 16, uint8(3)), array("<f4", 16, float32(3)), "identical"},
		"both past white":      {array("|u1", 16, uint8(255)), array("<f4", 16, float32(700)), "different"},
		"and of two sizes":     {array("<f4", 16, float32(7)), array("<f4", 32, float32(900)), "different"},
	} {
		r := c.compare(write(t, dir+"/a.npy", test.before), write(t, dir+"/b.npy", test.after), nil)
		if r.Result.Meta.Diff.Verdict != test.verdict {
			t.Errorf("%s: %s", name, r.text())
		}
	}
}

func TestFoldersAreMatchedByName(t *testing.T) {
	t.Parallel()
	c, dir := start(t), tempDir(t)
	for name, colour := range map[string]color.NRGBA{
		"a/1.png": red, "a/2.png": green, "a/3.png": blue, "b/0.png": white, "b/1.png": red, "b/3.png": green,
	} {
		write(t, dir+"/"+name, plain(40, 30, colour))
	}
	r := c.compare(dir+"/a", dir+"/b", nil)
	r.wantChanges(t, "different", "added 1 0.png", "changed 3 3.png", "removed 2 2.png")
	if wantParts(t, r.text(), "from #0000ff to #00ff00", "100% of the page"); len(r.Before) != 8 {
		t.Errorf("%d notifications", len(r.Before))
	}
	c.compare(dir+"/a", dir+"/b", object{"page": 2}).wantChanges(t, "identical")
	c.compare(dir+"/a", dir+"/b", object{"page": 1}).wantChanges(t, "different", "added 1 0.png")
	c.compare(dir+"/a", dir+"/a", nil).wantChanges(t, "identical")
	write(t, dir+"/a/4.png", []byte("no picture"))
	r = c.compare(dir+"/a", dir+"/a", nil)
	r.wantChanges(t, "different", "changed 4 4.png")
	wantParts(t, r.text(), "4.png (page 4), which cannot be opened in before")
}

func TestIgnoreExactAndExitCode(t *testing.T) {
	t.Parallel()
	c, dir, m := start(t), tempDir(t), imaging.New(300, 200, white)
	before := write(t, dir+"/a.png", pngOf(m))
	after := write(t, dir+"/b.png", pngOf(imaging.Paste(m, imaging.New(20, 10, blue), image.Pt(250, 10))))
	r := c.compare(before, after, object{"ignore": quoted([]object{region(0, 0, 0, 0), region(240, 0, 60, 30)})})
	r.wantChanges(t, "equivalent")
	if r.wantDiff(t, 200, handler.Box{X: 250, Y: 10, Width: 20, Height: 10}); r.info().Sent.Width > 400 {
		t.Errorf("the picture is %+v", r.info().Sent)
	}
	c.compare("quarters.png", "quarters.jpg", object{"exact": true}).wantChanges(t, "different", "changed 1")
	for flags, want := range map[string]int{"": 0, "--exit-code": 3, "--exit-code --ignore 240,0,60,30": 0} {
		cmd := exec.Command(binary, append([]string{"compare", before, after, "--json"}, strings.Fields(flags)...)...)
		out, err := cmd.Output()
		if cmd.ProcessState.ExitCode() != want || !json.Valid(out) || !bytes.Contains(out, []byte(`"summary"`)) {
			t.Errorf("%q gave %v and %s", flags, err, out)
		}
	}
}

func TestAComparisonOfFoldersEntersTheirSubfolders(t *testing.T) {
	t.Parallel()
	top := tempDir(t)
	writeQuarters(t, top, "one/a.png", "one/sub/b.png", "two/a.png", "same/a.png", "same/sub/b.png")
	write(t, top+"/two/sub/b.png", fixture("hello.png"))
	c := start(t, "--cwd", top)
	wantParts(t, c.compare("one", "two", nil).Line, `"verdict":"different"`, `"label":"sub/b.png"`)
	wantParts(t, c.compare("one", "same", nil).Line, `"verdict":"identical"`, "of 2 and 2 files")
	wantParts(t, c.compare("one/*", "two/*", nil).Line, `"verdict":"identical"`)
}

func TestTheCommentsOfScansAreCompared(t *testing.T) {
	t.Parallel()
	const scan = "q 612 0 0 792 0 0 cm BI /W 2 /H 1 /CS /G /BPC 8 ID \xf0\xe0 EI Q "
	noted := func(note, typed string) string {
		entries := "/Annots[<</Subtype/Text/Rect[72 700 92 720]/Contents(" + note + ")>>]"
		return textPDF(t, []writtenPage{{entries: entries, content: scan + typed}})
	}
	c := start(t)
	r := c.compare(noted("Pay 100", ""), noted("Pay 900", ""), nil)
	r.wantChanges(t, "different", "changed 1")
	wantParts(t, r.text(), "100", "900")
	wantParts(t, c.compare(noted("Pay 100", ""), noted("Pay 900", "60 690 60 40 re f"), nil).text(), "900]")
	r = c.compare(noted("Pay 100", ""), noted("Pay 100", linesAt(72, 400, "This is no longer a scan")), nil)
	wantParts(t, r.text(), "Only looks were compared")
}
