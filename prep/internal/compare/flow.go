package compare

import (
	"image"
	"slices"

	"viewimage/prep/internal/document"
	"viewimage/prep/internal/revision"
)

// hasFlowed reports whether words have gone to other lines, pages or columns, so that the pixels of a pair do not
// correspond. Words that have only moved, with their lines unchanged, have not flowed.
func (r *revised) hasFlowed(p pair) bool {
	if p[Before] == absent || p[After] == absent {
		return true
	}
	rebroken, shifted := false, false
	tops, bottoms := 0, 0 // a shift of under a pixel moves the tops of some lines and the bottoms of others
	for side, page := range p {
		for _, i := range r.onPage[side][page] {
			w := r.Words[side][i]
			if w.Partner == revision.None {
				isNew := w.Role <= revision.Aside && !w.Box.Empty()
				if rebroken = rebroken || isNew; isNew && !w.Edited { // a line's end cuts it on one side
					return true
				}
				continue
			}
			other := r.Words[1-side][w.Partner]
			if other.Page != p[1-side] && min(w.Role, other.Role) == revision.Running || w.Pushed ||
				r.hasOtherColumns(side, w) {
				return true
			}
			rebroken = rebroken || other.EndsLine != w.EndsLine || r.wrapsOnlyHere(side, i) || r.restyled[side][i]
			if side == After && r.isPlaced(side, w) {
				top, bottom := w.Box.Min.Y-other.Box.Min.Y, w.Box.Max.Y-other.Box.Max.Y
				tops, bottoms = tops+top, bottoms+bottom
				shifted = shifted || top*bottom > 0 // another font moves only one, or the two apart
			}
		}
	}
	return rebroken && (shifted || tops*bottoms > 0)
}

// isTurned reports whether most words of a pair follow each other in another direction than their partners do.
func (r *revised) isTurned(p pair) bool {
	step := func(words []revision.Word, i int) image.Point {
		from, to := words[i-1].Box, words[i].Box
		return to.Min.Add(to.Max).Sub(from.Min.Add(from.Max))
	}
	balance := 0
	for _, i := range r.onPage[After][p[After]] {
		w, last := r.Words[After][i], r.Words[After][max(i-1, 0)]
		if last.Partner == revision.None || w.Partner != last.Partner+1 || w.Box == last.Box ||
			r.Words[Before][w.Partner].Page != p[Before] || !r.isPlaced(After, w) || !r.isPlaced(After, last) {
			continue
		}
		was, is := step(r.Words[Before], w.Partner), step(r.Words[After], i)
		if along, across := was.X*is.X+was.Y*is.Y, was.X*is.Y-was.Y*is.X; along < max(across, -across) {
			balance++
		} else {
			balance--
		}
	}
	const fewest = 5 // a few words can be broken so
	return balance >= fewest
}

// isPushed reports whether a pair starts elsewhere after one that has flowed, as when a figure has changed page.
func (r *revised) isPushed(p pair) bool {
	for _, i := range r.onPage[After][p[After]] {
		if w := r.Words[After][i]; w.Role == revision.Running && w.Partner != revision.None && r.isPlaced(After, w) {
			return min(p[Before], p[After]) > 0 && w.Box.Min != r.Words[Before][w.Partner].Box.Min &&
				r.hasFlowed(pair{p[Before] - 1, p[After] - 1})
		}
	}
	return false
}

// hasGrown reports whether an edit has changed the size of a sheet. All its cells then fall otherwise among the pixels.
func (r *revised) hasGrown(p pair, pages [2]*document.Page) bool {
	return r.Sheets != nil && pages[Before].Size != pages[After].Size &&
		slices.ContainsFunc(r.Edits, func(e revision.Edit) bool {
			return e.Sides[Before].Text != "" && e.Sides[Before].Page == p[Before] ||
				e.Sides[After].Text != "" && e.Sides[After].Page == p[After]
		})
}

// keepsItsGrid holds for a sheet of one size whose cells have at most other values. Its words' boxes may say otherwise,
// since a chart repeats them.
func (r *revised) keepsItsGrid(p pair, pages [2]*document.Page) bool {
	return r.Sheets != nil && !slices.Contains(p[:], absent) && pages[Before].Size == pages[After].Size &&
		!slices.ContainsFunc(r.Edits, func(e revision.Edit) bool {
			isHere := e.Sides[Before].Page == p[Before] || e.Sides[After].Page == p[After]
			return isHere && (e.Moved || e.Sides[Before].Text == "" || e.Sides[After].Text == "")
		})
}

// wrapsOnlyHere reports whether a word starts a line that its partner does not. In a Word file only boxes tell, and
// signs have none.
func (r *revised) wrapsOnlyHere(side, i int) bool {
	const mostSigns = 8
	w, others := r.Words[side][i], r.Words[1-side]
	for back := 1; back <= min(i, mostSigns) && r.isPlaced(side, w); back++ {
		before := r.Words[side][i-back]
		if before.Partner != w.Partner-back || before.Partner == revision.None || before.EndsLine {
			break
		}
		if r.isPlaced(side, before) {
			return !areLevel(w.Box, before.Box) && areLevel(others[w.Partner].Box, others[before.Partner].Box)
		}
	}
	return false
}

// isPlaced reports whether a word has a box, and so has any partner. An Office file's print does not place all words.
func (r *revised) isPlaced(side int, w revision.Word) bool {
	return !w.Box.Empty() && (w.Partner == revision.None || !r.Words[1-side][w.Partner].Box.Empty())
}
