package sheets

import (
	"testing"

	"viewimage/prep/internal/text"
)

func TestCellsUnderADrawingMayBeHidden(t *testing.T) {
	const from = `<from><col>1</col><row>0</row></from>`
	for anchor, want := range map[string]bool{
		from + `<to><col>3</col><row>1</row></to>`:                   true,
		from + `<to><col>2</col><row>1</row></to>`:                   false,
		from + `<to><col>2</col><colOff>9</colOff><row>1</row></to>`: true,
		from + `<ext cx="700000" cy="99"/>`:                          true,
		from + `<ext cx="500000" cy="99"/>`:                          false,
	} {
		page, err := firstPage(t.Context(), row(`<c r="C1"><v>1</v></c>`),
			parts{"drawing.xml": "<wsDr><twoCellAnchor>" + anchor + "<pic/></twoCellAnchor></wsDr>"})
		if err != nil || page.Unchecked != want {
			t.Errorf("%s: got %v, %v", anchor, page.Unchecked, err)
		}
	}
}

func TestAThinRowOrColumnIsHidden(t *testing.T) {
	page, err := firstPage(t.Context(), `<cols><col min="1" max="1" width="0.08"/></cols>`+
		rows(`<row ht="0.75"><c><v>1</v></c></row><row ht="9"><c><v>2</v></c><c><v>3</v></c></row>`), nil)
	if err != nil {
		t.Fatal(err)
	}
	if r := page.Blocks[0].Rows; !r[0].Hidden || r[1].Hidden || !r[1].Cells[0].Hidden || r[1].Cells[1].Hidden {
		t.Errorf("got %+v", r)
	}
}

func TestTinyWordsAndThoseOnABlackFillWithNoColourAreHidden(t *testing.T) {
	page, err := firstPage(t.Context(), row(`<c><v>1</v></c><c s="1"><v>2</v></c>`), parts{"styles.xml": `<styleSheet>
		<fonts><font><color rgb="FF000000"/></font><font><sz val="1"/></font></fonts>
		<fills><fill><patternFill patternType="solid"/></fill></fills>
		<cellXfs><xf/><xf fontId="1"/></cellXfs></styleSheet>`})
	if got := text.HiddenWords(page); err != nil || got != 2 {
		t.Errorf("got %d, %v", got, err)
	}
}
