package compare

import (
	"image"
	"math"
	"slices"

	"github.com/disintegration/imaging"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/diff"
)

// figure is a connected part of what is left on a page once its words are painted out.
type figure struct {
	page   int
	box    image.Rectangle // in source pixels
	looks  *image.NRGBA    // small enough that a fraction of a pixel does not show
	ink    ink             // of a rule, which is too thin for that
	length int             // in pixels
	// followsText holds for an underline or a table, whose shape comes from words that may have flowed or changed.
	followsText bool
	mayFollow   bool // it is a rule, or has words on it
}

const (
	figureCell  = 8  // pixels; marks that are nearer than this belong together
	figureLooks = 48 // the most cells to a side of its looks
	thinFigure  = 4  // source pixels
)

func (r *revised) findFigures(side, page int, bare drawn) (figures []figure) {
	pixels, tables := bare.pixels.NRGBA(), r.reshapedTables(side, page)
	holdsWords := func(area image.Rectangle) bool { return r.holdsWords(side, page, bare.toSource(area).Inset(2)) }
	var pictures []image.Rectangle
	for _, box := range r.pictures[side][page] {
		pictures = append(pictures, bare.toPixels(box))
	}
	for _, area := range areasOf(pixels, slices.DeleteFunc(pictures, holdsWords), holdsWords) {
		f := newFigure(page, bare.toSource(area), pixels, area)
		f.mayFollow = f.isRule() || r.holdsWords(side, page, f.box)
		f.followsText = f.mayFollow && slices.ContainsFunc(tables, f.box.Overlaps) ||
			slices.ContainsFunc(r.onPage[side][page], func(i int) bool { return r.shapes(side, i, f) })
		figures = append(figures, f)
	}
	return figures
}

func newFigure(page int, box image.Rectangle, pixels *image.NRGBA, area image.Rectangle) figure {
	f := figure{page: page, box: box, length: max(area.Dx(), area.Dy())}
	if f.isRule() {
		f.ink = measureInk(pixels, area.Inset(-figureCell/2), area)
	}
	size := image.Pt(min(area.Dx()/figureCell+1, figureLooks), min(area.Dy()/figureCell+1, figureLooks))
	f.looks = imaging.Resize(pixels.SubImage(area), size.X, size.Y, imaging.Box)
	return f
}

func (r *revised) holdsWords(side, page int, box image.Rectangle) bool {
	return slices.ContainsFunc(r.onPage[side][page], func(i int) bool {
		return !r.Words[side][i].Mark.Has(block.Picture) && r.Words[side][i].Box.Overlaps(box)
	})
}

// shapes reports whether a figure may have come, gone or changed its shape with a word.
func (r *revised) shapes(side, index int, f figure) bool {
	w := r.Words[side][index]
	isBullet := 2*max(f.box.Dx(), f.box.Dy()) <= w.Box.Dy()+2
	if isBullet && w.Edited && w.Box.Overlaps(f.box.Union(f.box.Add(image.Pt(3*w.Box.Dy(), 0)))) {
		return true
	}
	if f.isRule() { // an underline, or what is left of a letter
		return w.Box.Overlaps(f.box.Inset(-thinFigure))
	}
	return w.Box.Overlaps(f.box.Inset(-2)) && w.Text != "" && r.leavesItsPlace(side, index, f.box)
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

func (f figure) isLike(other figure) bool {
	const slack, visible = 2, 48
	if f.isRule() && other.isRule() && min(f.length, other.length) > 2*figureCell {
		return f.isLikeRule(other)
	}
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
	const softEdge = 2 * 255 // a pixel more or less weighs much in a small figure
	return total < len(f.looks.Pix)*(visible/8+softEdge/f.length) && !haveOtherLines(f.looks, theirs)
}

// haveOtherLines reports whether either of two looks has ink where the other has next to none nearby. A thin line is
// too pale in them to show by its shade.
func haveOtherLines(a, b *image.NRGBA) bool {
	const pale, few = 10, 3
	ground, strays := paper(a, a.Rect), 0
	inkAt := func(m *image.NRGBA, x, y int) int {
		at := m.PixOffset(min(max(x, 0), m.Rect.Dx()-1), min(max(y, 0), m.Rect.Dy()-1))
		return max(apart(m.Pix[at], ground[0]), apart(m.Pix[at+1], ground[1]), apart(m.Pix[at+2], ground[2]))
	}
	for _, looks := range [][2]*image.NRGBA{{a, b}, {b, a}} {
		for cell := range a.Rect.Dx() * a.Rect.Dy() {
			x, y, near := cell%a.Rect.Dx(), cell/a.Rect.Dx(), 0
			for i := range 9 {
				near = max(near, inkAt(looks[1], x+i%3-1, y+i/3-1))
			}
			if ink := inkAt(looks[0], x, y); ink > pale && ink > 4*near {
				strays++
			}
		}
	}
	return strays > few
}

// isLikeRule allows for a margin that has moved, and for a thickness that is rounded to whole pixels.
func (f figure) isLikeRule(other figure) bool {
	const hue, pixels = 0.3, 1.25
	most, otherMost := slices.Max(f.ink.mass[:]), slices.Max(other.ink.mass[:])
	for channel, mass := range f.ink.mass {
		if math.Abs(mass/most-other.ink.mass[channel]/otherMost) > hue {
			return false
		}
	}
	return math.Abs(most/float64(f.length)-otherMost/float64(other.length)) <= pixels &&
		4*min(f.length, other.length) >= 3*max(f.length, other.length) &&
		f.box.Dx() > f.box.Dy() == (other.box.Dx() > other.box.Dy())
}

// unmatched gives the figures that have no like on the other side.
func unmatched(figures [2][]figure) (lone [2][]figure) {
	const reach = 1024 // figures that may be passed over in the search for one
	before := slices.Clone(figures[Before])
	for _, f := range figures[After] {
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
	return lone
}

// addFigures reports the unmatched figures. Those that follow the text take their turn last, so that a new item's
// bullet is the one that is left over.
func (c *comparison) addFigures(r *revised) {
	var steady, following [2][]figure
	for side, figures := range r.figures {
		for _, f := range figures {
			if f.followsText {
				following[side] = append(following[side], f)
			} else {
				steady[side] = append(steady[side], f)
			}
		}
	}
	lone := unmatched(steady)
	lone = unmatched([2][]figure{
		append(lone[Before], following[Before]...), append(lone[After], following[After]...),
	})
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
		c.addUnlessIgnored(change)
	}
	for _, f := range lone[Before] {
		removal := diff.Change{Kind: diff.Removed, Before: f.box}
		c.addUnlessIgnored(Change{Change: removal, Pages: pair{f.page, absent}, Scale: 1})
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
				oneFollows := f.followsText && was.mayFollow || was.followsText && f.mayFollow
				return (f.followsText && was.followsText || !bothFollow && oneFollows) && f.isNear(was) &&
					f.isRule() == was.isRule() && 4*slices.Min(widths) >= 3*slices.Max(widths)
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
