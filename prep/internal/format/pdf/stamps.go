package pdf

import (
	"cmp"
	"slices"
)

// imprint is the runs that are set alike, and so are all a stamp or all none.
type imprint struct {
	angle    int16
	size     int
	baseline int // of level runs alone, since headings may be as large as a stamp
}

// findStamps tells for each run whether it is printed across the page's text, as a watermark is. That is slanted text
// that is large, and slanted or large text whose letters cover others.
func findStamps(runs []run) []bool {
	const leastCovered, mostTries = 3, 5000
	stamps, usual := make([]bool, len(runs)), usualRunSize(runs)
	imprints := map[imprint][]int{}
	isLarge := func(r *run) bool { return r.size >= 2*usual }
	isCandidate := func(r *run) bool { return r.isSlanted() || isLarge(r) }
	for i := range runs {
		if r := &runs[i]; usual > 0 && isCandidate(r) && !r.glyphs[0].hidden {
			key := imprint{angle: r.angle, size: int(r.size + 0.5)}
			if !r.isSlanted() {
				key.baseline = int(r.across + 0.5)
			}
			imprints[key] = append(imprints[key], i)
		}
	}
	if len(imprints) == 0 {
		return stamps
	}
	var ground []*glyph
	for i := range runs {
		for j := 0; j < len(runs[i].glyphs) && !isCandidate(&runs[i]) && !runs[i].glyphs[0].hidden; j++ {
			ground = append(ground, &runs[i].glyphs[j])
		}
	}
	slices.SortFunc(ground, func(a, b *glyph) int { return cmp.Compare(a.origin.y, b.origin.y) })
	for _, members := range imprints {
		first, covered := &runs[members[0]], 0
		for _, i := range members[:min(len(members), mostTries/len(imprints))] {
			covered += runs[i].covers(ground)
		}
		for _, i := range members {
			stamps[i] = covered >= leastCovered || first.isSlanted() && isLarge(first)
		}
	}
	return stamps
}

// isSlanted allows for the text layer of a skewed scan.
func (r *run) isSlanted() bool {
	const skew = 8 // degrees
	return (r.angle+skew)%90 > 2*skew
}

// usualRunSize is the median of those that are shown and not slanted, or 0.
func usualRunSize(runs []run) float32 {
	const samples = 200
	var sizes []float32
	for i := 0; i < len(runs); i += len(runs)/samples + 1 {
		if r := &runs[i]; !r.isSlanted() && !r.glyphs[0].hidden {
			sizes = append(sizes, r.size)
		}
	}
	if len(sizes) == 0 {
		return 0
	}
	slices.Sort(sizes)
	return sizes[len(sizes)/2]
}

// covers counts the glyphs whose middle lies under one of the run's.
func (r *run) covers(fromTheTop []*glyph) (count int) {
	for _, g := range r.glyphs {
		for _, under := range glyphsNear(fromTheTop, g.box.grown(g.fontSize/2)) {
			if g.box.holds(under.box.centre()) {
				count++
			}
		}
	}
	return count
}
