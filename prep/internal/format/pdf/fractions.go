package pdf

import (
	"cmp"
	"regexp"
	"slices"
	"sort"
	"strings"
	"unicode"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/layout"
	"viewimage/prep/internal/strike"
)

// Distances from a fraction's bar, in pixels.
const (
	longestBar = 150
	barReach   = 30
	lineReach  = 80 // to a sign that shows its line to be a formula
)

// takeFractions gives a word for each stacked fraction in a line of text, and leaves spaces for its glyphs.
// Its parts would otherwise read as a power and a stray number.
func (p *page) takeFractions(glyphs []glyph, rules []layout.Rule) (words []layout.Word) {
	var shown []*glyph
	for _, rule := range rules {
		bar := boxOf(layout.Rect(rule))
		if bar.width() > longestBar || bar.width() < bar.height() || bar.height() > 2 {
			continue
		}
		if shown == nil {
			shown = shownFromTheTop(glyphs)
		}
		f := fraction{bar: bar}
		area := bar.grown(barReach)
		area.min.x, area.max.x = bar.min.x-lineReach, bar.max.x+lineReach
		if near := glyphsNear(shown, area); f.find(near) && !f.meetsOtherRule(rules) {
			words = append(words, f.take(near, p))
		}
	}
	return words
}

func shownFromTheTop(glyphs []glyph) []*glyph {
	shown := make([]*glyph, 0, len(glyphs))
	for i := range glyphs {
		if g := &glyphs[i]; !g.hidden && g.kind != addedGlyph && g.forward.x > 0 && g.forward.y == 0 {
			shown = append(shown, g)
		}
	}
	slices.SortStableFunc(shown, func(a, b *glyph) int { return cmp.Compare(a.origin.y, b.origin.y) })
	return shown
}

func glyphsNear(fromTheTop []*glyph, area box) (near []*glyph) {
	const mostLooks = 2000
	from := sort.Search(len(fromTheTop), func(i int) bool { return fromTheTop[i].origin.y >= area.min.y })
	for _, g := range fromTheTop[from:min(from+mostLooks, len(fromTheTop))] {
		if g.origin.y > area.max.y {
			break
		}
		if area.holds(g.origin) && !unicode.IsSpace(g.code) {
			near = append(near, g)
		}
	}
	return near
}

type fraction struct {
	bar          box
	above, below fractionPart
	beside       *glyph // of the line that it stands in
}

type fractionPart struct {
	glyphs     []*glyph
	ink, cells box
	size       float32
}

// find reports whether the bar is as wide as two centred parts, and lies at the height of a line's minus sign.
// An underline and a sum line have no text at that height.
func (f *fraction) find(near []*glyph) bool {
	f.above, f.below = f.part(near, -0.75, 0), f.part(near, 0.3, 1.25)
	size := max(f.above.size, f.below.size)
	if f.above.glyphs == nil || f.below.glyphs == nil || min(f.above.size, f.below.size) < 0.9*size ||
		abs(f.bar.width()-max(f.above.cells.width(), f.below.cells.width())) > 0.4*size {
		return false
	}
	centre, hasSign := f.bar.centre(), false
	for _, g := range near {
		gap := max(g.cell.min.x-f.bar.max.x, f.bar.min.x-g.cell.max.x) / g.fontSize
		drop := (g.origin.y - centre.y) / g.fontSize
		if -touching < gap && 0.15 < drop && drop < 0.42 && g.fontSize > 0.9*size {
			hasSign = hasSign || unicode.Is(unicode.Sm, g.code)
			if gap < columnGap && (f.beside == nil || g.fontSize > f.beside.fontSize) {
				f.beside = g
			}
		}
	}
	// Parts of full size may be two cells beside a merged one, unless they are in a formula.
	return f.beside != nil && (size < 0.9*f.beside.fontSize || hasSign) && !f.isShifted(near)
}

// isShifted reports whether the fraction is in a power or an index, where it would read as a factor.
func (f *fraction) isShifted(near []*glyph) bool {
	return slices.ContainsFunc(near, func(g *glyph) bool {
		rise := abs(g.origin.y-f.beside.origin.y) / g.fontSize
		return g.cell.meets(f.bar.grown(barReach)) && g.fontSize > 1.1*f.beside.fontSize &&
			samePlace < rise && rise < mostRise
	})
}

// part finds what is centred on the bar, with a baseline between so many ems below it.
func (f *fraction) part(near []*glyph, from, to float32) (part fractionPart) {
	centre := f.bar.centre()
	isAlong := func(g *glyph) bool { return f.bar.holds(point{g.cell.centre().x, centre.y}) }
	var main *glyph
	for _, g := range near {
		drop := (g.origin.y - centre.y) / g.fontSize
		if isAlong(g) && from < drop && drop < to && (main == nil || g.fontSize > main.fontSize) {
			main = g
		}
	}
	if main == nil {
		return part
	}
	for _, g := range near {
		if isAlong(g) && abs(g.origin.y-main.origin.y) < mostRise*main.fontSize &&
			(g.box.centre().y < centre.y) == (from < 0) {
			// The bar itself may seem to strike a small letter just below it.
			isGrazed := g.struck == strike.Crossed && from > 0 && g.origin.y-centre.y < 0.7*g.fontSize
			if g.struck != strike.Live && !isGrazed || isRightToLeft(g.code) {
				return fractionPart{}
			}
			part.glyphs = append(part.glyphs, g)
			part.ink, part.cells = part.ink.union(g.box), part.cells.union(g.cell)
		}
	}
	if part.size = main.fontSize; abs(part.cells.centre().x-centre.x) > 0.15*part.size {
		return fractionPart{}
	}
	return part
}

// meetsOtherRule holds in a table's grid, and for a root or a fraction within this one, which would be misread.
func (f *fraction) meetsOtherRule(rules []layout.Rule) bool {
	area := f.above.ink.union(f.below.ink).with(f.bar.min).with(f.bar.max).grown(0.75)
	same := f.bar.grown(0.2)
	return slices.ContainsFunc(rules, func(r layout.Rule) bool {
		other := boxOf(layout.Rect(r))
		return other.meets(area) && (!same.holds(other.min) || !same.holds(other.max))
	})
}

// What needs no brackets. Below the bar a product does, since 1/2x may be half of x.
var (
	plainAbove = regexp.MustCompile(`^[\pL\pN\pM.]+$`)
	plainBelow = regexp.MustCompile(`^([\d.]+|\pL\pM*)\p{No}*$`)
)

func (f *fraction) take(near []*glyph, p *page) layout.Word {
	text := f.above.take(plainAbove) + "/" + f.below.take(plainBelow)
	size, baseline := f.beside.fontSize, f.beside.origin.y
	bounds := box{point{f.bar.min.x, baseline - size}, point{f.bar.max.x, baseline}}
	for _, g := range near {
		if strings.ContainsRune(".,;", g.code) && abs(g.origin.y-baseline) < samePlace*size &&
			abs(g.origin.x-f.bar.max.x) < wordGap*size {
			text, bounds.max.x = text+string(g.code), g.cell.max.x
			g.code, g.kind = ' ', addedGlyph
		}
	}
	return layout.Word{
		Word:   block.Word{Text: text, Box: f.above.ink.union(f.below.ink).pixels(p.size)},
		Bounds: bounds.rect(),
		Origin: layout.Point{X: bounds.min.x, Y: baseline},
		Size:   size,
	}
}

func (part fractionPart) take(plain *regexp.Regexp) string {
	slices.SortStableFunc(part.glyphs, func(a, b *glyph) int { return cmp.Compare(a.origin.x, b.origin.x) })
	var glyphs []glyph
	for _, g := range part.glyphs {
		glyphs = append(glyphs, *g)
		g.code, g.kind = ' ', addedGlyph
	}
	var words []string
	for _, r := range joinShifted(cutIntoPieces(glyphs)) {
		words = append(words, string(spell(nil, r.glyphs)))
	}
	text := strings.Join(words, " ")
	if !plain.MatchString(text) {
		return "(" + text + ")"
	}
	return text
}
