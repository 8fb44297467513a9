package main

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

// writtenPage is a page of a PDF that a test makes.
type writtenPage struct {
	entries string // of its dictionary; the default is a US Letter page
	content string
}

// linesAt draws lines of 10-point text downwards from a point.
func linesAt(x, y int, lines ...string) string {
	return fmt.Sprintf("BT /F 10 Tf 12 TL %d %d Td (%s) Tj ET\n", x, y, strings.Join(lines, ") Tj T* ("))
}

// oddCodes makes ~ a character beyond 16 bits, ^ a control character, | an escape and ` a ligature.
// The characters # $ % & are the first four letters of Hebrew, and { is a kana.
const oddCodes = "1 begincodespacerange <00> <FF> endcodespacerange 5 beginbfchar " +
	"<7E> <D835DC00> <5E> <0003> <7C> <001B> <60> <FB01> <7B> <3042> endbfchar " +
	"1 beginbfrange <23> <26> <05D0> endbfrange"

// textPDF writes a PDF. Its bookmarks are objects 5 and up, and its pages follow them, at every second number.
func textPDF(t testing.TB, pages []writtenPage, bookmarks ...string) string {
	stream := func(s string) string { return fmt.Sprintf("<</Length %d>>\nstream\n%s\nendstream", len(s), s) }
	catalog := "<</Type/Catalog/Pages 2 0 R>>"
	if bookmarks != nil {
		catalog = "<</Type/Catalog/Pages 2 0 R/Outlines<</First 5 0 R>>>>"
	}
	font := "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding/ToUnicode 4 0 R>>"
	objects := append([]string{catalog, "", font, stream(oddCodes)}, bookmarks...)
	var kids []string
	for _, page := range pages {
		number := len(objects) + 1
		kids = append(kids, fmt.Sprint(number, " 0 R"))
		objects = append(objects, fmt.Sprintf("<</Type/Page/Parent 2 0 R/Resources<</Font<</F 3 0 R>>>>"+
			"/Contents %d 0 R%s>>", number+1, page.entries), stream(page.content))
	}
	objects[1] = fmt.Sprintf("<</Type/Pages/MediaBox[0 0 612 792]/Count %d/Kids%s>>", len(pages), kids)
	file := bytes.NewBufferString("%PDF-1.4\n")
	table := fmt.Appendf(nil, "xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for i, body := range objects {
		table = fmt.Appendf(table, "%010d 00000 n \n", file.Len())
		fmt.Fprintf(file, "%d 0 obj\n%s\nendobj\n", i+1, body)
	}
	fmt.Fprintf(file, "%strailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n", table, len(objects)+1, file.Len())
	return write(t, filepath.Join(tempDir(t), "text.pdf"), file.Bytes())
}

// prose is pages of about 3,300 characters, each of which ends with its number.
func prose(count int) []writtenPage {
	const line = "The tenant shall keep the premises in good repair, and pay the rent when it is due.\n"
	pages := make([]writtenPage, count)
	for i := range pages {
		lines := strings.Split(strings.Repeat(line, 40)+fmt.Sprintf("End of sheet %d.", i+1), "\n")
		pages[i].content = linesAt(72, 720, lines...)
	}
	return pages
}
