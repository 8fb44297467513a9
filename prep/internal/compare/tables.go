package compare

import "image"

// betweenRules cuts a word's box short of a table's rules, which it may take in on one side and not the other.
// Outside a table, a line below it may be its underline, and stays.
func betweenRules(m *image.NRGBA, box image.Rectangle, inTable bool) image.Rectangle {
	const margin = 2 // pixels, for a rule's soft edge and for the row that tells the paper
	around := box.Inset(-margin).Intersect(m.Rect)
	if around.Empty() {
		return box
	}
	var rows []int
	for y := around.Min.Y; y < around.Max.Y; y++ {
		rows = append(rows, y)
	}
	ground := commonestIn(m, around, rows...)
	ends := min(2*margin, around.Dx()/4) // a rule may end at the table's edge
	isRule := func(y int) bool {
		for x := around.Min.X + ends; x < around.Max.X-ends; x++ {
			if !coloursDiffer(m.Pix[m.PixOffset(x, y):][:3], ground[:3]) {
				return false
			}
		}
		return true
	}
	for step := range around.Dy() / 3 {
		if y := around.Min.Y + step; isRule(y) {
			box.Min.Y = max(box.Min.Y, y+1+margin)
		}
		if y := around.Max.Y - 1 - step; inTable && isRule(y) {
			box.Max.Y = min(box.Max.Y, y-margin)
		}
	}
	return box
}
