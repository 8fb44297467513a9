package style

import (
	"slices"
	"strings"
	"sync"

	"viewimage/prep/internal/format/svg/css"
	"viewimage/prep/internal/format/svg/scene"
)

// property is what the cascade must know of one.
type property struct {
	slot      int               // among the inherited values, or -1
	attribute bool              // an attribute of its name also sets it
	keywords  []string          // values that are valid, besides those that accepts takes
	accepts   func(string) bool // nil if there are only the keywords
}

type traits uint8

const (
	inherits traits = 1 << iota
	isAttribute
)

const inheritedSlots = 56

// properties are those that are inherited, are attributes or have their values checked. Any other is kept as written.
var properties = sync.OnceValue(func() map[string]*property {
	table, slots := map[string]*property{}, 0
	add := func(t traits, names, keywords string, accepts func(string) bool) {
		for name := range strings.FieldsSeq(names) {
			p := &property{-1, t&isAttribute != 0, strings.Fields(keywords), accepts}
			if t&inherits != 0 {
				p.slot = slots
				slots++
			}
			table[name] = p
		}
	}
	const both = inherits | isAttribute
	add(both, "fill stroke", "none context-fill context-stroke", isPaint)
	add(both, "color", "", isColour)
	add(both, "fill-opacity stroke-opacity", "", isFraction)
	add(both, "fill-rule clip-rule", "nonzero evenodd", nil)
	add(both, "stroke-width", "", isSize)
	add(both, "stroke-dashoffset", "", isLength)
	add(both, "stroke-dasharray", "none", isSizes)
	add(both, "stroke-linecap", "butt round square", nil)
	add(both, "stroke-linejoin", "miter round bevel", nil)
	add(both, "stroke-miterlimit", "", isMiterLimit)
	add(both, "marker-start marker-mid marker-end", "none", isURL)
	add(both, "visibility", "visible hidden collapse", nil)
	add(both, "font-size", strings.Join(fontSizeNames(), " ")+" larger smaller", isSize)
	add(both, "font-weight", "normal bold bolder lighter", isWeight)
	add(both, "letter-spacing word-spacing", "normal", isLength)
	add(both, "text-anchor", "start middle end", nil)
	add(both, "direction", "ltr rtl", nil)
	add(both, "color-interpolation color-interpolation-filters", "auto sRGB linearRGB", nil)
	add(both, "font-style", "normal italic oblique", anything)
	add(both, "paint-order shape-rendering image-rendering text-rendering font-family font-variant font-stretch "+
		"font-size-adjust writing-mode dominant-baseline", "", anything)
	add(inherits, "white-space line-height text-align text-indent text-transform text-shadow text-orientation "+
		"overflow-wrap word-break list-style-type font-kerning font-feature-settings font-variation-settings "+
		"font-variant-caps font-variant-ligatures font-variant-numeric", "", anything)
	add(isAttribute, "opacity stop-opacity flood-opacity", "", isFraction)
	add(isAttribute, "stop-color flood-color", "", isColour)
	add(isAttribute, "mask-type", "luminance alpha", nil)
	add(isAttribute, "display overflow clip clip-path mask filter transform-origin vector-effect "+
		"text-decoration alignment-baseline baseline-shift unicode-bidi", "none auto visible hidden", anything)
	add(0, "mix-blend-mode", "normal multiply screen overlay darken lighten color-dodge color-burn hard-light "+
		"soft-light difference exclusion hue saturation color luminosity plus-lighter", nil)
	return table
})

// normalise returns a valid value, with a keyword in lower case.
func (p *property) normalise(value string) (normal string, valid bool) {
	if i := slices.IndexFunc(p.keywords, func(k string) bool { return strings.EqualFold(k, value) }); i >= 0 {
		return p.keywords[i], true
	}
	return value, p.accepts != nil && p.accepts(value)
}

func anything(string) bool { return true }

func isColour(value string) bool {
	_, ok := css.Colour(value, scene.Black)
	return ok
}

func isURL(value string) bool {
	_, rest, ok := css.CutURL(value)
	return ok && rest == ""
}

func isPaint(value string) bool {
	_, fallback, isLink := css.CutURL(value)
	return isLink && (fallback == "" || fallback == "none") || isColour(fallback)
}

func isFraction(value string) bool {
	_, ok := css.Fraction(value)
	return ok
}

func isLength(value string) bool {
	_, ok := css.Units{}.Length(value, 0)
	return ok
}

// isSize is for lengths that cannot be negative.
func isSize(value string) bool {
	number, _, _ := css.CutNumber(value)
	return number >= 0 && isLength(value)
}

func isSizes(value string) bool {
	parts := css.Fields(value)
	return len(parts) > 0 && !slices.ContainsFunc(parts, func(part string) bool { return !isSize(part) })
}

func isMiterLimit(value string) bool {
	limit, ok := css.Number(value)
	return ok && limit >= 1
}

func isWeight(value string) bool {
	weight, ok := css.Number(value)
	return ok && weight >= 1 && weight <= 1000
}
