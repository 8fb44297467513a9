package main

import (
	"encoding/json"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"viewimage/handler"
)

func (c *client) readText(path string, page int) reply {
	return c.call("read_document", object{"path": path, "page": page, "find": ""})
}

func (c *client) findText(path, words string) reply {
	return c.call("read_document", object{"path": path, "find": words})
}

func (r reply) textFacts(t testing.TB) handler.Text {
	t.Helper()
	var line struct {
		Result struct {
			Meta handler.Facts `json:"_meta"`
		}
	}
	check(t, json.Unmarshal([]byte(r.Line), &line))
	if line.Result.Meta.Text == nil {
		t.Fatalf("no text in %.600s", r.Line)
	}
	return *line.Result.Meta.Text
}

// suggestedCall gives the arguments of the first call of a tool that a reply suggests, or nil.
func (r reply) suggestedCall(tool string) (arguments object) {
	if _, rest, found := strings.Cut(r.text(), tool+" {"); found {
		_ = json.NewDecoder(strings.NewReader("{" + rest)).Decode(&arguments) // nil fails the test
	}
	return arguments
}

func inkIn(m image.Image) (ink image.Rectangle) {
	for y := range m.Bounds().Dy() {
		for x := range m.Bounds().Dx() {
			if grey, _, _, _ := m.At(x, y).RGBA(); grey < 0x8000 {
				ink = ink.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return ink
}

func rectangleOf(b handler.Box) image.Rectangle {
	return image.Rect(b.X, b.Y, b.X+b.Width, b.Y+b.Height)
}

func TestMatchesLieOnTheirInk(t *testing.T) {
	heavy(t)
	t.Parallel()
	var pages []writtenPage
	for _, boxes := range []string{
		"", "/CropBox[100 200 400 700]", "/MediaBox[-50 150 500.4 800.6]", "/MediaBox[90 450 400 700]/UserUnit 2",
	} {
		for _, turn := range []int{0, 90, 180, 270} {
			// The odd characters are invisible, and shift the numbers of those after them.
			content := "q 3 Tr " + linesAt(130, 640, "a~~ b^^ `x hy-", "phen") + "Q 0 Tr " + linesAt(150, 600, "Needle")
			pages = append(pages, writtenPage{fmt.Sprint(boxes, "/Rotate ", turn), content})
		}
	}
	path, c := textPDF(t, pages), start(t)
	matches := c.findText(path, "needle").textFacts(t).Matches
	if len(matches) != len(pages) {
		t.Fatalf("got %v", matches)
	}
	for i, m := range matches {
		r := c.call("inspect_image", object{"path": path, "page": m.Page, "max_side": 1200})
		ink, scale := inkIn(r.picture(t)), float64(r.info().Sent.Width)/float64(r.info().Source.Width)
		source := func(p image.Point) image.Point { return image.Pt(int(float64(p.X)/scale), int(float64(p.Y)/scale)) }
		ink = image.Rectangle{Min: source(ink.Min), Max: source(ink.Max)}
		if box := rectangleOf(m.Box); ink.Empty() || !ink.In(box) || !box.In(ink.Inset(-3)) {
			t.Errorf("%s: the match is at %v, and the ink at %v", pages[i].entries, box, ink)
		}
	}
	odd := c.call("read_document", object{"path": path, "find": "aAA b fix hyphen", "hidden": true})
	wantParts(t, odd.text(), " matches in 16 pages")
}

func TestTurnedLinesKeepTheirOrder(t *testing.T) {
	heavy(t)
	t.Parallel()
	var pages []writtenPage
	for _, direction := range []string{"1 0 0 1", "0 1 -1 0", "-1 0 0 -1", "0 -1 1 0"} {
		for _, turn := range []int{0, 90, 180, 270} {
			pieces := "(first ) Tj (second ) Tj (third) Tj 0 -12 Td (fourth ) Tj (fifth) Tj"
			content := "BT /F 10 Tf " + direction + " 300 400 Tm " + pieces + " ET"
			pages = append(pages, writtenPage{fmt.Sprint("/Rotate ", turn), content})
		}
	}
	text := start(t).readText(textPDF(t, pages), 1).text()
	if strings.Count(text, "first second third\nfourth fifth") != len(pages) {
		t.Error(text)
	}
}

func TestVerticalWritingIsGivenWithAWarning(t *testing.T) {
	heavy(t)
	t.Parallel()
	const warning = "it has vertical writing, whose characters may be out of order"
	column := "BT /F 10 Tf 10 TL 500 700 Td ({) Tj ({) ' ({) ' ({) ' ET"
	c, path := start(t), textPDF(t, []writtenPage{{content: linesAt(72, 700, "{{{{")}, {content: column}})
	wantParts(t, c.findText(path, "absent").text(), "could not search page 2: "+warning)
	wantParts(t, c.readText(path, 2).text(), warning, "ああああ")
}

func TestHebrewIsReadFromTheRight(t *testing.T) {
	heavy(t)
	t.Parallel()
	path, c := textPDF(t, []writtenPage{{content: linesAt(100, 700, "&% $#")}}), start(t)
	wantParts(t, c.readText(path, 1).text(), "\u05d0\u05d1 \u05d2\u05d3")
	first, last := c.findText(path, "\u05d0").textFacts(t).Matches, c.findText(path, "\u05d3").textFacts(t).Matches
	if len(first) != 1 || len(last) != 1 || first[0].X < last[0].X+last[0].Width {
		t.Errorf("got the first word at %v, want it to the right of the last at %v", first, last)
	}
}

func TestADamagedPageSpoilsNoOther(t *testing.T) {
	heavy(t)
	t.Parallel()
	path, c := textPDF(t, prose(3)), start(t)
	write(t, path, []byte(strings.Replace(string(must(os.ReadFile(path))), " 7 0 R 9", " 0 0 R 9", 1)))
	wantParts(t, c.readText(path, 1).text(), "page 2 of 3 ---\n[unread: it is damaged", "End of sheet 3.")
	wantParts(t, c.findText(path, "sheet").text(), "2 matches in 3 pages", "could not search page 2: it is damaged")
}

func TestReadingAPaperAgreesWithPoppler(t *testing.T) {
	heavy(t)
	t.Parallel()
	path, poppler := shared(t, "corpus/pdf/multicolumn.pdf"), needProgram(t, "pdftotext")
	c := start(t)
	words := regexp.MustCompile(`xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">Pellentesque<`).
		FindAllStringSubmatch(output(t, exec.Command(poppler, "-bbox", "-l", "1", path, "-")), -1)
	matches := c.findText(path, "pellentesque").textFacts(t).Matches
	for _, word := range words {
		at := func(i int) int { return int(must(strconv.ParseFloat(word[i], 64))) }
		want, found := image.Rect(at(1), at(2), at(3), at(4)), false
		for _, m := range matches {
			box := rectangleOf(m.Box)
			found = found || m.Page == 1 && box.In(want.Inset(-3)) && want.In(box.Inset(-3))
		}
		if !found {
			t.Errorf("none of %v is at %v", matches, want)
		}
	}
	if len(words) == 0 {
		t.Error("pdftotext found no such word")
	}
	// This sentence runs over several lines of the left column.
	wantParts(t, c.findText(path, "Ut purus elit, vestibulum ut, placerat ac, adipiscing vitae, felis. "+
		"Curabitur dictum gravida mauris.").text(), "1 match in 3 pages")
}

func TestReadingGoesOnPageByPage(t *testing.T) {
	heavy(t)
	t.Parallel()
	path := textPDF(t, prose(14))
	for limit, wantCalls := range map[int]int{1 << 20: 3, 8192: 7} {
		c := start(t, "--max-reply-bytes", fmt.Sprint(limit))
		all, calls := "", 0
		for next := (object{"path": path}); next != nil; calls++ {
			r := c.call("read_document", next)
			if len(r.Line) >= limit || utf8.RuneCountInString(r.text()) > 20000 || len(r.Before) > 0 {
				t.Fatalf("%d bytes, after %v", len(r.Line), r.Before)
			}
			all += r.text()
			next = r.suggestedCall("read_document")
		}
		if calls != wantCalls || strings.Count(all, "End of sheet") != 14 || strings.Count(all, " of 14 ---") != 14 {
			t.Errorf("%d calls gave %.300s", calls, all)
		}
		c.readText(path, 15).wantFailure(t, "page 15 does not exist: the valid range is 1 to 14")
	}
}

func TestOutlinesScansAndLongPages(t *testing.T) {
	heavy(t)
	t.Parallel()
	long := strings.Split(strings.Repeat(strings.Repeat("word ", 100)+"\n", 50)+"last", "\n")
	path := textPDF(
		t,
		[]writtenPage{
			{content: linesAt(72, 720, "plain |[31m text")},
			{},
			{"/MediaBox[0 0 2600 792]", linesAt(9, 720, long...)},
		},
		`<</Title(One\007\nline)/Dest[8 0 R/Fit]/First 6 0 R/Next 7 0 R>>`,
		"<</Title(Inner)/A<</S/GoTo/D[10 0 R/Fit]>>/First 5 0 R/Next 6 0 R>>",
		"<</Title(Nowhere)/Next 5 0 R>>",
	)
	c := start(t)
	r := c.readText(path, 0)
	wantParts(t, r.text(), "--- outline ---\nOne ", "line (page 1)\n  Inner (page 2)\n", "\nNowhere\n\n",
		`plain \[31m text`, "--- page 2 of 3 ---\n[no text]")
	r = c.call("read_document", r.suggestedCall("read_document"))
	wantParts(t, r.text(), "--- page 3 of 3 ---\nword", "[the page goes on")
	if n := utf8.RuneCountInString(r.text()); n > 20000 || n < 10000 {
		t.Errorf("%d characters", n)
	}
	rest := c.call("read_document", r.suggestedCall("read_document")).text()
	if words := strings.Count(r.text()+rest, "word"); words != 5000 || !strings.HasSuffix(rest, "last") {
		t.Errorf("the two parts have %d words and end in %q, want 5000 and the last", words, rest[len(rest)-9:])
	}
	wantParts(t, c.findText(path, "last").text(), "1 match", "page 3: …")
	wantParts(t, c.findText(path, "absent").text(), "no match in 3 pages")
	c.findText(path, " ").wantFailure(t, "`find` has only spaces")
	c.findText(path, strings.Repeat("a", 1001)).wantFailure(t, "at most 1000 characters")
}

func TestSearchCountsAllAndLeadsToThePicture(t *testing.T) {
	heavy(t)
	t.Parallel()
	path, c := textPDF(t, prose(140)), start(t)
	r := c.call("read_document", object{"path": path, "find": "due. end OF", "page": "31"})
	wantParts(t, r.text(), "110 matches in pages 31 to 140; the first 50 follow", "\npage 80: …")
	facts := r.textFacts(t)
	if facts.Pages != 140 || len(facts.Matches) != 50 || facts.Matches[49].Page != 80 {
		t.Fatalf("got %v", facts)
	}
	shown := c.call("inspect_image", r.suggestedCall("inspect_image"))
	region := shown.info().Region
	if !rectangleOf(facts.Matches[0].Box).In(rectangleOf(region)) || region.Width != 612 {
		t.Errorf("%v does not show %v", region, facts.Matches[0])
	}
	r = start(t, "--tools", "read_document", "--max-reply-bytes", "4096").findText(path, "tenant")
	if len(r.Line) >= 4096 || strings.Contains(r.text(), "inspect_image") || len(r.textFacts(t).Matches) == 0 {
		t.Errorf("got %s", r.Line)
	}
}

func TestReadDocumentIsNoGeneralFileReader(t *testing.T) {
	t.Parallel()
	c, dir := start(t), tempDir(t)
	for _, path := range []string{
		officeFile(t, "a.zip", map[string]string{"secret.txt": "secret"}),
		write(t, filepath.Join(dir, "a.pdf"), []byte("secret\n")),
		write(t, filepath.Join(dir, "a.json"), []byte(`{"secret":1}`)),
	} {
		r := c.readText(path, 1)
		r.wantFailure(t, "unable to read text from")
		if strings.Contains(r.Line, "secret") {
			t.Errorf("got %s", r.Line)
		}
	}
}

func TestReadingAnOfficeFile(t *testing.T) {
	needLibreOffice(t)
	t.Parallel()
	path, c := wordFile(t, "<w:r><w:t>A late fee is due.</w:t></w:r>", map[string]string{}), start(t)
	wantParts(t, c.readText(path, 1).text(), "--- page 1 of 1 ---\nA late fee is due.")
	r := c.findText(path, "LATE FEE")
	if inkIn(c.call("inspect_image", r.suggestedCall("inspect_image")).picture(t)).Empty() {
		t.Errorf("nothing is to be seen by %s", r.text())
	}
	c.readText(wordFile(t, "<unclosed>", map[string]string{}), 1).wantFailure(t, "XML")
}

func TestReadDocumentObeysTheSettings(t *testing.T) {
	heavy(t)
	t.Parallel()
	path, dir := textPDF(t, prose(1)), tempDir(t)
	start(t, "--text-only").readText(path, 1).wantFailure(t, "is not allowed")
	start(t, "--root", dir).readText(path, 1).wantFailure(t, "outside the allowed folders")
	reviewer := []string{"--session", "reviewer", "--root", filepath.Dir(path)}
	for _, flags := range [][]string{reviewer, {"--tools", "view_image"}} {
		c := start(t, flags...)
		if strings.Contains(c.request("tools/list", nil).Line, "read_document") ||
			strings.Contains(c.readText(path, 1).Line, "tenant") {
			t.Errorf("it is offered with %s", flags)
		}
	}
}

func BenchmarkSearchOf1000Pages(b *testing.B) {
	path, c := textPDF(b, prose(1000)), start(b)
	c.readText(path, 1) // the first PDF ever may compile the library
	for b.Loop() {
		wantParts(b, c.findText(path, "end of sheet").text(), "1000 matches")
	}
}
