package slides

import (
	"image"
	"unicode"

	"viewimage/prep/internal/format/office/opc"
)

// reach is a shape's box, and as far beyond it as its text may spill.
func (s *slide) reach(one *shape) image.Rectangle {
	t := s.textOf(one, nil)
	if table := one.node.Child("graphic", "graphicData", "tbl"); table != nil {
		grown := one.box
		grown.Max.Y = max(grown.Max.Y, grown.Min.Y+t.heightOf(table))
		return grown
	}
	wraps := inherited(one.lineage, "txBody", "bodyPr").Attr("wrap") != "none"
	size := t.extent(one.node.Child("txBody"), one.box.Dx(), wraps)
	spill := image.Pt(max(size.X-one.box.Dx(), 0), max(size.Y-one.box.Dy(), 0))
	return image.Rectangle{one.box.Min.Sub(spill), one.box.Max.Add(spill)}
}

// likelyReach is [slide.reach] without the spill that its anchor or its shrinking rules out. A box that is set to grow
// with its text has not done so if a script wrote the file.
func likelyReach(one *shape, reach image.Rectangle) image.Rectangle {
	body := inherited(one.lineage, "txBody", "bodyPr")
	if body.Child("normAutofit") != nil && body.Attr("wrap") != "none" && reach.Dy() < 5*one.box.Dy() {
		return one.box
	}
	if anchor := body.Attr("anchor"); anchor == "" || anchor == "t" {
		reach.Min.Y = one.box.Min.Y
	}
	return reach
}

// heightOf allows for rows that grow with their text.
func (t text) heightOf(table *opc.Node) (height int) {
	const margins = 91440 // above and below, as is usual
	var widths []int
	for column := range table.Child("tblGrid").Named("gridCol") {
		widths = append(widths, column.Int("w", 0))
	}
	for row := range table.Named("tr") {
		tallest, column := row.Int("h", 0), 0
		for cell := range row.Named("tc") {
			if column < len(widths) {
				tallest = max(tallest, margins+t.extent(cell.Child("txBody"), widths[column], true).Y)
			}
			column++
		}
		height += tallest
	}
	return height
}

const (
	sizeUnit = 127     // of length, in a hundredth of a point
	largest  = 400_000 // hundredths of a point
)

// extent is a generous guess at the room that some text takes.
func (t text) extent(body *opc.Node, width int, wraps bool) (room image.Point) {
	const usualSize = 1800
	for p := range body.Named("p") {
		formats := t.formats(p)
		length, lines, size := 0, 1, sizeUnit*min(p.Child("pPr", "defRPr").Int("sz", 0), largest)
		for run := range p.Elements {
			size = max(size, sizeUnit*min(attribute(runFormats(run, formats), "sz").Int("sz", usualSize), largest))
			length += size * thirdsOfEms(run.Child("t").Content()) / 3
			if run.Is("br") {
				lines++
			}
		}
		if wraps {
			lines += length / max(width, size, 1)
		} else {
			room.X = max(room.X, length)
		}
		line := size * 6 / 5
		room.Y += lines*max(line, spacing(formats, "lnSpc", line)) + spacing(formats, "spcBef", line) +
			spacing(formats, "spcAft", line)
	}
	return room
}

func thirdsOfEms(text string) (thirds int) {
	for _, r := range text {
		if thirds += 2; unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul) {
			thirds++
		}
	}
	return thirds
}

// spacing is given in points, or in thousandths of a percent of a line.
func spacing(formats []*opc.Node, name string, line int) int {
	n := inherited(formats, name)
	points, share := n.Child("spcPts").Int("val", 0), n.Child("spcPct").Int("val", 0)
	return sizeUnit*min(max(points, 0), largest) + line*min(max(share, 0), 10_000_000)/100_000
}
