package compare

import (
	"image"
	"slices"

	"viewimage/prep/internal/diff"
	"viewimage/prep/internal/revision"
)

// isBroken holds for a Word file's word that a line's end cuts, so that its box takes in other words.
func (r *revised) isBroken(side, index int) bool {
	w := r.Words[side][index]
	return slices.ContainsFunc(r.printed[side][w.Page], func(part image.Rectangle) bool {
		return part.In(w.Box) && 3*part.Dy() < 2*w.Box.Dy()
	})
}

// measure keeps a word's ink, unless its box holds other letters than its partner's does.
func (r *revised) measure(side, index int, pixels *image.NRGBA, shown drawn) {
	w := r.Words[side][index]
	if w.Partner != revision.None && r.isPlaced(side, w) && !r.isBroken(side, index) &&
		r.sharers(side, index) == r.sharers(1-side, w.Partner) {
		r.inks[side][index] = r.inkOf(side, index, pixels, shown)
	}
}

// sharers counts the words before and after one that have its box, as the characters of a line without spaces do.
func (r *revised) sharers(side, index int) (count [2]int) {
	const most = 200
	all, box := r.Words[side], r.Words[side][index].Box
	for i, step := range []int{-1, 1} {
		for at := index + step; at >= 0 && at < len(all) && all[at].Box == box && count[i] < most; at += step {
			count[i]++
		}
	}
	return count
}

// inkOf leaves out the rules that a word's box may take in on one side and not the other. Outside a table, a line
// below it may be its underline, and counts.
func (r *revised) inkOf(side, index int, pixels *image.NRGBA, shown drawn) ink {
	w := r.Words[side][index]
	box := shown.toPixels(w.Box)
	counted := box
	if counted.Min.Y += box.Dy() / 3; r.isInTable(side, w) {
		counted.Max.Y -= box.Dy() / 3
	}
	return measureInk(pixels, box, counted)
}

// addRestyled reports each run of words that look other than their partners. Small words in it may not show that.
func (c *comparison) addRestyled(r *revised) {
	const longestLull = 3 // words
	var run *Change
	last := 0
	for i, w := range r.Words[After] {
		was, known := r.inks[Before][w.Partner]
		is, measured := r.inks[After][i]
		hasOtherInk := known && measured && was.differs(is) && !was.isShadeOf(is, int(c.Rules.Threshold))
		if w.Edited || !r.restyled[After][i] && !hasOtherInk || c.isIgnored(w.Box) {
			continue
		}
		partner := r.Words[Before][w.Partner]
		if pages := (pair{partner.Page, w.Page}); run == nil || run.Pages != pages || i-last > longestLull+1 {
			if run != nil {
				c.add(*run)
			}
			run = &Change{Change: diff.Change{Kind: diff.Changed}, Pages: pages, Scale: 1}
		}
		run.Before, run.After, last = run.Before.Union(partner.Box), run.After.Union(w.Box), i
	}
	if run != nil {
		c.add(*run)
	}
}

// findRestyled marks the words of a pair that another weight or size has given another width. They push the others as
// an edit does.
func (r *revised) findRestyled(p pair, sides [2]drawn) {
	var pixels [2]*image.NRGBA
	for _, i := range r.onPage[After][p[After]] {
		w := r.Words[After][i]
		if w.Partner == revision.None || !r.isPlaced(After, w) {
			continue
		}
		was := r.Words[Before][w.Partner]
		if grown := w.Box.Dx() - was.Box.Dx(); was.Page != p[Before] || max(grown, -grown) <= 1 ||
			r.isBroken(Before, w.Partner) || r.isBroken(After, i) ||
			r.sharers(Before, w.Partner) != r.sharers(After, i) {
			continue
		}
		var inks [2]ink
		for side, word := range []int{w.Partner, i} {
			if pixels[side] == nil {
				pixels[side] = sides[side].pixels.NRGBA()
			}
			inks[side] = r.inkOf(side, word, pixels[side], sides[side])
		}
		if inks[Before].differs(inks[After]) {
			r.restyled[Before][w.Partner], r.restyled[After][i] = true, true
		}
	}
}
