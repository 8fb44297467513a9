package fonts

import (
	"slices"
	"unicode"
	"unicode/utf8"

	ot "github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"

	"viewimage/prep/internal/format/svg/geom"
)

// item is a stretch of a line with one face, script, direction and size.
type item struct {
	Run
	face   *face
	script language.Script
	small  bool // it is lower case, to be drawn as small capitals
}

// smallCapsScale is what browsers use for a font that has no small capitals of its own.
const smallCapsScale = 0.7

func (s *Shaper) shapeLine(text string, r Request) []Cluster {
	fonts := s.stackFor(r)
	if fonts.absent != "" && text != "" {
		s.findings.Substitute(fonts.absent)
	}
	clusters := make([]Cluster, 0, utf8.RuneCountInString(text))
	for _, run := range Runs(text, r.RightToLeft) {
		for _, it := range fonts.itemise(text, run, r.SmallCaps) {
			clusters = s.appendItem(clusters, text, it, r)
		}
	}
	return clusters
}

// itemise splits a run where its face, script or size changes, and orders the parts from left to right.
func (k *stack) itemise(text string, run Run, smallCaps bool) []item {
	var items []item
	current := item{Run: run, face: k.first(), script: language.Common}
	for i, r := range text[run.Start:run.End] {
		f, script := current.face, language.LookupScript(r)
		if !isInvisible(r) && (!isMark(r) || !f.has(r)) {
			f = k.faceFor(r)
		}
		if !script.Strong() {
			script = current.script
		}
		small := smallCaps && (unicode.ToUpper(r) != r || current.small && isMark(r))
		newScript := script != current.script && current.script.Strong()
		if i > 0 && (f != current.face || newScript || small != current.small) {
			current.End = run.Start + i
			items = append(items, current)
			current.Start = current.End
		}
		current.face, current.script, current.small = f, script, small
	}
	current.End = run.End
	items = append(items, current)
	if run.RightToLeft() {
		slices.Reverse(items)
	}
	return items
}

func isMark(r rune) bool { return r > unicode.MaxLatin1 && unicode.IsMark(r) }

// isInvisible reports whether a character needs no glyph of its own.
func isInvisible(r rune) bool {
	if r <= unicode.MaxASCII {
		return unicode.IsControl(r)
	}
	return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Variation_Selector) ||
		unicode.Is(unicode.Cf, r) && !unicode.Is(unicode.Prepended_Concatenation_Mark, r)
}

// drawnAs replaces the characters that fonts have no glyph for.
func drawnAs(r rune) rune {
	const zeroWidthSpace = '\u200b'
	switch {
	case r == '\t', r == '\n', r == '\r', r == '\u2028', r == '\u2029':
		return ' '
	case unicode.IsControl(r):
		return zeroWidthSpace
	}
	return r
}

func (s *Shaper) appendItem(clusters []Cluster, text string, it item, r Request) []Cluster {
	b := s.buffer
	b.Clear()
	if it.small {
		r.Size *= smallCapsScale
	}
	for i, letter := range text[it.Start:it.End] {
		if it.small {
			letter = unicode.ToUpper(letter)
		}
		b.AddRune(drawnAs(letter), it.Start+i)
	}
	b.Props = harfbuzz.SegmentProperties{Script: it.script, Direction: harfbuzz.LeftToRight}
	if it.RightToLeft() {
		b.Props.Direction = harfbuzz.RightToLeft
	}
	// Spacing would tear joined letters apart: CSS Text 3, section 7.2.1.
	if it.script == language.Arabic || it.script == language.Syriac {
		r.LetterSpacing = 0
	}
	b.Shape(it.face.shaping, features(r))

	first := len(clusters)
	for from, to := 0, 0; from < len(b.Info); from = to {
		for to < len(b.Info) && b.Info[to].Cluster == b.Info[from].Cluster {
			to++
		}
		c := s.cluster(it.face, b.Info[from:to], b.Pos[from:to], r.Size)
		letter, _ := utf8.DecodeRuneInString(text[c.Start:])
		if !isInvisible(letter) {
			c.Advance += r.LetterSpacing
		}
		if letter == ' ' || letter == '\u00a0' {
			c.Advance += r.WordSpacing
		}
		if slices.ContainsFunc(b.Info[from:to], func(g harfbuzz.GlyphInfo) bool { return g.Glyph == 0 }) {
			s.reportMissing(letter)
		}
		clusters = append(clusters, c)
	}
	setEnds(clusters[first:], it.Run)
	return clusters
}

func features(r Request) []harfbuzz.Feature {
	const off, on = 0, 1
	var list []harfbuzz.Feature
	turn := func(tag string, value uint32) {
		list = append(list, harfbuzz.Feature{Tag: ot.MustNewTag(tag), Value: value, End: harfbuzz.FeatureGlobalEnd})
	}
	if r.NoKerning {
		turn("kern", off)
	}
	if r.NoLigatures || r.LetterSpacing != 0 {
		turn("liga", off)
		turn("clig", off)
	}
	if r.TabularDigits {
		turn("tnum", on)
	}
	return list
}

func (s *Shaper) cluster(f *face, glyphs []harfbuzz.GlyphInfo, places []harfbuzz.GlyphPosition, size float64) Cluster {
	c, scale := Cluster{Start: glyphs[0].Cluster}, size/f.em
	for i, place := range places {
		outline := s.outline(f, glyphs[i].Glyph, size)
		if len(glyphs) == 1 && place.XOffset == 0 && place.YOffset == 0 {
			c.Outline = outline
		} else {
			x, y := float64(place.XOffset)*scale, float64(place.YOffset)*scale
			c.Outline.Add(outline, geom.Translate(c.Advance+x, -y))
		}
		c.Advance += float64(place.XAdvance) * scale
	}
	return c
}

// setEnds makes each cluster of a run end where the one that is read next starts.
func setEnds(clusters []Cluster, run Run) {
	end := run.End
	for i := range clusters {
		c := &clusters[len(clusters)-1-i]
		if run.RightToLeft() {
			c = &clusters[i]
		}
		c.End, end = end, c.Start
	}
}
