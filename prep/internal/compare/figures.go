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
	// followsText holds for an underline or a table, whose shape comes from words that may have flowed or changed.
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
		f.followsText = slices.ContainsFunc(r.onPage[side][page], func(i int) bool {
			w := r.Words[side][i]
			if f.isRule() { // an underline, or what is left of a letter
				return w.Box.Overlaps(f.box.Inset(-thinFigure))
			}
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
	before, after := slices.Clone(r.figures[Before]), r.figures[After]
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
	for side, figures := range lone {
		for i, f := range figures { // each page or row may bring one more rule of a kind
			figures[i].followsText = f.followsText || f.isRule() && slices.ContainsFunc(r.figures[1-side], f.isLike)
		}
	}
	lone = withoutFlowed(lone)
	for _, f := range lone[After] {
		change := Change{Change: diff.Change{Kind: diff.Added, After: f.box}, Pages: pair{absent, f.page}, Scale: 1}
		if at := slices.IndexFunc(lone[Before], f.isNear); at >= 0 {
			was := lone[Before][at]
			change.Kind, change.Before, change.Pages[Before] = diff.Changed, was.box, was.page
			lone[Before] = slices.Delete(lone[Before], at, at+1)
		}
		c.add(change)
	}
	for _, f := range lone[Before] {
		c.add(Change{Change: diff.Change{Kind: diff.Removed, Before: f.box}, Pages: pair{f.page, absent}, Scale: 1})
	}
}

func (f figure) isRule() bool { return min(f.box.Dx(), f.box.Dy()) <= thinFigure }

func (f figure) isNear(other figure) bool {
	return max(f.page-other.page, other.page-f.page) <= 1 && f.box.Min.X < other.box.Max.X &&
		other.box.Min.X < f.box.Max.X
}

// withoutFlowed leaves out the figures that follow the text. One that holds an edit on one side may hold none on the
// other, so its like in place and width is left out too.
func withoutFlowed(lone [2][]figure) [2][]figure {
	for _, bothFollow := range []bool{true, false} {
		lone[After] = slices.DeleteFunc(lone[After], func(f figure) bool {
			at := slices.IndexFunc(lone[Before], func(was figure) bool {
				widths := []int{f.box.Dx(), was.box.Dx()}
				return (f.followsText && was.followsText || !bothFollow && f.followsText != was.followsText) &&
					f.isNear(was) && f.isRule() == was.isRule() && 4*slices.Min(widths) >= 3*slices.Max(widths)
			})
			if at >= 0 {
				lone[Before] = slices.Delete(lone[Before], at, at+1)
			}
			return at >= 0
		})
	}
	for side := range lone {
		lone[side] = slices.DeleteFunc(lone[side], func(f figure) bool { return f.followsText })
	}
	return lone
}
