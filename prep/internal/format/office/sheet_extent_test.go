package office

import (
	"strings"
	"testing"

	"viewimage/prep/internal/container/archive"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/office/opc"
	"viewimage/prep/internal/testkit"
)

func TestASheetHasRoomForMergedCellsAndLargeRuns(t *testing.T) {
	const long = "Do not pay this invoice before the goods have been inspected"
	for _, c := range []struct {
		cell, merged string
		reached      corner
		isTall       bool
	}{
		{`t="str"><v>Draft</v>`, "A1:H1", corner{7, 1}, false},
		{`t="str"><v>Draft</v>`, "A1:XFD3", corner{mostColumns, 3}, false},
		{`t="str" s="1"><v>` + long + `</v>`, "A1:C1", corner{2, 1}, true},
		{`t="str" s="1"><v>` + long + `</v>`, "A1:C9", corner{2, 9}, false},
		{`t="str" s="2"><v>Draft</v></c><c r="F1" s="2">`, "", corner{5, 1}, false},
		{`t="inlineStr"><is><r><rPr><sz val="33"/></rPr><t>4,500</t></r></is>`, "", corner{2, 1}, true},
	} {
		sheet := sheetOf(t, `<sheetFormatPr defaultRowHeight="15"/><sheetData><row><c r="A1" `+c.cell+
			`</c></row></sheetData><mergeCells><mergeCell ref="`+c.merged+`"/></mergeCells>`)
		w := widener{styles: []cellStyle{
			{size: 11, scale: 1}, {wraps: true, size: 11, scale: 1}, {isCentredAcross: true, size: 11, scale: 1},
		}}
		if got := w.measure(sheet); got.reached != c.reached || (got.heights[1] > 0) != c.isTall {
			t.Errorf("%s over %s: got %+v", c.cell, c.merged, got)
		}
	}
}

func TestASheetHasRoomForTheEmptyCellsThatItColours(t *testing.T) {
	rule := func(kind, cells string) string {
		return `<conditionalFormatting sqref="` + cells + `"><cfRule type="` + kind + `"/></conditionalFormatting>`
	}
	w := widener{styles: []cellStyle{{}, {isFilled: true}}}
	for content, want := range map[string]corner{
		rule("expression", "D2:O4"): {14, 4}, rule("expression", "B2:E1048576"): {4, 0}, rule("dataBar", "D2:O4"): {},
		`<cols><col min="6" max="6" style="1"/><col min="7" max="9" style="0"/></cols>`: {5, 0},
	} {
		got, goesOn := w.painted(sheetOf(t, content), corner{2, 4})
		if got != want || goesOn != strings.Contains(content, "1048576") {
			t.Errorf("%s: got %v and %t, want %v", content, got, goesOn, want)
		}
	}
}

func sheetOf(t *testing.T, content string) *opc.Node {
	zipped := testkit.Must(archive.Open(t.Context(), document.InMemory(zipOfParts(t, map[string]string{
		"_rels/.rels": `<Relationships><Relationship Type="x/officeDocument" Target="a.xml"/></Relationships>`,
		"a.xml":       "<worksheet>" + content + "</worksheet>",
	}))))
	return testkit.Must(testkit.Must(opc.Open(t.Context(), zipped)).Tree(t.Context(), "a.xml"))
}
