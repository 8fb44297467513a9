package pdf

import (
	"cmp"
	"slices"
	"sort"

	"viewimage/prep/internal/layout"
)

// Where a line that strikes words lies, in ems.
const (
	lowestStrike, highestStrike = 0.15, 0.45 // above the baseline
	thickestStrike              = 0.2
	strikeOverhang              = 1.0 // beyond the letters, so that a chart's grid strikes no label
	mostCrossings               = 64  // rules that one glyph is tried against, which bounds the work
)

// markStruck finds the upright glyphs that a level line runs through, if it starts and ends with the text.
func markStruck(glyphs []glyph, rules []layout.Rule) {
	type strike struct {
		box
		starts, ends bool
	}
	var strikes []strike
	for _, rule := range rules {
		if b := boxOf(layout.Rect(rule)); b.width() > b.height() {
			strikes = append(strikes, strike{box: b})
		}
	}
	slices.SortFunc(strikes, func(a, b strike) int { return cmp.Compare(a.centre().y, b.centre().y) })
	eachCrossing := func(visit func(*glyph, *strike)) {
		for i := range glyphs {
			g := &glyphs[i]
			if g.hidden || g.kind == addedGlyph || g.forward.x <= 100*abs(g.forward.y) {
				continue
			}
			top, bottom := g.origin.y-highestStrike*g.fontSize, g.origin.y-lowestStrike*g.fontSize
			first := sort.Search(len(strikes), func(j int) bool { return strikes[j].centre().y >= top })
			for j := first; j < min(len(strikes), first+mostCrossings) && strikes[j].centre().y <= bottom; j++ {
				s, middle := &strikes[j], g.cell.centre().x
				if s.min.x <= middle && middle <= s.max.x && s.height() <= thickestStrike*g.fontSize {
					visit(g, s)
				}
			}
		}
	}
	eachCrossing(func(g *glyph, s *strike) {
		s.starts = s.starts || g.cell.min.x-s.min.x < strikeOverhang*g.fontSize
		s.ends = s.ends || s.max.x-g.cell.max.x < strikeOverhang*g.fontSize
	})
	eachCrossing(func(g *glyph, s *strike) { g.struck = g.struck || s.starts && s.ends })
}

// cutAtStrikes parts a word that is only partly struck, as when a new figure follows the old one.
func cutAtStrikes(runs []run) []run {
	cut := make([]run, 0, len(runs))
	for _, r := range runs {
		for rest := r.glyphs; len(rest) > 0; rest = rest[len(r.glyphs):] {
			r.glyphs = rest
			if end := slices.IndexFunc(rest, func(g glyph) bool { return g.struck != rest[0].struck }); end > 0 {
				r.glyphs = rest[:end]
			}
			cut = append(cut, r)
		}
	}
	return cut
}
