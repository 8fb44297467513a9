package compare

import (
	"image"
	"slices"

	"viewimage/prep/internal/revision"
)

// isInTable goes by either side, since a piece that a page's end has cut off may not be known as one.
func (r *revised) isInTable(side int, w revision.Word) bool {
	return w.Table != 0 || w.Partner != revision.None && r.Words[1-side][w.Partner].Table != 0
}

// hasOtherColumns holds for a table's word that has gone sideways, as when columns fit an edit in another row.
func (r *revised) hasOtherColumns(side int, w revision.Word) bool {
	other := r.Words[1-side][w.Partner].Box
	return len(r.editedCells) > 0 && w.Table != 0 && r.isPlaced(side, w) &&
		(w.Box.Min.X-other.Min.X)*(w.Box.Max.X-other.Max.X) > 0 &&
		!slices.ContainsFunc(r.editedCells[w.Page], func(box image.Rectangle) bool { return areLevel(box, w.Box) })
}

// reshapedTables gives the areas of a page's tables whose words do not stand as they do on the other side. Their
// borders and fills follow the words.
func (r *revised) reshapedTables(side, page int) (areas []image.Rectangle) {
	tables := map[int][]int{}
	for _, i := range r.onPage[side][page] {
		switch w := r.Words[side][i]; {
		case w.Box.Empty():
		case w.Table != 0:
			tables[w.Table] = append(tables[w.Table], i)
		case r.isInTable(side, w):
			other := -r.Words[1-side][w.Partner].Table
			tables[other] = append(tables[other], i)
		}
	}
	for _, words := range tables {
		if r.isIntact(side, words) {
			continue
		}
		var area image.Rectangle
		for _, i := range words {
			area = area.Union(r.Words[side][i].Box)
		}
		areas = append(areas, area.Inset(-r.Words[side][words[0]].Box.Dy()))
	}
	return areas
}

// isIntact reports whether a table's words have moved as one, and are all that their table on the other side has.
func (r *revised) isIntact(side int, words []int) bool {
	all, others := r.Words[side], r.Words[1-side]
	first, last := all[words[0]], all[words[len(words)-1]]
	for _, i := range words {
		w := all[i]
		if w.Partner == revision.None || w.Edited || others[w.Partner].Page != others[first.Partner].Page {
			return false
		}
		off := w.Box.Min.Sub(first.Box.Min).Sub(others[w.Partner].Box.Min.Sub(others[first.Partner].Box.Min))
		if max(off.X, -off.X, off.Y, -off.Y) > 2 {
			return false
		}
	}
	goesOn := func(end, step int) bool {
		next := end + step
		return next >= 0 && next < len(others) && others[next].Table != 0 && others[next].Table == others[end].Table
	}
	return last.Partner-first.Partner == words[len(words)-1]-words[0] &&
		!goesOn(first.Partner, -1) && !goesOn(last.Partner, 1)
}

// betweenRules cuts a word's box short of a table's rules.
// Outside a table, a line below it may be its underline, and stays.
func betweenRules(m *image.NRGBA, box image.Rectangle, inTable bool) image.Rectangle {
	const margin = 2 // pixels, for a rule's soft edge and for the row that tells the paper
	around := box.Inset(-margin).Intersect(m.Rect)
	if around.Empty() {
		return box
	}
	ground := paper(m, around)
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
