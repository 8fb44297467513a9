package build

import (
	"slices"
	"strings"
	"sync"

	"viewimage/prep/internal/format/svg/dom"
	"viewimage/prep/internal/format/svg/style"
)

// This file lists what is supported. The elements that draw are in builder.content, and packages filter, text and
// label keep lists of their own. Anything else is recorded as missing.

// drawsNothingItself is for definitions, for metadata, and for parts that are out of their place.
func drawsNothingItself(name string) bool {
	switch name {
	case "defs", "symbol", "clipPath", "mask", "marker", "pattern", "linearGradient", "radialGradient", "filter",
		"style", "title", "desc", "metadata", "script", "view", "cursor", "color-profile", "font", "font-face",
		"stop", "tspan", "textPath", "mpath":
		return true
	}
	return isAnimation(name) || strings.HasPrefix(name, "fe")
}

// isAside is for what tells of its parent, and so is never a choice in a switch.
func isAside(name string) bool {
	return slices.Contains([]string{"title", "desc", "metadata", "script"}, name) || isAnimation(name)
}

func isAnimation(name string) bool { return strings.HasPrefix(name, "animate") || name == "set" }

// hasAnimation counts a script as one.
func hasAnimation(tree *dom.Tree) bool {
	for e := range tree.Root.All() {
		if e.Space == dom.SVG && (isAnimation(e.Name) || e.Name == "script") {
			return true
		}
	}
	return false
}

// A property is known by the first word of its name, unless it is among the exceptions.
const (
	drawnProperties = `fill stroke color opacity marker paint stop flood clip mask filter mix isolation display
		visibility overflow transform vector shape image x y width height r rx ry cx cy d
		font text letter word line white direction unicode writing dominant alignment baseline inline glyph`

	// These lay out HTML or answer the pointer, or else are an editor's, or are of SVG 1.1 and gone from browsers.
	harmlessProperties = `background border box padding margin position top right bottom left inset z float clear
		min max flex grid gap align justify place vertical list table content aspect object resize hyphens tab
		cursor pointer user touch transition animation will scroll caret accent forced print speak
		enable solid lighting kerning block buffered viewport`

	unsupportedExceptions = `clip mask-image mask-mode mask-size mask-position mask-repeat mask-clip mask-origin
		mask-composite mask-border content-visibility shape-inside transform-style`

	// The root is also a box in a page.
	unsupportedOnRoot = "border padding box-shadow background-image transform"
)

var knownFirstWords = sync.OnceValue(func() map[string]bool {
	known := map[string]bool{"": true} // a vendor's
	for word := range strings.FieldsSeq(drawnProperties + " " + harmlessProperties) {
		known[word] = true
	}
	return known
})

var exceptions = sync.OnceValue(func() []string { return strings.Fields(unsupportedExceptions) })

// shown reports whether an element is drawn. If it is, this records the properties that it would need.
func (b *builder) shown(e *dom.Element, s *style.Style) bool {
	if !meetsConditions(e) {
		return false
	}
	if s.Get("display") == "none" && !e.Is("symbol") {
		b.noteUndisplayed(e)
		return false
	}
	for _, name := range s.Unread {
		b.findings.Miss(name)
	}
	for _, d := range s.Declared() {
		if isNeutral(s.Get(d.Name)) {
			continue
		}
		first, _, _ := strings.Cut(d.Name, "-")
		if !knownFirstWords()[first] || slices.Contains(exceptions(), d.Name) || e.Parent == nil && spoilsRoot(d.Name) {
			b.findings.Miss(safeName(d.Name))
		}
		b.findings.Animated = b.findings.Animated || d.Name == "animation" || d.Name == "animation-name"
	}
	if e.Name == "text" || e.Name == "tspan" || e.Name == "foreignObject" {
		b.checkFonts(e, s)
	}
	return true
}

func isNeutral(value string) bool {
	return slices.Contains([]string{"", "none", "normal", "auto", "0", "0px", "visible"}, value)
}

func spoilsRoot(name string) bool { return slices.Contains(strings.Fields(unsupportedOnRoot), name) }

// checkFonts looks for the use of a font that the file holds. Any part of a label might name it.
func (b *builder) checkFonts(e *dom.Element, s *style.Style) {
	for _, family := range b.styles.EmbeddedFonts {
		named := strings.Contains(strings.ToLower(s.Get("font-family")), strings.ToLower(family))
		if named || e.Name == "foreignObject" {
			b.findings.Miss("@font-face")
		}
	}
}

// safeName keeps a file's own words from reaching the model as a note.
func safeName(name string) string {
	const longest = 32
	isOdd := func(r rune) bool { return r != '-' && (r|0x20 < 'a' || r|0x20 > 'z') && (r < '0' || r > '9') }
	if len(name) > longest || strings.ContainsFunc(name, isOdd) {
		return "unknown"
	}
	return name
}
