package compare

import (
	"cmp"
	"image"
	"slices"

	"github.com/disintegration/imaging"

	"viewimage/prep/internal/diff"
)

// figure is a connected part of what is left on a page once its words are painted out.
type figure struct {
	page  int
	box   image.Rectangle // in source pixels
	looks *image.NRGBA    // small enough that a fraction of a pixel does not show
	// followsText holds for a rule or a table, whose shape comes from words that may have flowed or changed.
	followsText bool
}

const (
	figureCell  = 8  // pixels; marks that are nearer than this belong together
	figureLooks = 48 // the most cells to a side of its looks
	thinFigure  = 4  // source pixels
)

func (r *revised) findFigures(side, page int, bare drawn) (figures []figure) {
	pixels := bare.pixels.NRGBA()
	for _, area := range connected(inkedCells(pixels)) {
		f := figure{page: page, box: bare.toSource(area)}
		size := image.Pt(min(area.Dx()/figureCell+1, figureLooks), min(area.Dy()/figureCell+1, figureLooks))
		f.looks = imaging.Resize(pixels.SubImage(area), size.X, size.Y, imaging.Box)
		f.followsText = min(f.box.Dx(), f.box.Dy()) <= thinFigure ||
			slices.ContainsFunc(r.onPage[side][page], func(i int) bool {
				w := r.Words[side][i]
				return w.Box.Overlaps(f.box.Inset(-2)) && w.Text != "" && r.leavesItsPlace(side, i, f.box)
			})
		figures = append(figures, f)
	}
	return figures
}

// leavesItsPlace holds for a word that is edited, or whose line or page has another end on the other side.
func (r *revised) leavesItsPlace(side, index int, within image.Rectangle) bool {
	w := r.Words[side][index]
	if w.Partner < 0 || w.Edited || w.EndsLine != r.Words[1-side][w.Partner].EndsLine {
		return true
	}
	// A table that crosses a page's end is cut elsewhere.
	for _, step := range []int{-1, 1} {
		mine, theirs := index+step, w.Partner+step
		if min(mine, theirs) >= 0 && mine < len(r.Words[side]) && theirs < len(r.Words[1-side]) &&
			(r.Words[side][mine].Page != w.Page) != (r.Words[1-side][theirs].Page != r.Words[1-side][w.Partner].Page) {
			return true
		}
	}
	return within.Dy() <= 2*w.Box.Dy() // a highlight, which goes where its words go
}

// inkedCells gives the box of what is not the paper's colour, in each cell that has any.
func inkedCells(m *image.NRGBA) map[image.Point]image.Rectangle {
	cells, blank := map[image.Point]image.Rectangle{}, paper(m, m.Rect)
	for y := range m.Rect.Dy() {
		for x, row := 0, m.Pix[y*m.Stride:]; x < m.Rect.Dx(); x++ {
			if pixel := [4]byte(row[4*x:]); pixel != blank && coloursDiffer(pixel[:], blank[:]) {
				cell := image.Pt(x, y).Div(figureCell)
				cells[cell] = cells[cell].Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return cells
}

// connected joins neighbouring cells, and gives the areas from top to bottom. It empties cells.
func connected(cells map[image.Point]image.Rectangle) (areas []image.Rectangle) {
	for start := range cells {
		var area image.Rectangle
		for todo := []image.Point{start}; len(todo) > 0; {
			cell := todo[len(todo)-1]
			todo = todo[:len(todo)-1]
			if box, inked := cells[cell]; inked {
				delete(cells, cell)
				area = area.Union(box)
				for i := range 9 {
					todo = append(todo, cell.Add(image.Pt(i%3-1, i/3-1)))
				}
			}
		}
		areas = append(areas, area)
	}
	slices.SortFunc(areas, func(a, b image.Rectangle) int { return cmp.Or(a.Min.Y-b.Min.Y, a.Min.X-b.Min.X) })
	return areas
}

func (f figure) isLike(other figure) bool {
	const slack, visible = 2, 48
	gap := f.box.Size().Sub(other.box.Size())
	if max(gap.X, -gap.X, gap.Y, -gap.Y) > slack {
		return false
	}
	size := f.looks.Rect.Size()
	theirs := imaging.Resize(other.looks, size.X, size.Y, imaging.Linear)
	total := 0
	for i, v := range f.looks.Pix {
		if total += apart(v, theirs.Pix[i]); apart(v, theirs.Pix[i]) > 2*visible {
			return false
		}
	}
	return total < len(f.looks.Pix)*visible/8
}

// addFigures reports the figures that have no like on the other side, in the same order.
func (c *comparison) addFigures(r *revised) {
	const reach = 64 // figures that may be passed over in the search for one
	before, after := r.figures[Before], r.figures[After]
	var lone [2][]figure
	for _, f := range after {
		at := slices.IndexFunc(before[:min(len(before), reach)], f.isLike)
		if at < 0 {
			lone[After] = append(lone[After], f)
			continue
		}
		before = slices.Delete(before, at, at+1)
		if at == reach-1 {
			lone[Before], before = append(lone[Before], before[0]), before[1:]
		}
	}
	lone[Before] = append(lone[Before], before...)
	// A figure that holds an edit on one side may hold none on the other, so its like in place is left out too.
	isNear := func(a, b figure) bool {
		return max(a.page-b.page, b.page-a.page) <= 1 && a.box.Min.X < b.box.Max.X && b.box.Min.X < a.box.Max.X
	}
	for _, f := range lone[After] {
		change := Change{Change: diff.Change{Kind: diff.Added, After: f.box}, Pages: pair{absent, f.page}, Scale: 1}
		if at := slices.IndexFunc(lone[Before], func(other figure) bool { return isNear(f, other) }); at >= 0 {
			was := lone[Before][at]
			change.Kind, change.Before, change.Pages[Before] = diff.Changed, was.box, was.page
			f.followsText, lone[Before] = f.followsText || was.followsText, slices.Delete(lone[Before], at, at+1)
		}
		if !f.followsText {
			c.add(change)
		}
	}
	for _, f := range lone[Before] {
		if !f.followsText {
			c.add(Change{Change: diff.Change{Kind: diff.Removed, Before: f.box}, Pages: pair{f.page, absent}, Scale: 1})
		}
	}
}
