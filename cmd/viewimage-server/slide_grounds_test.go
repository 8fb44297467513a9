package main

import "testing"

func TestSlideWordsThatMayHaveTheColourOfTheirGround(t *testing.T) {
	t.Parallel()
	c := startBare(t)
	black := `<a:p><a:r><a:rPr>` + blackFill + `</a:rPr><a:t>x</a:t></a:r></a:p>`
	c.wantPages(t, printableDeck(t, slideOf(pBox(90, 90, blackFill, ""), pWords(100, 100, "", black))),
		"x\n"+mayBeHidden)
	c.wantPages(t, printableDeck(t, slideOf(pBox(90, 500, blackFill, ""), pWords(100, 100, "", black))), "x")
	cell := `<a:tc><a:txBody>` + pLine("x") + `</a:txBody><a:tcPr>` + blackFill + `</a:tcPr></a:tc>`
	table := pptx(t, nil, slideOf(pFrame("table", `<a:tbl><a:tr>`+cell+`</a:tr></a:tbl>`)))
	wantParts(t, c.readText(table, 1).text(), mayBeHidden)
}
