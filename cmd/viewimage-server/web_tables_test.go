package main

import (
	"strings"
	"testing"
)

func TestATableIsReadWhateverElementsBuildIt(t *testing.T) {
	t.Parallel()
	rows := func(row, cell string) string {
		return strings.NewReplacer("<r>", "<div "+row+">", "<c>", "<div "+cell+">", "</>", "</div>").Replace(
			"<r><c>Item</><c>Debit</><c>Credit</></><r><c>Rent</><c>4.50</><c></></><r><c>Pay</><c></><c>900</></>")
	}
	for name, page := range map[string]string{
		"roles":  "<div role=grid>" + rows("role=row style=display:flex", "role=gridcell style=flex:1") + "</div>",
		"styles": "<div style=display:table>" + rows("style=display:table-row", "style=display:table-cell") + "</div>",
		"flex":   "<h1>Account</h1>" + rows("style=display:flex", "style=flex:1"),
		"floats": rows("style=overflow:auto", "style=float:left;width:30%;min-height:1px"),
		"grid": "<div style='display:grid;grid-template-columns:1fr 1fr 1fr'>" + rows("style=display:contents", "") +
			"</div>",
		"sorted": "<style>[role=row]{position:absolute;width:90%} :nth-child(2)[role=row]{top:3em}" +
			":nth-child(3)[role=row]{top:6em}</style><div role=grid>" +
			rows("role=row style=display:flex", "role=gridcell style=flex:1") + "</div>",
		"nested": "<table><tr><th>Item<th>Debit<th>Credit<tr><td><table><td>Rent</table><td>4.50<td>" +
			"<tr><td>Pay<td><td>900</table>",
	} {
		c, _ := webProject(t, name+".html", "<!doctype html>"+page)
		wantParts(t, c.readText(name+".html", 1).text(),
			"| Item | Debit | Credit |\n| --- | --- | --- |\n| Rent | 4.50 |  |\n| Pay |  | 900 |")
	}
}

func TestPlacedBoxesAreReadWhereTheyStand(t *testing.T) {
	t.Parallel()
	c, _ := webProject(t, "a.html", `<!doctype html><style>i{float:right} u{position:absolute}</style>
		<p><i>4.50</i>Coffee <b>cake</b></p><div><i>12.00</i><div>Lunch</div></div>
		<div style=position:relative;height:5em><u style=top:2em>second</u><u style=top:0>first</u></div>
		<input value=unseen style=visibility:hidden>
		<div style="height:22px;line-height:20px;overflow:auto">whole<br>sliver</div>`)
	got := strings.Join(strings.Fields(c.readText("a.html", 1).text()), " ")
	wantParts(t, got, "Coffee cake 4.50 Lunch 12.00 first second whole sliver")
}

func TestAFigureStaysUnderTheHeadingThatItIsShownUnder(t *testing.T) {
	t.Parallel()
	c, _ := webProject(t, "a.html", `<!doctype html><table><thead><tr><th rowspan=2>Customer<th>Paid<th>Owed
		<tbody><tr><td hidden>17<td rowspan=0>Acme<td>100<td>900<tr><td>5<td>6</table>`)
	wantParts(t, c.readText("a.html", 1).text(), "| Customer | Paid | Owed |\n", "| Acme | 100 | 900 |\n|  | 5 | 6 |",
		"1 word is hidden")
}

func TestAListInACellKeepsItsMarkers(t *testing.T) {
	t.Parallel()
	c, _ := webProject(t, "a.html", `<!doctype html><table><tr><td>Ports<td><ul><li>80<li>443</ul>
		<tr><td>Steps<td><ol type=a><li>wash<li>dry</ol><ul style="list-style:none"><li>rest</ul></table>`)
	wantParts(t, c.readText("a.html", 1).text(), "- 80 - 443 |", "| a. wash b. dry rest |")
}
